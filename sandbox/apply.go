package sandbox

import (
	"fmt"
	"strings"

	"sightline/ai/event"
	"sightline/scenes"
)

// Apply runs a command between ticks. Its effect shows in the Frame at once,
// and it counts as part of the next tick. A command that fails changes nothing.
// While the run is pinned, commands that move, hurt, spawn or make noise are ignored.
func (w *World) Apply(c scenes.Command) error {
	if err := w.sceneEditor().CheckCommand(c); err != nil {
		return err
	}
	return w.apply(c)
}

// attempt runs a command of the scene's own. A failure is an event.
func (w *World) attempt(c scenes.Command) {
	if err := w.apply(c); err != nil {
		w.fail(err.Error())
	}
}

func (w *World) fail(why string) { w.squad.Note(nil, event.CommandFailed, Event{Detail: why}) }

func (w *World) apply(c scenes.Command) error {
	w.open()
	switch {
	case len(c.Set) > 0:
		return w.set(c.Set)
	case c.Reload != nil:
		return w.reload(*c.Reload)
	case c.Pulse != "":
		return w.pulse(c.Pulse)
	case c.Radio != nil:
		return w.radio(c.Radio)
	}
	if err := w.stage.Check(c); err != nil {
		return err
	}
	return w.source().Do(c)
}

func (w *World) radio(r *scenes.Radio) error {
	from := w.stage.Find(r.From)
	if from == nil {
		return fmt.Errorf("there is no object %q", r.From)
	}
	if from.Present {
		w.stage.Touch(from)
		w.squad.Radio(&from.Agent, r.Team, r.Tier)
	}
	return nil
}

func (w *World) pulse(name string) error {
	id, sensor, _ := strings.Cut(name, ".")
	o := w.stage.Find(id)
	if o == nil || !o.Pulse(sensor) {
		return fmt.Errorf("there is no sensor %q", name)
	}
	w.stage.Touch(o)
	return nil
}
