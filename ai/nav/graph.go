package nav

import (
	"math"
	"sync"
	"sync/atomic"

	"sightline/ai/nav/internal/outline"
	"sightline/internal/boxtree"
	"sightline/physics2d"
	"sightline/physics2d/geom"
)

// A graph is the part of the visibility graph that searches have needed so far,
// for one radius and one state of the walls. Everything in it is a function of
// those two alone, so it can be dropped at any time, and two searches that race
// to fill the same gap get the same values.
type graph struct {
	walls
	standOff float64      // of paths from walls: the radius and a hair more
	corners  atomic.Int32 // the number made, and so the next id
	links    atomic.Int64

	mu        sync.RWMutex
	obstacles map[physics2d.Part]obstacle
}

// A graph past these sizes, about 100 MB, starts afresh.
const (
	maxCorners = 400_000
	maxLinks   = 1_500_000
	maxRadii   = 32
)

func newGraph(w walls) *graph {
	return &graph{
		walls:     w,
		standOff:  outline.StandOff(w.radius),
		obstacles: map[physics2d.Part]obstacle{},
	}
}

// appendStretches adds the outlines of parts to buf, tracing any that are new. Of a long one, it adds only the
// stretches whose boxes are wanted.
func (g *graph) appendStretches(buf []*stretch, parts []physics2d.Part, wanted func(boxtree.Box) bool) []*stretch {
	g.mu.RLock()
	for _, part := range parts {
		o, ok := g.obstacles[part]
		if !ok {
			g.mu.RUnlock()
			o = g.admit(part, g.trace(part))
			g.mu.RLock()
		}
		buf = o.appendStretches(buf, 1, wanted)
	}
	g.mu.RUnlock()
	return buf
}

// admit keeps the first tracing of a part, so that each corner has one id.
func (g *graph) admit(part physics2d.Part, traced obstacle) obstacle {
	g.mu.Lock()
	defer g.mu.Unlock()
	if first, ok := g.obstacles[part]; ok {
		return first
	}
	g.obstacles[part] = traced
	return traced
}

// graphs holds the current graph for each radius in use.
type graphs struct {
	mu       sync.Mutex
	version  uint64
	byRadius map[float64]*graph
}

func (gs *graphs) get(w walls) *graph {
	version := w.world.WallsVersion()
	gs.mu.Lock()
	defer gs.mu.Unlock()
	if gs.byRadius == nil || gs.version != version || len(gs.byRadius) > maxRadii {
		gs.version, gs.byRadius = version, map[float64]*graph{}
	}
	g := gs.byRadius[w.radius]
	if g == nil || g.corners.Load() > maxCorners || g.links.Load() > maxLinks {
		g = newGraph(w)
		gs.byRadius[w.radius] = g
	}
	return g
}

// usable reports whether the points are near enough to the origin to compute with. NaN is not.
func usable(points ...geom.Vec) bool {
	for _, p := range points {
		if !(math.Abs(p.X) <= 1e9 && math.Abs(p.Y) <= 1e9) {
			return false
		}
	}
	return true
}
