package region

import (
	"math"
	"slices"
	"sync"

	"sightline/physics2d/geom"
)

// islands numbers the parts of an atlas between which there is no way, as far as they have been asked about since
// the walls last changed. It only saves work.
type islands struct {
	mu       sync.Mutex
	searched int                // the work of the searches that were made in its place
	ofGate   []int32            // by id; 0 if it is not known
	ofPoint  map[geom.Vec]int32 // 0 for one that has no way out of its region
	count    int32

	search Search
	trip   Trip
	end    end
}

func (i *islands) forget() {
	clear(i.ofGate)
	clear(i.ofPoint)
	i.searched, i.count = 0, 0
}

// Joined reports whether a search would find a way between two free points. Once a few have been asked about, it
// costs the same however far apart they are.
func (a *Atlas) Joined(from, to geom.Vec) bool {
	const worthNumbering = 20_000 // work
	i := &a.islands
	i.mu.Lock()
	defer i.mu.Unlock()
	if i.searched < worthNumbering {
		return i.seek(a, from, to)
	}
	if island := i.at(a, from); island != 0 && island == i.at(a, to) {
		return true
	}
	// All that is left is a way that passes no gate.
	return a.leafAt(from) == a.leafAt(to) && i.begin(a, from, to) != noWay
}

// begin starts a search, and returns the length of the way that stays in one region.
func (i *islands) begin(a *Atlas, from, to geom.Vec) float32 {
	i.search.Start(a, to, geom.Around(from, 0))
	i.trip.Start(&i.search, from)
	return i.trip.straight
}

func (i *islands) seek(a *Atlas, from, to geom.Vec) bool {
	i.begin(a, from, to)
	outcome := i.trip.Ask(&i.search, math.Inf(1))
	for ; outcome == Pending; outcome = i.trip.Ask(&i.search, math.Inf(1)) {
		i.search.Step()
	}
	i.searched += i.search.Work
	return outcome == Found
}

// at returns the island of a free point.
func (i *islands) at(a *Atlas, p geom.Vec) int32 {
	const mostPoints = 4096
	island, known := i.ofPoint[p]
	if known {
		return island
	}
	i.end.join(a, p)
	if gate := slices.IndexFunc(i.end.lengths, func(length float32) bool { return length != noWay }); gate >= 0 {
		r := i.end.region
		if i.cover(r); i.ofGate[r.ids[gate]] == 0 {
			i.flood(a, r, i.end.lengths)
		}
		island = i.ofGate[r.ids[gate]]
	}
	if i.ofPoint == nil || len(i.ofPoint) >= mostPoints {
		i.ofPoint = map[geom.Vec]int32{}
	}
	i.ofPoint[p] = island
	return island
}

// cover makes room for a region's gates.
func (i *islands) cover(r *region) {
	if more := int(r.idsEnd) - len(i.ofGate); more > 0 {
		i.ofGate = append(i.ofGate, make([]int32, more)...)
	}
}

// flood gives a new number to each gate that can be reached from a place, which has these lengths to its region's gates.
func (i *islands) flood(a *Atlas, r *region, lengths []float32) {
	type place struct {
		region  *region
		lengths []float32
	}
	i.count++
	for places := []place{{r, lengths}}; len(places) > 0; {
		p := places[len(places)-1]
		places = places[:len(places)-1]
		i.cover(p.region)
		for gate, id := range p.region.ids {
			if p.lengths[gate] != noWay && i.ofGate[id] == 0 {
				i.ofGate[id] = i.count
				other := a.regionOf(p.region.beyond[gate])
				n := len(other.ids)
				places = append(places, place{other, other.lengths[slices.Index(other.ids, id)*n:][:n]})
			}
		}
	}
}
