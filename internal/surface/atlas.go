package surface

import (
	"slices"
	"sync"

	"sightline/internal/plain"
	"sightline/physics2d"
)

// Atlas keeps the maps of one world, and follows changes to its walls by itself. It is safe for concurrent use between
// changes.
type Atlas struct {
	world   *physics2d.World
	ignores func(physics2d.BodyID) bool

	lock    sync.Mutex
	version uint64 // of the walls, plus one
	walls   []wall
	digest  uint64
	maps    map[Body]*Map
}

// NewAtlas returns an atlas of a world. Ignores, which may be nil, names static bodies that are no walls, as doors are
// not to one who opens them. Make a new atlas when its answers change.
func NewAtlas(w *physics2d.World, ignores func(physics2d.BodyID) bool) *Atlas {
	return &Atlas{world: w, ignores: ignores}
}

// Map returns the map for a kind of body, whose speed must be above 0. The first call for a kind works the level out.
// Last, which may be nil, is a map that the caller was given before: it is returned at once if it still holds.
func (a *Atlas) Map(b *Body, last *Map) *Map {
	const kept = 256 // kinds
	version := a.world.WallsVersion() + 1
	if last != nil && last.atlas == a && last.version == version && last.Body == *b {
		return last
	}
	a.lock.Lock()
	defer a.lock.Unlock()
	if a.version != version {
		a.walls, a.digest = listWalls(a.world, a.ignores)
		a.version = version
	}
	old := a.maps[*b]
	if old != nil && old.version == version {
		return old
	}
	if a.maps == nil || len(a.maps) >= kept {
		a.maps = map[Body]*Map{}
	}
	digest := plain.Hash(a.digest, appendWords(nil, b.Box.Min.X, b.Box.Min.Y, b.Box.Max.X, b.Box.Max.Y,
		b.Gravity, b.MaxSlope, b.StepHeight, b.JumpHeight, b.Speed, b.ClimbSpeed))
	like := recent.find(b, digest)
	if old != nil && (like == nil || like.digest != digest) {
		like = old.Graph
	}
	m := newMap(like, a, b)
	if like == nil || like.digest != digest {
		m.Graph = &Graph{Body: *b, walls: a.walls, digest: digest}
		m.build(like)
	}
	recent.keep(m.Graph)
	a.maps[*b] = m
	return m
}

// recent is the graphs that were last asked for, in any world. It saves time, and changes no answer.
var recent shelf

type shelf struct {
	lock   sync.Mutex
	graphs []*Graph // the latest first
}

// find returns the graph with a digest, or else the latest of a body, or nil.
func (s *shelf) find(b *Body, digest uint64) (like *Graph) {
	s.lock.Lock()
	defer s.lock.Unlock()
	for _, g := range s.graphs {
		if g.Body == *b && (like == nil || g.digest == digest) {
			like = g
		}
	}
	return like
}

func (s *shelf) keep(g *Graph) {
	const mostGraphs, mostSpots = 32, 1_000_000
	s.lock.Lock()
	defer s.lock.Unlock()
	s.graphs = slices.Insert(slices.DeleteFunc(s.graphs, func(other *Graph) bool { return other == g }), 0, g)
	for i, spots := 0, 0; i < len(s.graphs); i++ {
		spots += len(s.graphs[i].Spots)
		if i == mostGraphs || i > 0 && spots > mostSpots {
			s.graphs = slices.Delete(s.graphs, i, len(s.graphs))
		}
	}
}
