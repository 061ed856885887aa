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
			if err := stage.Teleport(t.Root, geom.Pose{At: m.point(t.At), Facing: m.bearing(t.Facing)}); err != nil {
				return err
			}
		} else if t.follows == "" || !slices.ContainsFunc(things, func(other Thing) bool { return other.Root == t.follows }) {
			values = append(values, m.settings(t)...)
		}
	}
	return stage.SetAll(values)
}

func (m Motion) settings(t Thing) model.Tunings {
	o := t.Object
	switch {
	case t.List == Noises:
		return m.place(t.Path+".noise.position", t.At)
	case t.follows != "":
		return m.carriedLight(t)
	case o == nil && t.beam:
		return append(m.place(t.Path+".at", t.At), m.aim(t.Path+".facing", m.bearing(t.Facing))...)
	case o == nil:
		return m.place(t.Path+".at", t.At)
	}
	values := m.place(t.Path+".at", o.At)
	if len(o.Path) > 0 && m.Moves {
		values = Set(t.Path+".path", Path(m.path(o.Path)))
	}
	return slices.Concat(values, m.aim(t.Path+".facing", m.bearing(o.Facing)), m.Carried(o))
}

// carriedLight returns a light's new place and facing in its carrier's frame.
func (m Motion) carriedLight(t Thing) (values model.Tunings) {
	if m.Moves {
		values = Set(t.Path+".at", Point(Tidy(t.Carrier.ToLocal(m.point(t.At)))))
	}
	if t.beam {
		values = append(values, m.aim(t.Path+".facing", m.bearing(t.Facing-t.Carrier.Facing))...)
	}
	return values
}

// Carried returns the changes to what goes along with an object: its pan, its leash's home and its patrol.
func (m Motion) Carried(o *scenes.Object) (values model.Tunings) {
	if pan := o.Pan; pan != nil && !pan.Relative {
		middle := (pan.From + pan.To) / 2
		values = append(m.aim(o.ID+".pan.from", m.bearing(middle)+pan.From-middle), m.aim(o.ID+".pan.to", m.bearing(middle)+pan.To-middle)...)
	}
	if o.Leash != nil && o.Leash.Home != nil {
		values = append(values, m.place(o.ID+".leash.home", *o.Leash.Home)...)
	}
	for i := 0; m.Moves && o.Patrol != nil && i < len(o.Patrol.Points); i++ {
		stop, path := o.Patrol.Points[i], fmt.Sprint(o.ID, ".patrol.points.", i)
		values = append(values, m.place(path+".at", stop.At)...)
		if stop.Look != nil {
			values = append(values, m.aim(path+".look", m.bearing(*stop.Look))...)
		}
	}
	return values
}

func (m Motion) place(path string, p geom.Vec) model.Tunings {
	if !m.Moves {
		return nil
	}
	return Set(path, Point(m.point(p)))
}

func (m Motion) aim(path string, degrees float64) model.Tunings {
	if !m.Turns {
		return nil
	}
	return Set(path, Number(degrees))
}

func (m Motion) path(path []scenes.PathPoint) []scenes.PathPoint {
	path = slices.Clone(path)
	for i, p := range path {
		at := m.point(geom.V(p.X, p.Y))
		path[i].X, path[i].Y = at.X, at.Y
		if p.Facing != nil {
			path[i].Facing = new(m.bearing(*p.Facing))
		}
	}
	return path
}
