package arrange

import (
	"fmt"
	"slices"

	"sightline/physics2d/geom"
	"sightline/scenes"
	"sightline/ui/internal/model"
)

// Motion moves things rigidly. Two flags say which settings it writes, so that a
// drag that comes back to its start writes the first values again.
type Motion struct {
	Moves, Turns bool
	Pivot        geom.Vec
	Turn         float64  // degrees, about Pivot
	By           geom.Vec // after the turn
}

// Slide returns the motion that shifts things.
func Slide(by geom.Vec) Motion { return Motion{Moves: true, By: by} }

// Spin returns the motion that turns one thing on the spot, leaving its routes,
// or several round a pivot.
func Spin(things []Thing, pivot geom.Vec, degrees float64) Motion {
	return Motion{Moves: len(things) > 1, Turns: true, Pivot: pivot, Turn: degrees}
}

// Still reports whether the motion changes nothing.
func (m Motion) Still() bool { return m.By.IsZero() && geom.Wrap(m.Turn) == 0 }

func (m Motion) point(p geom.Vec) geom.Vec {
	if !m.Moves {
		return p
	}
	return Tidy(p.Sub(m.Pivot).Rotate(m.Turn).Add(m.Pivot).Add(m.By))
}

func (m Motion) bearing(degrees float64) float64 {
	if !m.Turns {
		return degrees
	}
	return model.Round(geom.Wrap(degrees + m.Turn))
}

// Apply moves things, as they were found before the gesture began, in the open
// gesture. In a run, an object that moves by itself is teleported and its routes stay.
func (m Motion) Apply(stage *model.Stage, things []Thing) error {
	var values model.Tunings
	for _, t := range things {
		if o, ok := stage.Frame().Find(t.Root); ok && stage.Run() != nil && (o.Spec.BodyKind() != scenes.Static || o.Driven) {
			if err := stage.Move(t.Root, geom.Pose{At: m.point(t.At), Facing: m.bearing(t.Facing)}); err != nil {
				return err
			}
		} else {
			values = append(values, m.settings(t)...)
		}
	}
	return stage.SetAll(values)
}

func (m Motion) settings(t Thing) (values model.Tunings) {
	place := func(name string, p geom.Vec) {
		if m.Moves {
			values = append(values, Set(t.Path+"."+name, Point(m.point(p)))...)
		}
	}
	aim := func(name string, degrees float64) {
		if m.Turns {
			values = append(values, Set(t.Path+"."+name, Number(degrees))...)
		}
	}
	o := t.Object
	switch {
	case t.List == Noises:
		place("noise.position", t.At)
		return values
	case o == nil:
		if place("at", t.At); t.beam {
			aim("facing", m.bearing(t.Facing))
		}
		return values
	case len(o.Path) == 0:
		place("at", o.At)
	case m.Moves:
		values = Set(t.Path+".path", Path(m.path(o.Path)))
	}
	aim("facing", m.bearing(o.Facing))
	if pan := o.Pan; pan != nil && !pan.Relative {
		middle := (pan.From + pan.To) / 2
		aim("pan.from", m.bearing(middle)+pan.From-middle)
		aim("pan.to", m.bearing(middle)+pan.To-middle)
	}
	if o.Leash != nil && o.Leash.Home != nil {
		place("leash.home", *o.Leash.Home)
	}
	for i := 0; m.Moves && o.Patrol != nil && i < len(o.Patrol.Points); i++ {
		stop, name := o.Patrol.Points[i], fmt.Sprint("patrol.points.", i)
		if place(name+".at", stop.At); stop.Look != nil {
			aim(name+".look", m.bearing(*stop.Look))
		}
	}
	return values
}

func (m Motion) path(path []scenes.PathPoint) []scenes.PathPoint {
	path = slices.Clone(path)
	for i, p := range path {
		at := m.point(geom.V(p.X, p.Y))
		if path[i].X, path[i].Y = at.X, at.Y; p.Facing != nil {
			path[i].Facing = new(m.bearing(*p.Facing))
		}
	}
	return path
}
