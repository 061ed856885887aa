package nav

import (
	"math"

	"sightline/ai/nav/internal/region"
	"sightline/physics2d"
	"sightline/physics2d/geom"
)

// Map finds paths for round bodies among a world's static solid colliders. It
// follows changes to them by itself, and is safe for concurrent use between
// changes. A radius that is not positive stands for a point.
type Map struct {
	world   *physics2d.World
	graphs  graphs        // for short paths
	regions *region.Walls // for long ones; nil if there are blockers

	passable func(physics2d.BodyID) bool // walls that are none, such as doors; nil for no such
	blockers []blocker                   // bodies that count as walls too
}

// regionDetail makes regions of about a hundred vertices. Larger ones are quicker to search and slower to build.
const regionDetail = 360

// NewMap returns a map of w. It does no work until a straight line is blocked.
func NewMap(w *physics2d.World) *Map {
	return &Map{world: w, regions: region.NewWalls(w, nil, regionDetail)}
}

// Through returns a map on which some static bodies are no walls, as doors are not to one who opens them. Make a new
// one when the function's answers change.
func (m *Map) Through(passable func(physics2d.BodyID) bool) *Map {
	return &Map{world: m.world, regions: region.NewWalls(m.world, passable, regionDetail), passable: passable}
}

// Prepare builds now, on so many goroutines, what long paths for a radius will need on a large level. Otherwise
// each part is built by the first search that comes to it. It changes no answer. Call it again after walls change:
// that costs little, unless most of them have.
func (m *Map) Prepare(radius float64, workers int) {
	m.regions.Atlas(m.walls(radius).radius).Build(workers)
}

func (m *Map) walls(radius float64) walls {
	if !(radius > 0) {
		radius = 0
	}
	filter := physics2d.Filter{WallsOnly: true, MoversOnly: len(m.blockers) > 0}
	w := walls{world: m.world, filter: filter, radius: min(radius, 1e9)}
	if m.passable != nil || len(m.blockers) > 0 {
		w.exceptions = m
	}
	return w
}

// Clear reports whether a body can go straight from one point to the other without touching a wall.
func (m *Map) Clear(from, to geom.Vec, radius float64) bool {
	return usable(from, to) && m.walls(radius).clear(from, to)
}

// NearestFree returns p if a body fits there, and otherwise the nearest point
// where one does, preferring p's own side of a wall. It gives up, with false, on
// a point buried among thousands of colliders.
func (m *Map) NearestFree(p geom.Vec, radius float64) (geom.Vec, bool) {
	return m.nearestFree(m.walls(radius), p, true)
}

func (m *Map) nearestFree(w walls, p geom.Vec, mayCross bool) (geom.Vec, bool) {
	switch {
	case !usable(p):
		return p, false
	case w.free(p):
		return p, true
	}
	return m.graphs.get(w).nearestFree(p, mayCross)
}

// AppendPath appends the corners of a path after from, ending at to. An end that
// is in a wall or too near one is first moved to the nearest free point, which
// then begins or ends the path. If there is no path it returns buf and false.
func (m *Map) AppendPath(buf []geom.Vec, from, to geom.Vec, radius float64) ([]geom.Vec, bool) {
	return m.AppendPathWithin(buf, from, to, radius, math.Inf(1))
}

// AppendPathWithin is [Map.AppendPath] for a caller with no use for a long way
// round. It does not look for one that is longer than maxLength between the two
// free ends, so its cost has a bound however the walls lie.
func (m *Map) AppendPathWithin(buf []geom.Vec, from, to geom.Vec, radius, maxLength float64) ([]geom.Vec, bool) {
	path, ok, _ := m.appendPath(buf, route{from, to, maxLength}, radius)
	return path, ok
}

// Reach returns where the path of [Map.AppendPath] would end, and whether there is one. It does not find the path,
// so it costs little however long that is.
func (m *Map) Reach(from, to geom.Vec, radius float64) (end geom.Vec, found bool) {
	j := newJob(m, route{from, to, math.Inf(1)}, radius)
	defer j.release()
	for j.place(); j.stage == looking; {
		j.look()
	}
	if len(j.path) > 0 || j.stage == joining && m.regions.Atlas(j.walls.radius).Joined(j.ends.from, j.ends.to) {
		return j.ends.to, true
	}
	return from, false
}

// appendPath runs a job to its end, and also returns its work.
func (m *Map) appendPath(buf []geom.Vec, r route, radius float64) (path []geom.Vec, ok bool, work int) {
	far := farSearch{toward: geom.Around(r.from, 0)}
	j := newJob(m, r, radius)
	j.run(&far, math.MaxInt)
	path, ok, work = append(buf, j.path...), len(j.path) > 0, j.work+far.work
	j.release()
	far.release()
	return path, ok, work
}
