// Package terrain is where an intruder can be in a side view, and how it can move there, as a run goes on without it.
//
// It joins the graphs of package surface for each stance, and for each way that the run's doors stand. To those it adds
// what no guard can know: that a crate will stay put, and where a moving platform will be.
package terrain

import (
	"context"
	"math"
	"slices"

	"sightline/ai"
	"sightline/ai/stealth"
	"sightline/internal/plain"
	"sightline/internal/surface"
	"sightline/physics2d"
	"sightline/physics2d/geom"
	"sightline/sandbox"
	"sightline/scenes"
)

// Place is somewhere that the intruder can stay, in some stance at some time.
type Place struct {
	At     geom.Vec // from its lift's position, if it has one
	Ladder bool
	Lift   physics2d.BodyID // the moving platform that it is on, or 0
}

// Terrain is the places of one level. It is for one goroutine at a time.
type Terrain struct {
	Places []Place
	Bodies [stances]surface.Body

	layouts []*layout
	changes []change
	lifts   []*lift
	byKey   map[placeKey]int32
}

const (
	stances    = 3
	maxLayouts = 32 // any more are taken for the last
)

// layout is the walls as they are for a part of the run.
type layout struct {
	digest uint64
	world  *physics2d.World
	layers [stances]*layer // nil for a stance with no speed
}

// change is the tick from which a layout holds.
type change struct {
	tick   int
	layout *layout
}

// layer is the graph of one stance in one layout.
type layer struct {
	*surface.Map
	places []int32         // by spot
	spots  map[int32]int32 // by place
	moves  [][]Move        // by spot; nil until asked for
}

type placeKey struct {
	x, y   int64 // millimetres
	ladder bool
}

// Survey plays a run up to a tick, and returns the intruder's terrain over that time. The intruder must not be in the run.
func Survey(ctx context.Context, run *sandbox.World, intruder *scenes.Object, last int) (*Terrain, error) {
	t, f := &Terrain{byKey: map[placeKey]int32{}}, run.Frame()
	settings := intruder.Tuning()
	settings.Side = true // a stand-in is in no scene
	for stance := range stealth.Stance(stances) {
		figure, speed := settings.Figure(stance, f.Scene().Gravity), intruder.FullSpeed(stance)
		t.Bodies[stance] = surface.BodyOf(&figure, speed, speed*intruder.ClimbPace)
	}
	for o := range f.Actors() {
		if kind := f.Physics().Kind(o.Body); o.InWorld() && kind != physics2d.Static && o.Spec.Solid && !o.Spec.IsCharacter() && len(o.Spec.Parts) > 0 {
			t.lifts = append(t.lifts, &lift{body: o.Body, colliders: f.Physics().Colliders(o.Body), first: f.Tick()})
		}
	}
	for version := ^uint64(0); ctx.Err() == nil; run.Step() {
		if f.Physics().WallsVersion() != version {
			version = f.Physics().WallsVersion()
			t.changes = append(t.changes, change{f.Tick(), t.layoutOf(f, intruder)})
		}
		for _, l := range t.lifts {
			l.note(f.Physics())
		}
		if f.Tick() >= last {
			break
		}
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	t.settleLifts()
	for _, l := range t.layouts {
		if err := t.chart(l); err != nil {
			return nil, err
		}
	}
	for _, l := range t.lifts {
		t.addDeck(l)
	}
	return t, nil
}

// Opens reports whether an intruder opens an object on reaching it.
func Opens(intruder *scenes.Object, f sandbox.Frame, o sandbox.Object) bool {
	size := f.Physics().Bounds(o.Body).Size()
	return intruder.OpensDoors && o.Spec.Door != nil && !o.Spec.Door.Locked && o.InWorld() && size.Y >= size.X
}

// layoutOf returns the layout of a frame's walls, with a world of its own.
func (t *Terrain) layoutOf(f sandbox.Frame, intruder *scenes.Object) *layout {
	var digest uint64
	var bodies []physics2d.BodyID
	for part, bounds := range f.Physics().StaticTerrain() {
		if o, _ := f.Object(part.Body); !Opens(intruder, f, o) {
			digest = plain.Hash(digest, []uint64{
				uint64(part.Body),
				math.Float64bits(bounds.Min.X),
				math.Float64bits(bounds.Min.Y),
				math.Float64bits(bounds.Max.X),
				math.Float64bits(bounds.Max.Y),
			})
			bodies = append(bodies, part.Body)
		}
	}
	for i, l := range t.layouts {
		if l.digest == digest || i == maxLayouts-1 {
			return l
		}
	}
	l, from := &layout{digest: digest, world: physics2d.NewWorld()}, f.Physics()
	for _, id := range slices.Compact(bodies) {
		l.world.Put(id, physics2d.Body{Motion: from.Motion(id), Solid: from.Solid(id), Colliders: from.Colliders(id)})
	}
	t.layouts = append(t.layouts, l)
	return l
}

// chart works out a layout's graphs, and adds their spots to the places.
func (t *Terrain) chart(l *layout) error {
	atlas := surface.NewAtlas(l.world, nil)
	for stance := range t.Bodies {
		if !(t.Bodies[stance].Speed > 0) {
			continue
		}
		m := atlas.Map(&t.Bodies[stance], nil)
		if m.Err != nil {
			return m.Err
		}
		y := &layer{Map: m, spots: make(map[int32]int32, len(m.Spots)), moves: make([][]Move, len(m.Spots))}
		for spot, s := range m.Spots {
			key := placeKey{int64(math.Round(s.At.X * 1000)), int64(math.Round(s.At.Y*1000 + 0.123)), s.Ladder}
			place, known := t.byKey[key]
			if !known {
				place = int32(len(t.Places))
				t.byKey[key], t.Places = place, append(t.Places, Place{At: s.At, Ladder: s.Ladder})
			}
			y.places, y.spots[place] = append(y.places, place), int32(spot)
		}
		l.layers[stance] = y
	}
	return nil
}

func (t *Terrain) layoutAt(tick int) *layout {
	i := len(t.changes) - 1
	for i > 0 && t.changes[i].tick > tick {
		i--
	}
	return t.changes[i].layout
}

// At returns where a place is on a tick.
func (t *Terrain) At(place int32, tick int) geom.Vec {
	p := &t.Places[place]
	if p.Lift == 0 {
		return p.At
	}
	return t.liftOf(p.Lift).pose(tick).At.Add(p.At)
}

// Under returns the place that stands for a point in some stances, as the walls are at any time: see [surface.Map.Under].
// It is never on a lift.
func (t *Terrain) Under(p geom.Vec, stances []stealth.Stance) (place int32, found bool) {
	for _, l := range t.layouts {
		for _, stance := range stances {
			y := l.layers[stance]
			if y == nil {
				continue
			}
			under, _, ok := y.Under(p)
			if ok && (!found || y.Spots[under.Spot].At.Dist(p) < t.Places[place].At.Dist(p)-surface.Pitch) {
				place, found = y.places[under.Spot], true
			}
		}
	}
	return place, found
}

// Holds reports whether the intruder can be at a place on a tick, in a stance.
func (t *Terrain) Holds(place int32, tick int, stance stealth.Stance) bool {
	l := t.layoutAt(tick)
	y := l.layers[stance]
	if y == nil {
		return false
	}
	if p := &t.Places[place]; p.Lift != 0 {
		figure := y.Body.Figure()
		return t.liftOf(p.Lift).present(tick) && l.world.Fits(&figure, t.At(place, tick))
	}
	_, found := y.spots[place]
	return found
}

// Move is a way from one place to another.
type Move struct {
	To    int32
	Ticks int
	Kind  surface.Move
	Leg   *surface.Leg // nil along a surface, and to or from a lift
	Hop   bool         // it is to or from a lift, by [Chase]
	Track []geom.Vec   // where the intruder is after each tick of a leg or a hop
}

// Moves returns the ways to leave a place on a tick, apart from hops. Along a surface they are the next spot, and the
// farthest that is within so many ticks, which must be the same in each call.
func (t *Terrain) Moves(place int32, tick int, stance stealth.Stance, stride int) []Move {
	if !t.Holds(place, tick, stance) {
		return nil
	}
	y := t.layoutAt(tick).layers[stance]
	if p := &t.Places[place]; p.Lift != 0 {
		return t.alongDeck(place, &y.Body)
	}
	spot := y.spots[place]
	if y.moves[spot] != nil {
		return y.moves[spot]
	}
	links := y.Out(spot)
	for i := range links {
		l := &links[i]
		if !l.Along {
			track := y.AppendTrack(nil, l)
			ticks := len(track) + y.ticksTo(track[len(track)-1], l.To)
			y.moves[spot] = append(y.moves[spot], Move{To: y.places[l.To], Ticks: ticks, Kind: l.Move, Leg: new(y.Leg(l)), Track: track})
			continue
		}
		from, last := y.Spots[spot].At, l.To
		y.moves[spot] = append(y.moves[spot], Move{To: y.places[last], Ticks: y.ticksTo(from, last), Kind: l.Move})
		for {
			onward := func(next surface.Link) bool {
				return next.Along && y.Spots[next.To].At.DistSq(from) > y.Spots[last].At.DistSq(from) && y.ticksTo(from, next.To) <= stride
			}
			next := slices.IndexFunc(y.Out(last), onward)
			if next < 0 {
				break
			}
			last = y.Out(last)[next].To
		}
		if last != l.To {
			y.moves[spot] = append(y.moves[spot], Move{To: y.places[last], Ticks: y.ticksTo(from, last), Kind: l.Move})
		}
	}
	return y.moves[spot]
}

// ticksTo returns how long it takes along a surface to a spot.
func (y *layer) ticksTo(from geom.Vec, spot int32) int {
	to := &y.Spots[spot]
	ticks := ticksFor(to.At.X-from.X, y.Body.Speed)
	if to.Ladder {
		ticks += ticksFor(to.At.Y-from.Y, y.Body.ClimbSpeed)
	}
	return ticks
}

func ticksFor(metres, speed float64) int {
	return int(min(math.Ceil(max(math.Abs(metres)-1e-4, 0)/speed*ai.TickRate), 1e8))
}

// Reachable reports, by place, whether the intruder has a way there from any of some others, if it may wait for as long as
// it likes and go back in time.
func (t *Terrain) Reachable(starts []int32, stances []stealth.Stance) []bool {
	const hopEvery = ai.TickRate / 4
	reached := make([]bool, len(t.Places))
	var queue []int32
	reach := func(place int32) {
		if !reached[place] {
			reached[place], queue = true, append(queue, place)
		}
	}
	for _, place := range starts {
		reach(place)
	}
	for len(queue) > 0 {
		for ; len(queue) > 0; queue = queue[1:] {
			t.neighbours(queue[0], stances, reach)
		}
		for tick := 0; len(t.lifts) > 0 && tick < t.lifts[0].first+len(t.lifts[0].poses) && len(queue) == 0; tick += hopEvery {
			for _, stance := range stances {
				t.Hops(tick, stance, func(from, to int32) bool { return reached[from] && !reached[to] }, func(_ int32, m *Move) { reach(m.To) })
			}
		}
	}
	return reached
}

func (t *Terrain) neighbours(place int32, stances []stealth.Stance, visit func(int32)) {
	if lift := t.Places[place].Lift; lift != 0 {
		for _, other := range t.liftOf(lift).deck {
			visit(other)
		}
		return
	}
	for _, l := range t.layouts {
		for _, stance := range stances {
			if y := l.layers[stance]; y != nil {
				if spot, found := y.spots[place]; found {
					for _, link := range y.Out(spot) {
						visit(y.places[link.To])
					}
				}
			}
		}
	}
}

// Map returns the graph of a stance among the walls of the first tick, or nil.
func (t *Terrain) Map(stance stealth.Stance) *surface.Map {
	if y := t.layouts[0].layers[stance]; y != nil {
		return y.Map
	}
	return nil
}

// Spots calls visit with each spot of a stance, among the walls of any time, and its place.
func (t *Terrain) Spots(stance stealth.Stance, visit func(m *surface.Map, spot, place int32)) {
	for _, l := range t.layouts {
		for spot := 0; l.layers[stance] != nil && spot < len(l.layers[stance].places); spot++ {
			visit(l.layers[stance].Map, int32(spot), l.layers[stance].places[spot])
		}
	}
}
