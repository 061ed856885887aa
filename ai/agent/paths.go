package agent

import (
	"cmp"
	"slices"

	"sightline/ai/nav"
	"sightline/physics2d"
	"sightline/physics2d/geom"
)

// FindPaths spends the tick's work on the paths that [Squad.Steer] has found a need for, and sets the Wish of each
// agent that asked. Its first call also prepares for long paths on a large level, so a host makes one on loading.
func (s *Squad) FindPaths() {
	s.preparePaths()
	s.serveQueue()
}

func (s *Squad) serveQueue() {
	s.queue.Serve(s.Now, func(body physics2d.BodyID, wanted geom.Vec, was nav.Status) {
		a := s.Agent(body)
		a.followWalker(wanted, was)
		a.finishWish()
	})
}

// A bodySize is what some walkers' paths have in common.
type bodySize struct {
	paths  *nav.Map
	radius float64
}

// preparePaths keeps the maps ready for the commonest sizes of walker.
func (s *Squad) preparePaths() {
	r, version := &s.roster, s.walls.WallsVersion()+1
	if r.prepared == version {
		return
	}
	if r.prepared == 0 {
		r.sizes = s.commonSizes()
	}
	r.prepared = version
	for _, size := range r.sizes {
		size.paths.Prepare(size.radius, s.Workers())
	}
}

func (s *Squad) commonSizes() (sizes []bodySize) {
	const most = 4
	counts := map[bodySize]int{}
	for _, a := range s.roster.minds {
		if !s.walks(a) || a.Falls() {
			continue
		}
		size := bodySize{s.pathsOf(a), a.radius}
		if !a.box.IsZero() {
			size.radius = min(a.box.X, a.box.Y)
		}
		counts[size]++
		if counts[size] == 1 {
			sizes = append(sizes, size)
		}
	}
	slices.SortStableFunc(sizes, func(a, b bodySize) int { return cmp.Compare(counts[b], counts[a]) })
	return sizes[:min(len(sizes), most)]
}
