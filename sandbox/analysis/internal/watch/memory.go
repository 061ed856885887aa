package watch

import (
	"math"
	"slices"

	"sightline/ai/sensor"
	"sightline/internal/plain"
	"sightline/physics2d"
	"sightline/physics2d/geom"
	"sightline/sandbox"
	"sightline/sandbox/analysis/internal/grid"
	"sightline/scenes"
)

// Memory keeps what sensors answered, so that a watcher who stands still, or
// comes round again, is not asked again. It serves surveys of one grid for one
// intruder. The zero value reuses an answer only where it must be the same.
type Memory struct {
	// Blur is how far apart, in metres, two views may be and still pass for one.
	Blur float64

	views  map[viewKey]*view
	bytes  int
	bodies []body

	scenery [64]uint64 // by layer: a digest of where things are
	hiding  uint64     // the same, for hiding places
}

// view is the cells that a watcher might reach from one pose, and its answers there.
type view struct {
	patch   grid.Patch
	starts  []int32   // by row: where column 0's answers would be
	answers []float32 // below 0 until asked for; nil if they are not kept
	fresh   bool      // the patch is still to be worked out
}

// viewKey is all that the answers of a built-in sensor depend on.
type viewKey struct {
	scene   *scenes.Scene
	config  *sensor.Config
	body    physics2d.BodyID
	pose    geom.Pose
	scenery uint64
	size    float64 // what the patch allows for: the tallest stance, or the loudest
}

type body struct {
	spec   *scenes.Object
	layers physics2d.Mask
}

// note takes in where a frame's objects are.
func (m *Memory) note(f sandbox.Frame) {
	const budget = 96 << 20
	if m.views == nil || m.bytes > budget {
		m.views, m.bytes = map[viewKey]*view{}, 0
	}
	m.bodies = slices.Grow(m.bodies[:0], len(f.Scene().Objects))[:len(f.Scene().Objects)]
	m.scenery, m.hiding = [64]uint64{}, 0
	for o := range f.Objects() {
		b := &m.bodies[o.Body-1]
		if b.spec != o.Spec {
			*b = body{spec: o.Spec}
			for _, part := range o.Spec.Parts {
				b.layers |= part.Layer.Mask()
			}
		}
		if !o.HasBody() {
			continue
		}
		digest := plain.Hash(uint64(o.Body), []uint64{math.Float64bits(o.At.X), math.Float64bits(o.At.Y), math.Float64bits(o.Facing)})
		for layer := 0; b.layers>>layer != 0; layer++ {
			m.scenery[layer] += digest * uint64(b.layers>>layer&1)
		}
		if o.Spec.Hides != nil {
			m.hiding += digest
		}
	}
	for i, light := range f.Lights() {
		m.hiding += m.digest(light.BlockedBy)
		if light.Follows != "" && light.On {
			m.hiding += plain.Hash(uint64(i), []uint64{math.Float64bits(light.At.X), math.Float64bits(light.At.Y), math.Float64bits(light.Facing)})
		}
	}
}

func (m *Memory) digest(layers physics2d.Mask) (sum uint64) {
	for layer := 0; layers>>layer != 0; layer++ {
		sum += m.scenery[layer] * uint64(layers>>layer&1)
	}
	return sum
}

// recall gives a watcher its view, which is fresh unless it has been had before.
func (m *Memory) recall(f sandbox.Frame, w *Watcher, size float64) (kept bool) {
	obstacles, steady := w.Config.Obstacles()
	if !steady {
		w.view = &view{fresh: true}
		return false
	}
	key := viewKey{f.Scene(), w.Config, w.Agent.Body, w.Agent.Pose, m.digest(obstacles) + m.hiding, size}
	if w.Config.Listens() {
		// Sound minds neither light nor hiding places, nor which way a body that is no obstacle faces.
		key.scenery -= m.hiding
		if m.bodies[w.Agent.Body-1].layers&obstacles == 0 {
			key.pose.Facing = 0
		}
	}
	if blur := m.Blur; blur > 0 {
		near := func(x, step float64) float64 { return math.Floor(x / step) }
		key.pose.Facing = near(key.pose.Facing, blur/max(w.Config.Reach, 1)*180/math.Pi)
		if w.Config.Listens() {
			key.pose.Facing, blur = 0, 2*blur
		}
		key.pose.At = geom.V(near(key.pose.At.X, blur), near(key.pose.At.Y, blur))
	}
	w.view = m.views[key]
	if w.view == nil {
		w.view = &view{fresh: true}
		m.views[key] = w.view
	}
	return true
}

// furnish makes room for so many answers in each cell of the patch.
func (v *view) furnish(g grid.Grid, slots int) {
	v.starts = make([]int32, g.Rows)
	cells := 0
	for row := range g.Rows {
		from, to := v.patch.Row(row)
		v.starts[row], cells = int32(cells-from), cells+to-from
	}
	v.answers = slices.Repeat([]float32{-1}, cells*slots)
}
