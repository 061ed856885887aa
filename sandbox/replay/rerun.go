package replay

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"sightline/ai/sensor"
	"sightline/ai/setting"
	"sightline/sandbox"
	"sightline/scenes"
)

// ErrUntrusted is the cause when a recording can't be re-simulated without [Options].Trust.
var ErrUntrusted = errors.New("it holds scripts, which run only when trusted")

// errTripped is the cause when the simulation panics on a recording's state, which loading should have refused or mended.
var errTripped = errors.New("the recording can't be re-simulated")

// Change is other settings from a tick on.
type Change struct {
	// At is the first tick that is played with them. With 0 it is as if the
	// scene said so, except in a cut, which can change only from where it starts.
	At  int
	Set setting.Map[setting.Value] // by path
	// Pinned repeats the original's moves, and runs sensing afresh. Otherwise
	// the run is re-simulated from the commands.
	Pinned bool
	// Hold keeps Set in force. Without it, a later command of the recording
	// that sets the same setting still applies.
	Hold bool `json:",omitempty"`
}

func (c Change) none() bool { return len(c.Set) == 0 && !c.Pinned }

// applyTo returns the scene with the change's settings.
func (c Change) applyTo(scene *scenes.Scene) (_ *scenes.Scene, err error) {
	for _, entry := range c.Set {
		if scene, err = scene.Set(entry.Name, entry.Value); err != nil {
			return nil, err
		}
	}
	return scene, nil
}

// rerun plays a recording's run again, from one of its keyframes.
type rerun struct {
	Session
	of       *Recording
	scene    *scenes.Scene
	original *Player
	pins     pins
	pinned   bool
	change   Change
	opening  []sandbox.Event // of the tick that it started from
	recorded []sandbox.Event // of the original's tick
	entries  []Entry
}

// Runnable says why the recording can't be re-simulated here, or is nil if it can.
func (r *Recording) Runnable(o Options) error {
	_, err := r.runnable(o)
	return err
}

// runnable returns the recording's scene with every sensor able to run.
func (r *Recording) runnable(o Options) (scene *scenes.Scene, err error) {
	scene = r.scene
	if r.untrusted && o.Trust {
		if scene, err = scene.Bundle().Open(true); err != nil {
			return nil, err
		}
	}
	return scene, whyNotRunnable(scene, o.Trust || !r.untrusted)
}

// whyNotRunnable says why a scene, or some of its sensors, can't run, if that is so.
func whyNotRunnable(scene *scenes.Scene, trusted bool) error {
	if scene.Overlooked != nil {
		return fmt.Errorf("the recording can be viewed but not re-simulated: this build no longer takes its scene: %s", scene.Overlooked.Error())
	}
	if len(scene.Absent) == 0 {
		return nil
	}
	why := errors.New("this build's sensors do not take the recorded settings")
	for _, kind := range scene.Absent {
		_, file, scripted := strings.Cut(kind, ":")
		if _, compiled := sensor.Lookup(kind); !scripted && !compiled {
			why = fmt.Errorf("this build has no sensor of type %q", kind)
			break
		} else if scripted && !trusted {
			why = fmt.Errorf("%w (%q)", ErrUntrusted, file)
		}
	}
	return fmt.Errorf("the recording can be viewed but not re-simulated: %w", why)
}

// rerunFrom returns a rerun that has the state of a keyframe. For tick 0, that
// is the scene played afresh, with any change that is from the start.
func (r *Recording) rerunFrom(keyframe int, p pins, c Change, o Options) (*rerun, error) {
	scene, err := r.runnable(o)
	if err == nil && c.At == 0 {
		scene, err = c.applyTo(scene)
	}
	if err != nil {
		return nil, err
	}
	run := &rerun{of: r, scene: scene, original: r.newPlayer(), pins: p, pinned: p.at(keyframe), change: c}
	if err := run.showOriginal(keyframe); err != nil {
		return nil, err
	}
	options := sandbox.Options{Workers: o.Workers}
	if run.pinned {
		options.Pin = run.original.world
	}
	err = run.guard(func() (err error) {
		if keyframe == 0 {
			run.world = sandbox.New(scene, options)
			run.opening = run.world.Events()
			return nil
		}
		run.world = sandbox.Blank(scene, options)
		if err := errors.Join(r.teachLayout(run.world), run.world.Restore(run.original.words)); err != nil {
			return err
		}
		run.opening, err = r.appendEvents(nil, keyframe, keyframe)
		return err
	})
	return run, err
}

// showOriginal brings the original to a tick, with the events that a pinned run repeats.
func (run *rerun) showOriginal(tick int) (err error) {
	if err := run.original.show(tick); err != nil {
		return err
	}
	run.recorded, err = run.of.appendEvents(run.recorded[:0], tick, tick)
	run.original.world.LoadEvents(run.recorded)
	return err
}

// guard runs the simulation on state from a file. State that no run could have
// reached is an error, whatever it trips.
func (run *rerun) guard(simulate func() error) (err error) {
	defer func() {
		if tripped := recover(); tripped != nil {
			err = fmt.Errorf("%w: %v", errTripped, tripped)
		}
	}()
	if err := simulate(); err != nil {
		return err
	}
	return whyNotRunnable(run.Frame().Scene(), false)
}

// applyCommands applies the recorded commands of the next tick. One that no
// longer fits the settings is left out.
func (run *rerun) applyCommands() (err error) {
	next := run.world.Tick() + 1
	if next <= run.of.Last()+1 {
		run.entries, err = run.of.appendCommands(run.entries[:0], next, next)
		for _, entry := range run.entries {
			if run.change.Hold && next > run.change.At && len(entry.Command.Set) > 0 {
				run.applyHolding(entry.Command.Set)
			} else {
				_ = run.Apply(entry.Command)
			}
		}
	}
	if err == nil && next == run.change.At && len(run.change.Set) > 0 {
		err = run.Apply(scenes.Command{Set: run.change.Set})
	}
	return err
}

// followPins pins the run, or lets it go, for the next tick.
func (run *rerun) followPins() {
	if pinned := run.pins.at(run.world.Tick() + 1); pinned && !run.pinned {
		run.world.Pin(run.original.world)
		run.pinned = true
	} else if !pinned && run.pinned {
		run.world.Pin(nil)
		run.pinned = false
	}
}

// advance plays the next tick.
func (run *rerun) advance(ctx context.Context) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	return run.guard(func() error {
		run.followPins()
		next := run.world.Tick() + 1
		placed := run.of.linked && next <= run.of.Last()
		if run.pinned || placed {
			if err := run.showOriginal(next); err != nil {
				return err
			}
		}
		if placed && !run.pinned {
			run.world.PlaceLike(run.original.world)
		}
		if err := run.applyCommands(); err != nil {
			return err
		}
		run.Step()
		return nil
	})
}

// branch returns a rerun that has repeated the recording up to a tick, and is
// about to go its own way. With a tick of -1 it has played its own tick 0. If
// it is to be recorded, the past is shared with the original.
func (r *Recording) branch(ctx context.Context, tick int, p pins, c Change, out output, o Options) (*rerun, error) {
	keyframe := r.origin
	if !r.foreign() {
		keyframe = r.keyframeAt(max(tick, 0))
	}
	run, err := r.rerunFrom(keyframe, p, c, o)
	if err != nil {
		return nil, err
	}
	if out.recorded {
		next := newRecording(run.scene)
		next.first, next.origin, next.pins, next.untrusted = r.first, r.origin, p, r.untrusted && !o.Trust
		next.linked = r.linked
		next.bookmarks, next.logged = r.Bookmarks(), r.Logged()
		if out.dropsFuture {
			next.bookmarks, next.logged = r.notesBetween(r.first, tick)
		}
		// The keyframe's own tick is recorded anew, but its commands are not applied anew.
		if next.streams, err = r.slice(r.origin, keyframe-1, keyframe); err != nil {
			return nil, err
		}
		run.record(next, run.opening)
	}
	for err == nil && tick >= 0 {
		var d *Divergence
		if d, err = run.differs(); d != nil {
			err = fmt.Errorf("%s, so it can be changed only from its start: %w", r.notRepeated(), d)
		}
		if err != nil || run.world.Tick() == tick {
			break
		}
		err = run.advance(ctx)
	}
	// The journal may replace a file, so whatever can be refused is refused first.
	if err == nil && c.At > 0 {
		_, err = c.applyTo(run.Frame().Scene())
	}
	if err == nil {
		err = run.streamTo(out.journal)
	}
	if err != nil {
		return nil, run.abandon(err)
	}
	return run, nil
}

func (r *Recording) notRepeated() string {
	if r.OtherRules() != "" {
		return "the recording was made under other rules, and this build does not repeat it"
	}
	return "this build does not repeat the recording"
}

// output says what becomes of a run.
type output struct {
	recorded    bool
	journal     *journal
	dropsFuture bool // the original's later bookmarks do not apply
}

// Resume takes over a run after a tick. The past up to it is kept, and the
// original is untouched. After the last tick, the commands that were waiting
// for the next are applied again.
func (r *Recording) Resume(tick int, o Options) (*Session, error) {
	if err := r.checkTick(tick); err != nil {
		return nil, err
	}
	run, err := r.branch(context.Background(), tick, r.pins.from(tick+1, false), Change{}, output{true, newJournal(o), true}, o)
	if err != nil {
		return nil, err
	}
	if run.followPins(); tick == r.Last() {
		if err := run.guard(run.applyCommands); err != nil {
			return nil, run.abandon(err)
		}
	}
	return new(run.Session), nil
}

// fork returns a rerun whose next tick is the first that is changed, or that has
// just played a changed tick 0.
func (r *Recording) fork(ctx context.Context, c Change, out output, o Options) (*rerun, error) {
	if c.At > 0 || r.origin > 0 {
		c.At = max(c.At, r.first, r.origin+1)
	}
	if c.At < 0 || c.At > r.Last()+1 {
		return nil, r.checkTick(c.At)
	}
	p := slices.Clip(r.pins)
	if c.Pinned {
		p = p.from(c.At, true)
	}
	return r.branch(ctx, c.At-1, p, c, out, o)
}

// Fork returns the run as it would have been with a change. The original is
// untouched. A recording that is pinned stays so.
func (r *Recording) Fork(ctx context.Context, c Change, o Options) (*Recording, error) {
	return Source{r.scene, r}.simulate(ctx, c, r.Last(), output{recorded: true, journal: newJournal(o)}, o, nil)
}
