package excerpt

import (
	"maps"
	"slices"

	"sightline/ai/alert"
	"sightline/ai/event"
	"sightline/ai/sensor"
	"sightline/ai/setting"
	"sightline/physics2d/geom"
	"sightline/sandbox"
	"sightline/scenes"
)

// staged are the settings of an object that its path and the script stand in for.
var staged = []string{"at", "facing", "path", "packed_path", "patrol", "pan", "present", "stance", "health", "behavior", "attack"}

// isStaged reports whether a path is to a setting that the paths and the script stand in for.
func (t *taking) isStaged(path string) bool {
	_, field := Split(t.final, path)
	return field == "door" || slices.Contains(staged, field)
}

// follow watches the cast through the span, for their tracks and the script.
func (t *taking) follow() error {
	ids := slices.Sorted(maps.Keys(t.roles))
	was := map[string]sandbox.State{}
	var edits []sandbox.Edit
	var events []sandbox.Event
	var noises []sensor.Noise
	for tick := t.start; tick <= t.To; tick++ {
		f, err := t.seek(tick)
		if err != nil {
			return err
		}
		ruled := t.ruled(tick)
		add := func(c scenes.Command) {
			if !slices.Contains(ruled, effect(c)) {
				t.script = append(t.script, scenes.Line{At: t.seconds(tick), Command: c})
			}
		}
		if tick > t.start {
			t.noteEdits(tick, edits, f.Edits(), add)
		}
		edits = append(edits[:0], f.Edits()...)
		events = t.Run.AppendEvents(events[:0], tick, tick)
		for _, id := range ids {
			o, ok := f.Find(id)
			if !ok {
				continue // it is yet to be spawned
			}
			r := t.roles[id]
			if len(r.track) == 0 {
				was[id] = r.enter(f, o, tick-t.start)
			}
			r.track = append(r.track, o.Pose)
			noteChanges(o, was[id], add)
			was[id] = *o.State
			notePulses(o, tick, add)
		}
		t.noteEvents(events, tick > t.start || tick == 0, add)
		noises = f.AppendNoises(noises[:0])
		for _, n := range noises {
			t.noteNoise(f, n, add)
		}
		// Last, so that whatever struck it on this tick still lands.
		for _, e := range events {
			gone := (e.Kind == scenes.Died || e.Kind == scenes.Removed) && t.roles[e.Object] != nil && !was[e.Object].Present
			if gone && tick > t.start && e.Kind == scenes.Died {
				add(scenes.Command{Health: &scenes.SetHealth{Object: e.Object}}) // which may leave a corpse, and calms those who see it
			} else if gone && tick > t.start {
				add(scenes.Command{Remove: e.Object})
			}
		}
	}
	return nil
}

// enter starts a role from the first frame that has it, some ticks into the excerpt,
// and returns its state before that. One that is spawned waits out of the world until then.
func (r *role) enter(f sandbox.Frame, o sandbox.Object, late int) sandbox.State {
	r.spec, r.first = o.Spec, *o.State
	if late > 0 {
		r.first.Present, r.first.Life = false, o.Life-1
		r.spawnedIn = f.Scene()
		r.track = slices.Repeat([]geom.Pose{o.Pose}, late)
	}
	return r.first
}

func (t *taking) noteEdits(tick int, was, now []sandbox.Edit, add func(scenes.Command)) {
	for _, edit := range now {
		if slices.Contains(was, edit) || t.isStaged(edit.Path) || t.isChange(tick, edit.Path) {
			continue
		}
		if value, err := scenes.ParseValue(edit.Value); err == nil {
			add(scenes.Command{Set: setting.Map[setting.Value]{{Name: edit.Path, Value: value}}})
		}
	}
}

func noteChanges(o sandbox.Object, was sandbox.State, add func(scenes.Command)) {
	id := o.Spec.ID
	if o.Life != was.Life {
		add(scenes.Command{Respawn: id})
	}
	if o.Present && (o.Stance != was.Stance || o.Life != was.Life && o.Stance != o.Spec.Stance) {
		add(scenes.Command{Stance: &scenes.TakeStance{Object: id, To: o.Stance}})
	}
	if o.Present && o.Open && !was.Open {
		add(scenes.Command{Open: id})
	} else if o.Present && was.Open && !o.Open {
		add(scenes.Command{Close: id})
	}
}

// notePulses adds the pulses that were asked for, outside a sensor's schedule.
func notePulses(o sandbox.Object, tick int, add func(scenes.Command)) {
	if o.Spec.Rig == nil {
		return
	}
	for i, config := range o.Spec.Rig.Sensors {
		first, period := config.Schedule(o.Spec.ID)
		if r := o.Senses.Sensors[i]; r.Pulsed && r.Tick == tick && (tick < first || (tick-first)%period != 0) {
			add(scenes.Command{Pulse: o.Spec.ID + "." + config.Name})
		}
	}
}

// noteEvents adds damage, healing, taunts, radio calls and leash breaks.
func (t *taking) noteEvents(events []sandbox.Event, wanted bool, add func(scenes.Command)) {
	var called []string
	for _, e := range events {
		r := t.roles[e.Object]
		switch {
		case r == nil || !wanted:
		case e.Kind == scenes.Damaged && r.spec.IsAgent():
			damage := scenes.Damage{Object: e.Object, Amount: t.round(e.Amount)}
			if t.roles[e.Source] != nil {
				damage.Source = e.Source
			}
			add(scenes.Command{Damage: &damage})
		case e.Kind == event.Taunted && t.roles[e.Source] != nil:
			add(scenes.Command{Taunt: &scenes.Taunt{Object: e.Object, Source: e.Source, For: e.Amount}})
		case e.Kind == event.Healed && t.roles[e.Source] != nil:
			add(scenes.Command{Heal: &scenes.Heal{Object: e.Object, Source: e.Source, Amount: t.round(e.Amount)}})
		case e.Kind == scenes.LeashBroken:
			add(scenes.Command{BreakOff: e.Object})
		case e.Kind == scenes.Returned:
			add(scenes.Command{StopReturning: e.Object})
		case e.Kind == scenes.Told && e.Cause == alert.Radioed.String() && t.roles[e.Source] != nil && !slices.Contains(called, e.Source):
			called = append(called, e.Source)
			add(scenes.Command{Radio: &scenes.Radio{From: e.Source, Team: r.spec.Team, Tier: alert.TierNamed(e.Tier)}})
		}
	}
}

// noteNoise adds a noise of this tick if it carries to one of the cast who listens.
func (t *taking) noteNoise(f sandbox.Frame, n sensor.Noise, add func(scenes.Command)) {
	source := f.Name(n.Source)
	if n.Tick != f.Tick() || n.Sound == sensor.Shout || (n.Sound == sensor.Footstep && !t.Steps) || (source != "" && t.roles[source] == nil) {
		return
	}
	for id, r := range t.roles {
		o, ok := f.Find(id)
		if ok && id != source && r.spec.Rig != nil && o.At.Dist(n.Position) < n.Radius && slices.ContainsFunc(r.spec.Rig.Sensors, (*sensor.Config).Listens) {
			add(scenes.Command{Noise: &scenes.Noise{
				Position: new(geom.V(t.round(n.Position.X), t.round(n.Position.Y))),
				Radius:   max(t.round(n.Radius), 0.01),
				Source:   source,
			}})
			return
		}
	}
}
