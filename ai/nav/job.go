package nav

import (
	"sync"

	"sightline/ai/nav/internal/region"
	"sightline/physics2d/geom"
)

// A job finds one path, a step at a time. Its state follows from its route, the walls as they are and its count of
// work, so it can be thrown away and run again to the same count. A unit of work is about a tenth of a microsecond.
type job struct {
	m      *Map
	walls  walls
	asked  route
	stage  stage
	work   int
	path   []geom.Vec // empty unless it is done, and has found one
	ends   route      // moved to where the body fits
	exact  search
	trip   region.Trip
	length float64 // of the trip's path
	probed bool    // it knows that the start is not shut in
}

type stage uint8

const (
	placing   stage = iota // the ends
	looking                // for a short path, among the corners themselves
	joining                // the start to its region
	waiting                // for the search over regions to come to the start
	pulling                // that path taut
	polishing              // it looks among the corners for one that is shorter
	done
)

const (
	nearLength = 32 // metres between the ends, beyond which a job goes straight to the regions

	// Amounts of work.
	exactStep   = 200
	nearWork    = 5_000  // on looking
	polishWork  = 50_000 // on polishing, or on looking where there are no regions
	probeAfter  = 20_000 // of the search over regions, before the start is tested for being shut in
	freeingWork = 200    // of moving an end out of a wall
)

var jobs = sync.Pool{New: func() any { return new(job) }}

func newJob(m *Map, r route, radius float64) *job {
	j := jobs.Get().(*job)
	j.m, j.walls, j.asked = m, m.walls(radius), r
	j.stage, j.work, j.path, j.probed = placing, 0, j.path[:0], false
	return j
}

func (j *job) release() { jobs.Put(j) }

// run goes on until the job is done, or it and the search have done so much more work between them.
func (j *job) run(far *farSearch, allowance int) {
	for before := j.work + far.work; j.stage != done && j.work+far.work-before < allowance; {
		if !j.step(far) {
			far.step()
		}
	}
}

// replay brings a new job to where one was after so much work.
func (j *job) replay(far *farSearch, work int) {
	for moved := true; moved && j.stage != done && j.work < work; {
		moved = j.step(far)
	}
}

// step does some work, unless the search must go on first.
func (j *job) step(far *farSearch) (moved bool) {
	switch j.stage {
	case placing:
		j.place()
	case looking:
		j.look()
	case joining:
		j.work += j.trip.Start(far.ready(j), j.ends.from)
		j.stage = waiting
	case waiting:
		return j.wait(far.ready(j))
	case pulling:
		j.pull(far.ready(j))
	default:
		if ended := j.stepExact(); ended && j.exact.found != none {
			j.finish(j.exact.appendCorners(j.begin(), true))
		} else if ended || j.exact.work > polishWork {
			j.finishTrip()
		}
	}
	return true
}

func (j *job) place() {
	j.work, j.stage = j.work+10, done
	from, ok := j.m.nearestFree(j.walls, j.asked.from, false)
	if from != j.asked.from || !ok {
		j.work += freeingWork
	}
	if !ok {
		return
	}
	to, ok := j.m.nearestFree(j.walls, j.asked.to, true)
	if !ok {
		j.work += buriedWork
		return
	}
	if to != j.asked.to {
		j.work += freeingWork
	}
	j.ends = route{from, to, j.asked.maxLength}
	switch gap := from.Dist(to); {
	case !(gap <= j.ends.maxLength):
	case j.walls.clear(from, to):
		j.finish(j.begin())
	case gap <= nearLength || j.m.regions == nil && gap <= 2*nearLength:
		// Little of a long way is spent on the rounding of corners, so its search may settle for a near-equal one.
		greed := 1.0
		if radius := j.walls.radius; gap > 25*radius && radius > 0 {
			greed = 1.015
		}
		j.exact.start(j.m.graphs.get(j.walls), j.ends, greed)
		j.stage = looking
	case j.m.regions != nil:
		j.stage = joining
	}
}

func (j *job) stepExact() (ended bool) {
	before := j.exact.work
	ended = j.exact.run(before + exactStep)
	j.work += 1 + j.exact.work - before
	return ended
}

func (j *job) look() {
	switch ended := j.stepExact(); {
	case ended && j.exact.found != none:
		j.finish(j.exact.appendCorners(j.begin(), true))
	case ended, j.exact.work > polishWork:
		j.stage = done
	case j.exact.work > nearWork && j.m.regions != nil:
		j.stage = joining
	}
}

func (j *job) wait(s *region.Search) (moved bool) {
	outcome := j.trip.Ask(s, j.ends.maxLength)
	if outcome == region.Pending && s.Work > probeAfter && !j.probed {
		// This counts for nothing, as a job that is run again may not need to do it.
		j.probed = !j.trip.ShutIn(s)
		if !j.probed {
			outcome = region.NoWay
		}
	}
	switch outcome {
	case region.Pending:
		return false
	case region.Found:
		j.stage = pulling
	default:
		j.stage = done
	}
	j.work++
	return true
}

func (j *job) pull(s *region.Search) {
	whole, work := j.trip.Step(s)
	j.work += work
	if !whole {
		return
	}
	// On a short path, the spacing of gates may have chosen the wrong side of a wall.
	const tolerance = 1.02
	length, doubt := j.trip.Doubt()
	j.length = length
	better := route{j.ends.from, j.ends.to, min(length/tolerance, j.ends.maxLength)}
	if length-doubt > better.maxLength || better.from.Dist(better.to) > better.maxLength {
		j.finishTrip()
		return
	}
	j.exact.start(j.m.graphs.get(j.walls), better, 1)
	j.stage = polishing
}

func (j *job) finishTrip() {
	j.stage = done
	if j.length <= j.ends.maxLength {
		j.finish(j.trip.AppendBends(j.begin()))
	}
}

// begin returns the path as far as its first bend. That is the start, if it had to be moved.
func (j *job) begin() []geom.Vec {
	if j.ends.from != j.asked.from && j.ends.from != j.ends.to {
		return append(j.path, j.ends.from)
	}
	return j.path
}

func (j *job) finish(bends []geom.Vec) { j.path, j.stage = append(bends, j.ends.to), done }

// A farSearch is the search over regions that the jobs with one goal share.
type farSearch struct {
	toward geom.Rect // holds their starts
	work   int       // how far it has gone. The search itself is brought to this count when it is needed.

	search  *region.Search
	atlas   *region.Atlas
	version uint64 // of the walls, when the search was last known to be right
}

var searches = sync.Pool{New: func() any { return new(region.Search) }}

// ready returns the search as it is after its work on the walls as they are.
func (f *farSearch) ready(j *job) *region.Search {
	right := f.search != nil && f.search.Work == f.work
	if version := j.walls.world.WallsVersion(); f.search == nil || version != f.version {
		f.atlas, f.version = j.m.regions.Atlas(j.walls.radius), version
		right = right && f.search.Holds(f.atlas, j.ends.to, f.toward)
	}
	if right {
		return f.search
	}
	if f.search == nil {
		f.search = searches.Get().(*region.Search)
	}
	f.search.Start(f.atlas, j.ends.to, f.toward)
	for f.search.Work < f.work && !f.search.Ended() {
		f.search.Step()
	}
	f.work = f.search.Work
	return f.search
}

// step goes on with a search that is ready.
func (f *farSearch) step() {
	f.search.Step()
	f.work = f.search.Work
}

func (f *farSearch) release() {
	if f.search != nil {
		searches.Put(f.search)
		f.search = nil
	}
}
