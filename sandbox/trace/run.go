package trace

import (
	"cmp"
	"errors"
	"slices"

	"sightline/ai"
	"sightline/ai/setting"
	"sightline/sandbox/link"
	"sightline/sandbox/replay"
	"sightline/scenes"
)

// Run is a game's rows being played onto a scene, whether they come from a file or over a link. It is for one
// goroutine at a time.
type Run struct {
	Report
	// Greeting is the game's, without its scene and token. It is zero for a trace that has none.
	Greeting link.Greeting
	// Disagreements has the first of each series, in the order that they were found. Once the run has ended, the
	// earliest is first.
	Disagreements []Disagreement
	// Paused is what the game last said of itself.
	Paused bool

	rows      *reader
	tolerance Tolerance
	known     int                       // how many of Disagreements were found before the last tick
	refuse    func(line int, why error) // is told of a change that can't be made

	scene     *scenes.Scene // until the session starts
	session   *replay.Session
	ids       map[string]string // the scene's, by the folded names that the game may use
	gone      map[string]role   // objects that the game has removed or killed, and by which field
	spawned   map[string]int    // ticks, by id
	returning map[string]bool   // as the game last said

	// What has not been played yet, in order of time.
	commands []replay.Entry
	changes  []change
	tracks   tracks
	logbook  logbook
}

func newRun(rows *reader, t Tolerance, refuse func(line int, why error)) *Run {
	r := &Run{rows: rows, tolerance: t, refuse: refuse, logbook: newLogbook()}
	r.gone, r.spawned, r.returning = map[string]role{}, map[string]int{}, map[string]bool{}
	r.Objects, r.Warnings, r.Disagreements = []Object{}, []string{}, []Disagreement{}
	return r
}

// Session returns the recorded run. Commands may be applied to it, but only the game steps it.
func (r *Run) Session() *replay.Session { return r.session }

// Series returns how many values of objects the game has logged, to be compared.
func (r *Run) Series() int { return r.logbook.compared }

// Found returns the disagreements that came to light on the last tick.
func (r *Run) Found() []Disagreement { return r.Disagreements[r.known:] }

// now returns the scene as it is.
func (r *Run) now() *scenes.Scene {
	if r.session == nil {
		return r.scene
	}
	return r.session.Frame().Scene()
}

// id returns the scene's id for a game's name.
func (r *Run) id(name string) string {
	if _, exact := r.now().Index(name); exact {
		return name
	}
	return cmp.Or(r.ids[fold(name)], r.ids[fold(asID(name))], name)
}

// due removes and returns the changes up to a tick.
func (r *Run) due(tick int) (changes []change) {
	n := 0
	for n < len(r.changes) && ai.Ticks(r.changes[n].time) <= tick {
		n++
	}
	changes, r.changes = r.changes[:n], r.changes[n:]
	return changes
}

// begin plays tick 0. No command can come before it, so its changes are written into the scene.
func (r *Run) begin(start func(*scenes.Scene) (*replay.Session, error)) (err error) {
	var script []setting.Value
	for _, line := range r.scene.Script {
		script = append(script, line.Value())
	}
	changes := r.due(0)
	for _, c := range changes {
		r.make(c, func(command scenes.Command) error {
			if err := r.scene.CheckCommand(command); err != nil {
				return err
			}
			settings := startingSettings(command)
			if settings == nil {
				script = append(script, scenes.Line{Command: command}.Value())
			}
			return r.preset(settings)
		})
	}
	if len(script) > len(r.scene.Script) {
		err = r.preset(one("script", setting.ListValue(script...)))
	}
	if err == nil {
		r.session, err = start(r.scene)
	}
	if err == nil {
		r.observe(changes)
	}
	return err
}

func one(path string, v setting.Value) setting.Map[setting.Value] {
	return setting.Map[setting.Value]{{Name: path, Value: v}}
}

// startingSettings returns the settings with which a scene starts as a command would leave it, or nil if there are none.
func startingSettings(c scenes.Command) setting.Map[setting.Value] {
	switch {
	case c.Open != "" || c.Close != "":
		return one(objectPath(c.Open+c.Close, "door.open"), setting.BoolValue(c.Open != ""))
	case c.Respawn != "" || c.Remove != "":
		return one(objectPath(c.Respawn+c.Remove, "present"), setting.BoolValue(c.Respawn != ""))
	case c.Stance != nil:
		return one(objectPath(c.Stance.Object, "stance"), setting.TextValue(c.Stance.To.String()))
	}
	return c.Set
}

func objectPath(id, rest string) string { return "objects." + id + "." + rest }

func (r *Run) preset(settings setting.Map[setting.Value]) error {
	for _, entry := range settings {
		scene, err := r.scene.Set(entry.Name, entry.Value)
		if err != nil {
			return err
		}
		r.scene = scene
	}
	return nil
}

// step plays the next tick.
func (r *Run) step() (err error) {
	tick := r.session.Frame().Tick() + 1
	for ; len(r.commands) > 0 && r.commands[0].Tick <= tick; r.commands = r.commands[1:] {
		err = errors.Join(err, r.session.Apply(r.commands[0].Command))
	}
	changes := r.due(tick)
	for _, c := range changes {
		r.make(c, r.session.Apply)
	}
	r.place(tick)
	r.session.Step()
	r.observe(changes)
	return err
}

// observe keeps what the game logged, wrote and marked on the tick that was just played, and compares it.
func (r *Run) observe(changes []change) {
	for _, c := range changes {
		var err error
		switch c.role {
		case markRole:
			err = r.bookmark(c)
		case logRole:
			err = r.write(c.id, LogSeries, setting.TextValue(c.text))
		case drawRole:
			err = r.write(c.id, DrawSeries, *c.value)
		}
		if err != nil {
			r.refuse(int(c.line), err)
		}
	}
	r.known = len(r.Disagreements)
	r.keepLogged()
}

func (r *Run) bookmark(c change) error {
	const most = 1000
	recording := r.session.Recording()
	bookmarks := recording.Bookmarks()
	if len(bookmarks) >= most {
		return errors.New("the run has its limit of 1,000 marks")
	}
	recording.SetBookmarks(append(bookmarks, replay.Bookmark{Tick: r.session.Frame().Tick(), Name: c.text, Note: c.id}))
	return nil
}

// end settles the comparisons that were still open.
func (r *Run) end() {
	r.Duration = max(r.Duration, r.session.Frame().Time())
	for _, s := range r.logbook.series {
		r.settle(s, true)
	}
	r.publish()
	slices.SortStableFunc(r.Disagreements, func(a, b Disagreement) int { return a.Tick - b.Tick })
}
