package spacetime

import (
	"context"
	"fmt"
	"iter"
	"math"
	"slices"

	"sightline/internal/figure"
	"sightline/internal/parallel"
	"sightline/physics2d"
	"sightline/physics2d/geom"
	"sightline/sandbox"
	"sightline/sandbox/analysis/internal/grid"
	"sightline/sandbox/analysis/internal/watch"
	"sightline/scenes"
)

// The eight ways to a neighbour, and then staying put.
var ways = [...]struct{ x, y int }{{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}

const stay = len(ways)

// clearance is the least gap, in metres, that a route leaves to a wall.
const clearance = 0.005

var walls = physics2d.Filter{WallsOnly: true}

// Floor is where a body can stand: one place in each cell, which is its centre
// unless that is too near a wall. Places and ways that give way to walls let a
// coarse grid find a door that is barely wider than the body.
type Floor struct {
	Grid        grid.Grid
	Start, Goal geom.Vec // as near as the body can get to those asked for

	radius      float64
	open        *physics2d.World // the level with every door open
	places      []geom.Vec
	next        [][len(ways)]int32  // the neighbouring cell, or -1
	bends       map[edge][]geom.Vec // the points between, on ways that curve round a corner
	start, goal int
	memory      watch.Memory // serves every search of the floor
}

// NewFloor lays a floor for an intruder in a scene that it is absent from.
func NewFloor(scene *scenes.Scene, intruder *scenes.Object, g grid.Grid, start, goal geom.Vec) (*Floor, error) {
	w := sandbox.New(scene, sandbox.Options{Workers: 1, Brief: true})
	for _, o := range scene.Objects {
		if o.Door != nil {
			if err := w.Apply(scenes.Command{Open: o.ID}); err != nil {
				return nil, err
			}
		}
	}
	f := &Floor{
		Grid:   g,
		radius: intruder.Radius() + clearance,
		open:   w.Frame().Physics(),
		places: make([]geom.Vec, g.Len()),
		next:   make([][len(ways)]int32, g.Len()),
	}
	for i := range f.places {
		f.places[i], _ = f.freeNear(g.Centre(i), f.Slack())
		for way, step := range ways {
			if next, ok := g.Beside(i, step.x, step.y); ok {
				f.next[i][way] = int32(next)
			} else {
				f.next[i][way] = -1
			}
		}
	}
	f.memory.Blur = g.Cell / 2
	var err error
	if f.Start, f.start, err = f.pin("start", start, -1); err != nil {
		return nil, err
	}
	if f.Goal, f.goal, err = f.pin("goal", goal, f.start); err != nil {
		return nil, err
	}
	f.bendWays()
	return f, nil
}

// edge is one of the ways out of a place.
type edge struct{ place, way int }

// bendWays curves the ways that a corner just blocks.
func (f *Floor) bendWays() {
	const halvings = 3
	f.bends = map[edge][]geom.Vec{}
	for place, from := range f.places {
		if hit, near := f.open.Nearest(from, f.radius+3*f.Grid.Cell, walls); !near || hit.Distance < f.radius-clearance/2 {
			continue
		}
		for way, next := range f.next[place][:len(ways)/2] {
			if next < 0 {
				continue
			}
			if bend, ok := f.curve(from, f.places[next], halvings); ok && len(bend) > 0 {
				back := slices.Clone(bend)
				slices.Reverse(back)
				f.bends[edge{place, way}], f.bends[edge{int(next), way + len(ways)/2}] = bend, back
			}
		}
	}
}

// curve returns the points between two others that make a clear way, by pushing
// the middle of a blocked line a little out of the walls.
func (f *Floor) curve(from, to geom.Vec, halvings int) ([]geom.Vec, bool) {
	if f.clear(f.open, from, to) {
		return nil, true
	}
	middle, free := f.freeNear(from.Lerp(to, 0.5), from.Dist(to)/2)
	if !free || halvings == 0 {
		return nil, false
	}
	first, ok := f.curve(from, middle, halvings-1)
	if !ok {
		return nil, false
	}
	second, ok := f.curve(middle, to, halvings-1)
	return slices.Concat(first, []geom.Vec{middle}, second), ok
}

// along yields the points of a way, after the place that it leaves.
func (f *Floor) along(place, way int) iter.Seq[geom.Vec] {
	return func(yield func(geom.Vec) bool) {
		for _, bend := range f.bends[edge{place, way}] {
			if !yield(bend) {
				return
			}
		}
		yield(f.places[f.next[place][way]])
	}
}

func (f *Floor) passable(w *physics2d.World, place, way int) bool {
	from := f.places[place]
	for to := range f.along(place, way) {
		if !f.clear(w, from, to) {
			return false
		}
		from = to
	}
	return true
}

// Slack returns how far a place may be from its cell's centre.
func (f *Floor) Slack() float64 { return 0.75 * f.Grid.Cell }

// freeNear pushes a point away from walls, no farther than a limit. If that
// does not free it, the point is returned as it was.
func (f *Floor) freeNear(p geom.Vec, limit float64) (geom.Vec, bool) {
	for at, tries := p, 0; tries < 6 && at.Dist(p) <= limit; tries++ {
		hit, near := f.open.Nearest(at, f.radius, walls)
		if !near {
			return at, true
		}
		at = at.AddScaled(hit.Normal, f.radius-hit.Distance+clearance)
		at = geom.V(figure.Round(at.X, 3), figure.Round(at.Y, 3))
	}
	return p, false
}

// pin makes a point, or the free one nearest to it, the place of its cell. If
// that cell is taken it uses the one beside.
func (f *Floor) pin(name string, p geom.Vec, taken int) (geom.Vec, int, error) {
	const reach = 1 // metres: enough to stand by something solid that is the goal
	at, free := f.freeNear(p, f.radius+reach)
	cell, inside := f.Grid.Index(at)
	if !free || !inside {
		return at, 0, fmt.Errorf("the %s %s is in a wall, or has no room for a body %s m across", name, figure.Place(p), figure.Number(2*f.radius))
	}
	if cell == taken {
		cell = int(max(f.next[cell][0], f.next[cell][4]))
	}
	f.places[cell] = at
	return at, cell, nil
}

func (f *Floor) clear(w *physics2d.World, from, to geom.Vec) bool {
	way := to.Sub(from)
	_, hit := w.First(physics2d.Cast{From: from, Dir: way.Unit(), Length: way.Len(), Shape: geom.NewCircle(f.radius - clearance/2)}, walls)
	return !hit
}

// passages returns, for each place, a bit for each way that is clear of a
// world's walls. The bit for staying says that the place itself is.
func (f *Floor) passages(ctx context.Context, w *physics2d.World, workers int) ([]uint16, error) {
	bits := make([]uint16, len(f.places))
	err := parallel.Each(ctx, workers, f.Grid.Rows, func(_, row int) {
		for i := row * f.Grid.Columns; i < (row+1)*f.Grid.Columns; i++ {
			hit, near := w.Nearest(f.places[i], f.radius+3*f.Grid.Cell, walls)
			if near && hit.Distance < f.radius-clearance/2 {
				continue
			}
			bits[i] = 1 << stay
			for way, next := range f.next[i] {
				if next >= 0 && (!near || f.passable(w, i, way)) {
					bits[i] |= 1 << way
				}
			}
		}
	})
	return bits, err
}

// Straighten leaves out the points of a route that lie within a tolerance of
// where the body would be at that time if it went straight past them.
func (f *Floor) Straighten(route []Point, tolerance float64) []Point {
	straight := func(part []Point) bool {
		a, b := part[0], part[len(part)-1]
		for i, p := range part[1 : len(part)-1] {
			off := p.At.Dist(a.At.Lerp(b.At, float64(p.Tick-a.Tick)/float64(b.Tick-a.Tick)))
			if waits := p.At == part[i+2].At; p.Stance != a.Stance || waits != (a.At == part[1].At) || off > math.Max(tolerance, 1e-9) {
				return false
			}
		}
		return a.At == b.At || f.clear(f.open, a.At, b.At)
	}
	kept := []Point{route[0]}
	for from := 0; from < len(route)-1; {
		to := from + 1
		for to+1 < len(route) && straight(route[from:to+2]) {
			to++
		}
		kept, from = append(kept, route[to]), to
	}
	return kept
}
