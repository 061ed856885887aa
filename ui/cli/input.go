package cli

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/alecthomas/kong"

	"sightline/ai"
	"sightline/ai/setting"
	"sightline/internal/figure"
	"sightline/sandbox"
	"sightline/sandbox/replay"
	"sightline/scenes"
)

// input is the FILE of a command, with the flags that change how it plays.
// Embed it with the tag `embed:""`.
type input struct {
	File    string `arg:"" help:"A scene, a recording, or the name of a shipped scene."`
	changes `embed:""`
}

// changes are the flags that play a run otherwise.
type changes struct {
	Set     []string `sep:"none" placeholder:"PATH=VALUE" help:"Change a setting, such as gus.sensors.eyes.range=12. A path may be a pattern, and PATH*=1.2 multiplies. Repeat it for more."`
	Variant string   `placeholder:"NAME" help:"Apply one of the scene's variants, ahead of any --set. check also takes all."`
	SetAt   moment   `placeholder:"S" help:"Make the changes at this time, and not from the start."`
	Pinned  bool     `help:"Keep the original moves, and run only sensing, memory and alert afresh."`
	Hold    bool     `help:"Keep the changes in force, even where a recording sets the same settings later."`
	running `embed:""`

	varied bool // the command changes a setting of its own, at the same time
}

// running are the flags of any command that simulates.
type running struct {
	Workers workers `placeholder:"N" help:"How many threads share a tick. It never changes a result. The default is one for each CPU."`
	Trust   bool    `help:"Run the scripts inside a recording."`
}

type workers int

// Validate is called by kong.
func (n workers) Validate() error {
	if n < 0 {
		return errors.New("it can't be negative")
	}
	return nil
}

func (r running) options() replay.Options {
	return replay.Options{Workers: int(r.Workers), Trust: r.Trust}
}

// watched returns the options with a progress bar.
func (r running) watched(e *env, label string) replay.Options {
	o := r.options()
	o.Progress = e.progress(label)
	return o
}

// open loads a file, and tells of a recording's damage, other rules or variant.
func (r running) open(e *env, file string) (replay.Source, error) {
	source, err := replay.Load(file, r.options())
	if err != nil || source.Recording == nil {
		return source, err
	}
	for _, warning := range []string{source.Recording.Damage(), source.Recording.OtherRules()} {
		if warning != "" {
			e.notef("%s: warning: %s", file, warning)
		}
	}
	if variant := source.Scene.AppliedVariant; variant != "" {
		e.notef("%s was recorded with the variant %s", file, variant)
	}
	return source, nil
}

// checkForm refuses flags that could suit no scene.
func (c changes) checkForm() error {
	if c.SetAt.given && !c.changesSettings() && !c.Pinned && !c.varied {
		return errors.New("--set-at gives the time of a change, and there is none; give --set or --pinned too")
	}
	if c.Hold && !c.changesSettings() && !c.varied {
		return errors.New("--hold keeps a change in force, and there is none; give --set too")
	}
	for _, arg := range c.Set {
		if path, text, _ := strings.Cut(arg, "="); path == "" && !strings.Contains(text, "=") || strings.TrimSpace(text) == "" {
			return errSetForm(arg)
		}
	}
	return nil
}

func errSetForm(arg string) error {
	return fmt.Errorf("--set %s: write PATH=VALUE, such as gus.sensors.eyes.range=12", arg)
}

// change reads the flags.
func (c changes) change(scene *scenes.Scene) (replay.Change, error) {
	change := replay.Change{At: c.SetAt.tick, Pinned: c.Pinned, Hold: c.Hold}
	if err := c.checkForm(); err != nil {
		return change, err
	}
	x, err := c.expand(scene)
	change.Set = x.set
	return change, err
}

// load returns what to play. Changes to a scene that hold from the start are
// already in it, so that its duration and names are the changed ones.
func (in input) load(e *env) (replay.Source, replay.Change, error) {
	source, err := in.open(e, in.File)
	if err != nil {
		return source, replay.Change{}, err
	}
	return in.prepare(e, source)
}

// prepare is load for a source that is open.
func (c changes) prepare(e *env, source replay.Source) (replay.Source, replay.Change, error) {
	change, err := c.change(source.Scene)
	if err == nil {
		noteIdle(e, source, change)
	}
	if err != nil || source.Recording != nil || change.Pinned || change.At > 0 {
		return source, change, err
	}
	source.Scene, err = c.applied(source.Scene, change)
	return source, replay.Change{}, err
}

// applied returns a scene with the settings of the change that these flags made.
func (c changes) applied(scene *scenes.Scene, change replay.Change) (*scenes.Scene, error) {
	if len(change.Set) == 0 {
		return scene, nil
	}
	return c.scene(scene)
}

// checkReached refuses a change that comes after the last tick that is played, and so would do nothing.
func checkReached(change replay.Change, last int) error {
	if change.At > last {
		return fmt.Errorf("--set-at: the run ends at %s, before %s", figure.Time(last), figure.Time(change.At))
	}
	return nil
}

// frameAt loads the input and returns its state at a time.
func (in input) frameAt(e *env, flag string, at moment) (sandbox.Frame, error) {
	frame, _, err := in.stateAt(e, flag, at)
	return frame, err
}

// stateAt is frameAt, with the hash of the state.
func (in input) stateAt(e *env, flag string, at moment) (frame sandbox.Frame, hash uint64, err error) {
	source, change, err := in.load(e)
	if err != nil {
		return frame, 0, err
	}
	tick, err := at.in(source, flag)
	if err != nil {
		return frame, 0, err
	}
	noteEarly(e, change, tick)
	if r := source.Recording; r != nil && len(change.Set) == 0 && !change.Pinned {
		player := r.NewPlayer()
		return player.Frame(), r.Hash(tick), player.Seek(tick)
	}
	err = source.Play(e.ctx, change, tick, in.watched(e, "playing"), func(f sandbox.Frame, _ []sandbox.Event) bool {
		frame = f
		return true
	})
	if err != nil {
		return frame, 0, err
	}
	return frame, frame.Hash(), nil
}

// idList is a flag that names objects, with commas between or by being repeated. Give it the tag sep:"none".
type idList []string

// in returns the ids, which the scene must have or spawn. One that holds a comma is taken whole.
func (l idList) in(scene *scenes.Scene, flag string) (ids []string, err error) {
	var known []string
	for _, o := range scene.Objects {
		known = append(known, o.ID)
	}
	for _, arg := range l {
		if slices.Contains(known, arg) {
			ids = append(ids, arg)
		} else {
			ids = append(ids, kong.SplitEscaped(arg, ',')...)
		}
	}
	for _, id := range ids {
		if !slices.Contains(known, id) && !scene.MaySpawn(id) {
			return nil, fmt.Errorf("%s: there is no object %q%s", flag, id, setting.Suggest(id, known))
		}
	}
	return ids, nil
}

// moment is a flag that gives a time in seconds, rounded to the nearest tick.
type moment struct {
	tick  int
	given bool
}

// longest is the latest time that a flag takes, in seconds.
const longest = 24 * 60 * 60

// UnmarshalText is called by kong.
func (m *moment) UnmarshalText(text []byte) error {
	seconds, err := strconv.ParseFloat(strings.TrimSuffix(string(text), "s"), 64)
	if err != nil || !(seconds >= 0 && seconds <= longest) {
		return fmt.Errorf("%q is not a time; give seconds from 0 to %d, such as 2.5", text, longest)
	}
	*m = moment{ai.Ticks(seconds), true}
	return nil
}

// in returns the tick, or the source's last if the flag was not given. A
// recording must have it, while a scene plays on past its duration.
func (m moment) in(source replay.Source, flag string) (int, error) {
	if !m.given {
		return source.Last(), nil
	}
	if source.Recording != nil && (m.tick < source.First() || m.tick > source.Last()) {
		return 0, fmt.Errorf("%s: %s is outside the recording, which runs from %s to %s",
			flag, figure.Time(m.tick), figure.Time(source.First()), figure.Time(source.Last()))
	}
	return m.tick, nil
}
