package excerpt

import (
	"maps"
	"slices"
	"strings"

	"sightline/ai/alert"
	"sightline/ai/sensor"
	"sightline/ai/setting"
	"sightline/physics2d/geom"
	"sightline/sandbox"
	"sightline/scenes"
)

// staged are the settings of an object that its path and the script stand in for.
var staged = []string{"at", "facing", "path", "packed_path", "patrol", "pan", "present", "stance", "leash", "health", "behavior", "attack"}

// follow watches the cast through the span, for their tracks and the script.
func (t *taking) follow() error {
	ids := slices.Sorted(maps.Keys(t.roles))
	was := map[string]sandbox.State{}
	var edits []sandbox.Edit
	var events []sandbox.Event
	var noises []sensor.Noise
	for tick := t.start; tick <= t.end; tick++ {
		f, err := t.seek(tick)
		if err != nil {
			return err
		}
		add := func(c scenes.Command) { t.script = append(t.script, scenes.Line{At: t.seconds(tick), Command: c}) }
		if tick > t.start {
			t.noteEdits(edits, f.Edits(), add)
		}
		edits = append(edits[:0], f.Edits()...)
		events = t.recording.AppendEvents(events[:0], tick, tick)
		for _, id := range ids {
			o, _ := f.Find(id)
			r := t.roles[id]
			if r.track = append(r.track, o.Pose); tick == t.start {
				r.spec, r.first = o.Spec, *o.State
			} else {
				noteChanges(o, was[id], add)
			}
			was[id] = *o.State
			notePulses(o, tick, add)
		}
		t.noteEvents(events, tick > t.start || tick == 0, add)
		noises = f.AppendNoises(noises[:0])
		for _, n := range noises {
			t.noteNoise(f, n, add)
		}
		for _, id := range ids {
			// Last, so that whatever struck it on this tick still lands.
			if o, _ := f.Find(id); !o.Present && slices.ContainsFunc(events, func(e sandbox.Event) bool {
				return e.Object == id && (e.Kind == scenes.Died || e.Kind == scenes.Removed)
			}) && tick > t.start {
				add(scenes.Command{Remove: id})
			}
		}
	}
	return nil
}

func (t *taking) noteEdits(was, now []sandbox.Edit, add func(scenes.Command)) {
	for _, edit := range now {
		steps := strings.Split(edit.Path, ".")
		value, err := scenes.ParseValue(edit.Value)
		if err == nil && !slices.Contains(was, edit) && (len(steps) < 2 || (!slices.Contains(staged, steps[1]) && steps[1] != "door")) {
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

// noteEvents adds damage and radio calls.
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
		case e.Kind == scenes.Told && e.Cause == alert.Radioed.String() && t.roles[e.Source] != nil && !slices.Contains(called, e.Source):
			called = append(called, e.Source)
			add(scenes.Command{Radio: &scenes.Radio{From: e.Source, Team: r.spec.Team, Tier: alert.Tier(max(0, slices.Index(alert.Unaware.Options(), e.Tier)))}})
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
		o, _ := f.Find(id)
		if id != source && r.spec.Rig != nil && o.At.Dist(n.Position) < n.Radius && slices.ContainsFunc(r.spec.Rig.Sensors, (*sensor.Config).Listens) {
			add(scenes.Command{Noise: &scenes.Noise{Position: new(geom.V(t.round(n.Position.X), t.round(n.Position.Y))), Radius: max(t.round(n.Radius), 0.01), Source: source}})
			return
		}
	}
}
