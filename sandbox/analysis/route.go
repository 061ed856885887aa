package analysis

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"sightline/ai"
	"sightline/ai/setting"
	"sightline/ai/stealth"
	"sightline/internal/figure"
	"sightline/physics2d/geom"
	"sightline/sandbox/analysis/internal/spacetime"
	"sightline/scenes"
)

// Route is the answer to a [Trip]. What it says of the agents was measured in a
// real run, from the start until the intruder arrives.
type Route struct {
	Intruder string     `json:"intruder"`
	Below    string     `json:"below"` // the tier
	Start    geom.Vec   `json:"start"`
	Via      []geom.Vec `json:"via"`
	Goal     geom.Vec   `json:"goal"`
	Fair     bool       `json:"fair"`
	// Steps are the fair route, or else the least exposed. There are none if
	// the goal cannot be reached at all.
	Steps   []Step  `json:"steps"`
	Seconds float64 `json:"seconds"`
	Waiting float64 `json:"waiting"` // seconds
	Metres  float64 `json:"metres"`

	Awareness float64  `json:"awareness"` // the most that the intruder causes in any agent, 0 to 1
	Sensed    []Window `json:"sensed"`    // when it is seen or heard
	Choke     *Choke   `json:"choke"`     // where it is caught; nil if it is not

	Resolution Resolution `json:"resolution"`
	Searches   int        `json:"searches"`

	scene    *scenes.Scene
	points   []spacetime.Point
	switches []string // whose detections open doors
	exposure float64  // awareness, summed over ticks
	blocked  bool     // the intruder met a wall
	unlocked bool     // there are doors that the intruder could open, if it opened doors
	hurried  bool     // the time was limited by the trip, and not chosen to suit the way
	gaveUp   bool     // the search still had hopes when it ran out of tries
	lessons  lessons

	side     bool          // it keeps to the floors of a side view, and has what follows in place of points
	commands []scenes.Line // that drive the intruder
	track    []geom.Vec    // by tick
	stumbled bool          // some way was found, and failed when it was played
}

// Step is where the intruder is at a time, and the stance that it leaves in.
type Step struct {
	Time   float64  `json:"time"`
	At     geom.Vec `json:"at"`
	Stance string   `json:"stance"`
	// Move is how it leaves in a side view, unless it walks or waits: jump, drop, climb or ride.
	Move string `json:"move,omitempty"`

	stance stealth.Stance
}

// Choke is where and when an agent reaches the tier.
type Choke struct {
	Time   float64  `json:"time"`
	At     geom.Vec `json:"at"` // the intruder's place, or its footstep's
	Agent  string   `json:"agent"`
	Sensor string   `json:"sensor,omitempty"`
	Cause  string   `json:"cause"` // as in an alert event
}

// Resolution is how finely a search looked. A gap that is smaller or shorter may be missed.
type Resolution struct {
	Cell   float64 `json:"cell"`   // metres
	Step   float64 `json:"step"`   // seconds
	Within float64 `json:"within"` // the longest route, in seconds
}

// Verdict says what was found, in a few sentences.
func (r *Route) Verdict() string {
	searched := fmt.Sprintf("searched every %s m and %s s, for up to %s s",
		figure.Number(r.Resolution.Cell), figure.Number(r.Resolution.Step), figure.Number(r.Resolution.Within))
	switch {
	case len(r.Steps) == 0:
		hint := ""
		if len(r.switches) > 0 {
			hint = " If a door must be opened first, add a stop at what opens it: " + strings.Join(r.switches, ", ") + "."
		}
		if r.unlocked {
			hint += " To let it open the doors that are not locked, set " + r.Intruder + ".opens_doors=true."
		}
		if r.hurried {
			hint += " If it only takes longer, allow more time."
		}
		if r.stumbled {
			hint += " A way was found, but something that moves stopped it when it was played."
		}
		if r.side {
			return fmt.Sprintf("No way through: %s cannot get from %s to %s by the walks, jumps, drops and climbs that were tried (%s).%s Select it in the window to see which gaps are too wide.",
				r.Intruder, figure.Place(r.Start), figure.Place(r.Goal), searched, hint)
		}
		if r.Resolution.Cell > routeCell {
			hint += " Cells this large can miss a door: ask for smaller ones, or for less time."
		}
		return fmt.Sprintf("No way through: %s cannot get from %s to %s round the walls and closed doors (%s).%s",
			r.Intruder, figure.Place(r.Start), figure.Place(r.Goal), searched, hint)
	case r.Fair:
		noticed := "It is never sensed."
		if len(r.Sensed) > 0 {
			noticed = fmt.Sprintf("It is sensed, and awareness peaks at %s.", figure.Number(r.Awareness))
		}
		return fmt.Sprintf("Fair: %s reaches %s in %s s (%s m, waiting %s s) and keeps everyone below %s. %s Confirmed by simulation.",
			r.Intruder, figure.Place(r.Goal), figure.Number(r.Seconds), figure.Number(r.Metres), figure.Number(r.Waiting), r.Below, noticed)
	}
	by := "by " + r.Choke.Cause
	if r.Choke.Sensor != "" {
		by = "through " + r.Choke.Sensor
	}
	doubt := ""
	if r.gaveUp {
		doubt = " Real runs disproved the routes that looked fair, and others were left untried: smaller cells may find one."
	}
	return fmt.Sprintf("Not fair: no route keeps everyone below %s (%s). On the least exposed, the choke point is %s, where %s reaches %s %s at %s s.%s",
		r.Below, searched, figure.Place(r.Choke.At), r.Choke.Agent, r.Below, by, figure.Number(r.Choke.Time), doubt)
}

// At returns where the intruder is at a time. The route must have steps.
func (r *Route) At(time float64) geom.Vec {
	if r.side {
		return r.track[min(max(ai.Ticks(time), 0), len(r.track)-1)]
	}
	next := slices.IndexFunc(r.Steps, func(s Step) bool { return s.Time > time })
	switch next {
	case -1:
		return r.Steps[len(r.Steps)-1].At
	case 0:
		return r.Steps[0].At
	}
	a, b := r.Steps[next-1], r.Steps[next]
	return a.At.Lerp(b.At, (time-a.Time)/(b.Time-a.Time))
}

// Scene returns the scene in which the intruder follows the route, or nil if there are no steps.
func (r *Route) Scene() *scenes.Scene { return r.scene }

// edits returns the settings that put the intruder on the route, and the script
// lines that change its stance.
func (r *Route) edits(scene *scenes.Scene) (set changes, lines []scenes.Line, err error) {
	intruder, err := object(scene, r.Intruder)
	if err != nil {
		return nil, nil, err
	}
	if len(r.Steps) == 0 {
		return nil, nil, errors.New("there is no route to follow")
	}
	if r.side {
		return r.sideEdits(scene, intruder), r.commands, nil
	}
	var path []setting.Value
	for i, s := range r.Steps {
		path = append(path, setting.ListValue(setting.NumberValue(s.Time), setting.NumberValue(s.At.X), setting.NumberValue(s.At.Y)))
		if i > 0 && s.stance != r.Steps[i-1].stance {
			// A line runs before its tick's move, and the move up to this step is in the old stance.
			lines = append(lines, scenes.Line{At: figure.Round(s.Time+seconds(1), 3),
				Command: scenes.Command{Stance: &scenes.TakeStance{Object: r.Intruder, To: s.stance}}})
		}
	}
	change := func(needed bool, path string, v setting.Value) {
		if needed {
			set = append(set, setting.Named[setting.Value]{Name: path, Value: v})
		}
	}
	change(intruder.Body == scenes.Static, r.Intruder+".body", setting.TextValue("auto"))
	change(true, r.Intruder+".path", setting.ListValue(path...))
	change(!intruder.Present, r.Intruder+".present", setting.BoolValue(true))
	change(intruder.Stance != r.Steps[0].stance, r.Intruder+".stance", setting.TextValue(r.Steps[0].Stance))
	change(scene.Duration < r.Seconds, "duration", setting.NumberValue(math.Ceil(r.Seconds)))
	return set, lines, nil
}

// Write makes the route the intruder's path in a document, as one undo step.
// Script lines that directed the intruder give way to the route's changes of stance.
// In a side view there is no path, and script lines drive the intruder all the way.
func (r *Route) Write(d *scenes.Document) (err error) {
	scene, err := d.Resolve()
	if err != nil {
		return err
	}
	set, lines, err := r.edits(scene)
	if err != nil {
		return err
	}
	d.Begin("Follow the route")
	defer func() {
		if err != nil {
			d.Cancel()
		} else {
			d.End()
		}
	}()
	for i, line := range slices.Backward(scene.Script) {
		if directs(line.Command, r.Intruder) {
			if err := d.Delete([]string{"script", strconv.Itoa(i)}); err != nil {
				return err
			}
		}
	}
	for _, line := range lines {
		if err := d.Insert([]string{"script"}, -1, line.Value()); err != nil {
			return err
		}
	}
	for _, c := range set {
		if scene, err = d.Resolve(); err != nil {
			return err
		}
		if err := d.SetPath(scene, c.Name, c.Value); err != nil {
			return err
		}
	}
	return nil
}
