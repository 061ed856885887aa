package sandbox

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"sightline/ai"
	"sightline/ai/alert"
	"sightline/ai/behavior"
	"sightline/ai/sensor"
	"sightline/physics2d"
	"sightline/physics2d/geom"
	"sightline/scenes"
)

// Apply runs a command between ticks. Its effect shows in the Frame at once,
// and it counts as part of the next tick. A command that fails changes nothing.
// While the run is pinned, commands that move, hurt or make noise are ignored.
func (w *World) Apply(c scenes.Command) error {
	if err := w.scene.CheckCommand(c); err != nil {
		return err
	}
	return w.apply(c)
}

// attempt runs a command of the scene's own. A failure is an event.
func (w *World) attempt(c scenes.Command) {
	if err := w.apply(c); err != nil {
		w.note(nil, scenes.CommandFailed, Event{Detail: err.Error()})
	}
}

func (w *World) apply(c scenes.Command) error {
	w.open()
	switch {
	case len(c.Set) > 0:
		return w.set(c.Set)
	case c.Reload != nil:
		return w.reload(*c.Reload)
	case c.Pulse != "":
		return w.pulse(c.Pulse)
	case w.pin != nil && c.Radio == nil:
		w.repeatCommand(c)
		return nil
	case c.Noise != nil:
		w.makeNoise(c.Noise)
		return nil
	}
	id, act := w.action(c)
	o := w.find(id)
	if o == nil {
		return fmt.Errorf("there is no object %q", id)
	}
	// What is not in the world can only come back.
	if o.Present || c.Respawn != "" {
		w.touch(o)
		act(o)
	}
	return nil
}

// action returns the object that a command is for, and what to do to it.
func (w *World) action(c scenes.Command) (string, func(*object)) {
	switch {
	case c.Teleport != nil:
		return c.Teleport.Object, func(o *object) {
			w.teleport(o, geom.Pose{At: c.Teleport.To, Facing: *cmp.Or(c.Teleport.Facing, &o.Facing)})
		}
	case c.Damage != nil:
		return c.Damage.Object, func(o *object) { w.hurt(o, w.find(c.Damage.Source), c.Damage.Amount, false) }
	case c.Respawn != "":
		return c.Respawn, w.respawn
	case c.Remove != "":
		return c.Remove, func(o *object) { w.remove(o, scenes.Removed) }
	case c.Drive != nil:
		return c.Drive.Object, func(o *object) { w.takeWheel(o, true, c.Drive.Direction) }
	case c.Release != "":
		return c.Release, func(o *object) { w.takeWheel(o, false, geom.Vec{}) }
	case c.Stance != nil:
		return c.Stance.Object, func(o *object) { o.Stance = c.Stance.To }
	case c.Throw != nil:
		return c.Throw.Object, func(o *object) { w.throw(o, c.Throw) }
	case c.Radio != nil:
		return c.Radio.From, func(o *object) { w.radio(o, c.Radio) }
	default:
		return cmp.Or(c.Open, c.Close, c.Toggle), func(o *object) { w.swing(o, c.Open != "" || (c.Toggle != "" && (!o.Open || o.Closing))) }
	}
}

func (w *World) makeNoise(n *scenes.Noise) {
	noise := sensor.Noise{Radius: n.Radius, Tick: w.now}
	if source := w.find(n.Source); source != nil {
		noise.Source, noise.Position = source.entity(), source.At
	}
	if n.Position != nil {
		noise.Position = *n.Position
	}
	w.shared.noises = append(w.shared.noises, noise)
}

func (w *World) teleport(o *object, to geom.Pose) {
	o.OffPath, o.Post, o.footstep.at = len(o.spec.Path) > 0, to, to.At
	o.Walker.Stop()
	if o.Mind.Mode == behavior.Holding {
		o.Mind.Order = behavior.Order{}
	}
	w.place(o, physics2d.Motion{Pose: to})
}

func (w *World) takeWheel(o *object, driven bool, direction geom.Vec) {
	changed := o.Driven != driven
	if o.Driven, o.Drive = driven, direction; !changed {
		return
	}
	o.OffPath, o.Post, o.Mind.Order = len(o.spec.Path) > 0, o.Pose, behavior.Order{}
	o.Walker.Stop()
	if o.bodyKind() != physics2d.Dynamic {
		o.Velocity, o.Spin = geom.Vec{}, 0
	}
	w.rebody(o)
}

// throw sends a coin toward a point. It flies over low cover, and drops just
// short of any other wall.
func (w *World) throw(o *object, t *scenes.Throw) {
	const speed, overhead, rebound = 12, 2, 0.1 // m/s, m, m
	way := t.To.Sub(o.At)
	cast := physics2d.Cast{From: o.At, Dir: way.Unit(), Length: way.Len()}
	at := t.To
	if hit, ok := w.physics.First(cast, physics2d.Filter{WallsOnly: true, Height: overhead, Skip: [2]physics2d.BodyID{o.body}}); ok {
		at = o.At.AddScaled(cast.Dir, max(0, hit.Distance-rebound))
	}
	flight := ai.Ticks(at.Dist(o.At) / speed)
	w.shared.noises = append(w.shared.noises, sensor.Noise{Sound: sensor.Thrown, Position: at, Radius: t.Radius, Tick: w.now + flight, From: o.At, Flight: flight})
}

// radio tells a team what an agent knows. One that is not alerted reports the
// nearest thing that any of its sensors detects, or else its own position.
func (w *World) radio(from *object, r *scenes.Radio) {
	news := from.Alert.Last
	if !from.Alert.Enabled {
		news = alert.Stimulus{Position: from.At, Strength: 1, Tick: w.now}
		for _, reading := range from.senses.Sensors {
			if len(reading.Signals) > 0 {
				news.About, news.Position = reading.Signals[0].Entity, reading.Signals[0].Point
				break
			}
		}
	}
	news.Means, news.Sensor, news.From = alert.Radioed, 0, from.entity()
	team := cmp.Or(r.Team, from.spec.Team)
	for _, o := range w.roster.agents {
		if o != from && o.inWorld() && team != "" && o.spec.Team == team {
			w.events = w.tell(w.events, o, news, r.Tier)
		}
	}
}

func (w *World) pulse(name string) error {
	id, sensorName, _ := strings.Cut(name, ".")
	if o := w.find(id); o != nil && o.spec.Rig != nil {
		if i, ok := o.spec.Rig.Index(sensorName); ok {
			o.senses.Sensors[i].Asked, o.due = true, 0
			w.touch(o)
			return nil
		}
	}
	return fmt.Errorf("there is no sensor %q", name)
}

// swing opens a door, or asks it to close.
func (w *World) swing(o *object, open bool) {
	if o.spec.Door == nil {
		return
	}
	if o.Closing = o.Open && !open; open && !o.Open {
		w.setOpen(o, true)
	} else if o.Closing && !w.inDoorway(o) {
		w.setOpen(o, false)
	}
}

func (w *World) setOpen(o *object, open bool) {
	o.Open, o.Closing = open, false
	w.rebody(o)
	if open {
		w.note(o, scenes.Opened, Event{})
	} else {
		w.note(o, scenes.Closed, Event{})
	}
}

func (w *World) closeDoors() {
	for _, o := range w.roster.doors {
		if o.Closing && !w.inDoorway(o) {
			w.setOpen(o, false)
		}
	}
}

// inDoorway reports whether closing a door would trap a body that walls stop.
func (w *World) inDoorway(door *object) bool {
	for _, o := range w.roster.movers {
		if o == door || !o.inWorld() || o.kind != physics2d.Dynamic || !o.spec.Solid || o.At.Dist(door.At) > o.radius+door.radius {
			continue
		}
		if door.spec.Solid && w.overlaps(o, door) {
			return true
		}
	}
	return false
}

// overlaps reports whether a body in the world stands where a door would be.
func (w *World) overlaps(o, door *object) bool {
	if o.round {
		return door.nearest(o.At).Dist(o.At) < o.radius
	}
	parts := door.spec.Parts
	if door.mirrored() {
		parts = flip(parts)
	}
	return slices.ContainsFunc(parts, func(c physics2d.Collider) bool {
		inside := w.physics.AppendOverlaps(nil, c.Shape, door.Compose(c.Offset), physics2d.Filter{MoversOnly: true})
		return slices.ContainsFunc(inside, func(p physics2d.Part) bool { return p.Body == o.body })
	})
}
