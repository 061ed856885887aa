package region

import (
	"cmp"
	"slices"
	"sync"

	"sightline/ai/nav/internal/outline"
	"sightline/physics2d"
	"sightline/physics2d/geom"
)

// Walls is an index of a world's walls, and their atlases. It is safe for concurrent use between changes to the world.
type Walls struct {
	world    *physics2d.World
	passable func(physics2d.BodyID) bool
	detail   int

	mu      sync.Mutex
	version uint64
	root    *bucket // nil until an atlas is asked for
	bodies  map[physics2d.BodyID][]piece
	atlases map[float64]*Atlas
}

// NewWalls returns the index of a world's static solid bodies, less those that are passable, which may be nil.
// A region has at most detail vertices in it and within a quarter of its width of it. Counting those outside keeps it
// within eight times the width of its neighbours. NewWalls does no work yet.
func NewWalls(w *physics2d.World, passable func(physics2d.BodyID) bool, detail int) *Walls {
	return &Walls{world: w, passable: passable, detail: detail}
}

// A piece is a few consecutive sides of one collider.
type piece struct {
	loop        []geom.Vec // the whole outline
	first, last int32      // side i runs from loop[i] to loop[i+1]; last is not one of the piece's
	part        physics2d.Part
	thickness   float64
	bounds      geom.Rect
}

const (
	pieceSides = 8
	maxAtlases = 32
	// worldHalf is half the side of the square that holds every place that a path may go.
	worldHalf = 1 << 31
)

// Atlas returns the regions for a body's radius, as the walls are now.
func (w *Walls) Atlas(radius float64) *Atlas {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.follow()
	if w.root == nil {
		w.read()
	}
	a := w.atlases[radius]
	if a == nil {
		if len(w.atlases) >= maxAtlases {
			clear(w.atlases)
		}
		a = newAtlas(w.root, radius, w.detail)
		w.atlases[radius] = a
	}
	return a
}

func (w *Walls) read() {
	w.version, w.root = w.world.WallsVersion(), newBucket(geom.Vec{}, worldHalf)
	w.bodies, w.atlases = map[physics2d.BodyID][]piece{}, map[float64]*Atlas{}
	parts := w.world.AppendInRect(nil, w.world.Extent().Grow(1), physics2d.Filter{WallsOnly: true})
	for i, part := range parts {
		if i == 0 || part.Body != parts[i-1].Body {
			w.add(part.Body, w.trace(part.Body))
		}
	}
}

func (w *Walls) follow() {
	if w.root == nil || w.version == w.world.WallsVersion() {
		return
	}
	changed, known := w.world.AppendChangedWalls(nil, w.version)
	w.version = w.world.WallsVersion()
	if !known {
		w.root, w.bodies, w.atlases = nil, nil, nil
		return
	}
	slices.Sort(changed)
	var areas []geom.Rect
	for _, body := range slices.Compact(changed) {
		was, is := w.bodies[body], w.trace(body)
		if slices.EqualFunc(was, is, samePiece) {
			continue
		}
		for i := range was {
			w.root.remove(&was[i])
		}
		w.add(body, is)
		areas = appendBounds(appendBounds(areas, was), is)
	}
	for _, a := range w.atlases {
		a.mend(areas)
	}
}

func samePiece(p, q piece) bool {
	return p.part == q.part && p.thickness == q.thickness && slices.Equal(p.loop[p.first:p.last+1], q.loop[q.first:q.last+1])
}

func appendBounds(areas []geom.Rect, pieces []piece) []geom.Rect {
	if len(pieces) == 0 {
		return areas
	}
	bounds := pieces[0].bounds
	for i := range pieces {
		bounds = bounds.Union(pieces[i].bounds)
	}
	return append(areas, bounds)
}

func (w *Walls) add(body physics2d.BodyID, pieces []piece) {
	if len(pieces) == 0 {
		delete(w.bodies, body)
		return
	}
	w.bodies[body] = pieces
	for i := range pieces {
		w.root.insert(&pieces[i])
	}
}

// trace returns a body's pieces, or none if it is no wall.
func (w *Walls) trace(body physics2d.BodyID) (pieces []piece) {
	if !w.world.Solid(body) || w.world.Kind(body) != physics2d.Static || w.passable != nil && w.passable(body) {
		return nil
	}
	pose := w.world.Motion(body).Pose
	for index, c := range w.world.Colliders(body) {
		if c.Shape.Kind == geom.None {
			continue
		}
		loop, thickness := outline.Loop(c, pose)
		for first := 0; first < len(loop)-1; first += pieceSides {
			last := min(first+pieceSides, len(loop)-1)
			bounds := geom.Around(loop[first], 0)
			for _, p := range loop[first+1 : last+1] {
				bounds = bounds.Include(p)
			}
			pieces = append(pieces, piece{loop, int32(first), int32(last), physics2d.Part{Body: body, Index: int32(index)}, thickness, bounds.Grow(thickness)})
		}
	}
	return pieces
}

// A bucket is a node of a loose quadtree of pieces. Its shape depends on history, so no answer may.
type bucket struct {
	centre geom.Vec
	half   float64
	bounds geom.Rect // of all that has ever been in it or under it
	pieces []*piece
	kids   *[4]bucket
}

func newBucket(centre geom.Vec, half float64) *bucket {
	return &bucket{centre: centre, half: half, bounds: geom.Rect{Min: geom.V(2*worldHalf, 2*worldHalf), Max: geom.V(-2*worldHalf, -2*worldHalf)}}
}

// quadrant numbers the quarter about a centre that a point is in.
func quadrant(centre, p geom.Vec) (i int) {
	if p.X >= centre.X {
		i = 1
	}
	if p.Y >= centre.Y {
		i += 2
	}
	return i
}

// quarter returns the centre of one quadrant of a square.
func quarter(centre geom.Vec, half float64, i int) geom.Vec {
	return centre.AddScaled(geom.V(float64(2*(i%2)-1), float64(2*(i/2)-1)), half/2)
}

// home returns the bucket that a piece belongs in. If the piece is new, the bounds on the way take it in.
func (b *bucket) home(p *piece) *bucket {
	centre, size := p.bounds.Center(), p.bounds.Size()
	for longest := max(size.X, size.Y); ; b = &b.kids[quadrant(b.centre, centre)] {
		if !b.bounds.Holds(p.bounds) {
			b.bounds = b.bounds.Union(p.bounds)
		}
		if b.kids == nil || longest > b.half {
			return b
		}
	}
}

func (b *bucket) insert(p *piece) {
	const most, leastHalf = 24, 1.0 / 64
	b = b.home(p)
	b.pieces = append(b.pieces, p)
	if b.kids != nil || len(b.pieces) <= most || b.half <= leastHalf {
		return
	}
	b.kids = new([4]bucket)
	for i := range b.kids {
		b.kids[i] = *newBucket(quarter(b.centre, b.half, i), b.half/2)
	}
	held := b.pieces
	b.pieces = nil
	for _, p := range held {
		b.insert(p)
	}
}

func (b *bucket) remove(p *piece) {
	b = b.home(p)
	i := slices.Index(b.pieces, p)
	b.pieces = slices.Delete(b.pieces, i, i+1)
}

// each visits the pieces whose bounds overlap an area, until visit returns false. It reports whether it got to the end.
func (b *bucket) each(area geom.Rect, visit func(*piece) bool) bool {
	for _, p := range b.pieces {
		if p.bounds.Overlaps(area) && !visit(p) {
			return false
		}
	}
	if b.kids != nil {
		for i := range b.kids {
			if kid := &b.kids[i]; kid.bounds.Overlaps(area) && !kid.each(area, visit) {
				return false
			}
		}
	}
	return true
}

// appendSorted appends the pieces whose bounds overlap an area, in an order that does not depend on history.
func (b *bucket) appendSorted(buf []*piece, area geom.Rect) []*piece {
	b.each(area, func(p *piece) bool {
		buf = append(buf, p)
		return true
	})
	slices.SortFunc(buf, func(p, q *piece) int {
		return cmp.Or(cmp.Compare(p.part.Body, q.part.Body), cmp.Compare(p.part.Index, q.part.Index), cmp.Compare(p.first, q.first))
	})
	return buf
}

// crowded reports whether an area has more than so many vertices. A round one counts as the four of a box.
func (b *bucket) crowded(area geom.Rect, most int) bool {
	return !b.each(area, func(p *piece) bool {
		weight := 1
		if p.thickness > 0 {
			weight = 4
		}
		for _, v := range p.loop[p.first:p.last] {
			if area.Contains(v) {
				most -= weight
			}
		}
		return most >= 0
	})
}
