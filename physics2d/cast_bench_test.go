package physics2d

import (
	"bytes"
	"fmt"
	"math"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/jakecoffman/cp/v2"

	"sightline/physics2d/geom"
)

const (
	workCasts = 4096
	workMask  = 0b0111 // three layers of four
)

// workload is circles and boxes, and casts 30 m long that start clear of them, since cp errs on a start inside.
type workload struct {
	bodies []Body
	world  *World
	casts  []Cast
}

func newWorkload(d dice, bodies []Body, start func() geom.Vec) workload {
	for i := range bodies {
		bodies[i].Colliders[0].Layer = Layer(d.IntN(4))
	}
	work := workload{bodies: bodies, world: worldOf(bodies...)}
	for len(work.casts) < workCasts {
		from := start()
		if _, near := work.world.Nearest(from, 0.75, everything); !near {
			work.casts = append(work.casts, Cast{From: from, Dir: geom.Dir(d.between(0, 360)), Length: 30})
		}
	}
	return work
}

func (d dice) obstacle(at geom.Vec, size float64) Body {
	b := bodyAt(Static, geom.NewCircle(size*d.between(0.3, 1)), at.X, at.Y)
	if d.IntN(2) == 0 {
		b.Colliders[0].Shape, b.Facing = geom.NewBox(size*d.between(0.5, 3), size*d.between(0.5, 3)), d.between(0, 180)
	}
	return b
}

// scattered is 5,000 shapes in 400 by 400 m.
func scattered() workload {
	d := newDice(100)
	var bodies []Body
	for range 5000 {
		bodies = append(bodies, d.obstacle(d.point(200), 1))
	}
	return newWorkload(d, bodies, func() geom.Vec { return d.point(200) })
}

// tiled is 256 by 256 tiles of rooms, doors and pillars, a box for each solid tile.
func tiled() workload {
	d := newDice(101)
	var bodies []Body
	for i := range 256 * 256 {
		x, y := i%256, i/256
		if x%16 == 0 && y%16/3 != 2 || y%16 == 0 && x%16/3 != 2 || d.IntN(30) == 0 {
			bodies = append(bodies, bodyAt(Static, geom.NewBox(1, 1), float64(x-128), float64(y-128)))
		}
	}
	return newWorkload(d, bodies, func() geom.Vec { return d.point(128) })
}

// clustered is 5,000 shapes from 5 cm to 60 m across, in 25 clumps over 2 by 2 km. Casts start in and round the clumps.
func clustered() workload {
	d := newDice(102)
	var centres []geom.Vec
	for range 25 {
		centres = append(centres, d.point(1000))
	}
	near := func(spread float64) geom.Vec {
		return centres[d.IntN(len(centres))].AddScaled(geom.V(d.NormFloat64(), d.NormFloat64()), spread)
	}
	var bodies []Body
	for range 5000 {
		size := 0.1 * math.Pow(200, math.Pow(d.Float64(), 4))
		bodies = append(bodies, d.obstacle(near(8+4*size), size))
	}
	return newWorkload(d, bodies, func() geom.Vec { return near(15) })
}

func (work workload) sightline(shape geom.Shape) func(*testing.B) {
	return func(b *testing.B) {
		timeRounds(b, workCasts, func(i int) {
			c := &work.casts[i%workCasts]
			work.world.First(Cast{c.From, c.Dir, c.Length, shape}, Filter{Mask: workMask})
		})
	}
}

// timeRounds runs a benchmark whose work repeats every round operations. It also reports best-ns/op, which takes each
// sixteenth of the round at its quickest, and so holds steady on a busy machine.
func timeRounds(b *testing.B, round int, operation func(i int)) {
	var quickest [16]time.Duration
	slice, start := round/len(quickest), time.Now()
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		if operation(i); (i+1)%slice == 0 {
			now, best := time.Now(), &quickest[i%round/slice]
			if i < round || now.Sub(start) < *best {
				*best = now.Sub(start)
			}
			start = now
		}
	}
	if b.N >= round {
		var total time.Duration
		for _, d := range quickest {
			total += d
		}
		b.ReportMetric(float64(total)/float64(round), "best-ns/op")
	}
}

// check compares a peer's answers, as shares of the length or -1, with ours.
func (work workload) check(b *testing.B, shape geom.Shape, peer func(i int) float64) {
	for i, c := range work.casts {
		c.Shape = shape
		hit, found := work.world.First(c, Filter{Mask: workMask})
		if share := peer(i); found != (share >= 0) || found && math.Abs(share*c.Length-hit.Distance) > 1e-6 {
			b.Fatalf("cast %d: the peer gives %v, and we give %+v", i, share*c.Length, hit)
		}
	}
}

func addToSpace(space *cp.Space, b Body) *cp.Shape {
	c := b.Colliders[0]
	shape := cp.NewCircle(space.StaticBody, c.Shape.Radius, cp.Vector(b.At))
	if c.Shape.Kind == geom.Box {
		var corners []cp.Vector
		for _, p := range c.Shape.AppendOutline(nil, b.Pose, 0) {
			corners = append(corners, cp.Vector(p))
		}
		shape = cp.NewPolyShapeRaw(space.StaticBody, 4, corners, 0)
	}
	shape.Filter.Categories = uint(c.Layer.Mask())
	return shape
}

// padded makes a cp shape's bounds wider by a cast's radius. cp's broad phase ignores that radius and so misses hits;
// this is the cheapest correction, since its own tree walk and early exit are unchanged.
type padded struct {
	cp.ShapeClass
	radius float64
}

func (p padded) CacheData(transform cp.Transform) cp.BB {
	bb := p.ShapeClass.CacheData(transform)
	return cp.BB{L: bb.L - p.radius, B: bb.B - p.radius, R: bb.R + p.radius, T: bb.T + p.radius}
}

func (work workload) cp(swept geom.Shape) func(*testing.B) {
	return func(b *testing.B) {
		space := cp.NewSpace()
		// A shuffled order gives cp its best tree.
		for _, i := range newDice(1).Perm(len(work.bodies)) {
			shape := addToSpace(space, work.bodies[i])
			class := shape.Class
			shape.Class = padded{class, swept.Radius}
			space.AddShape(shape).Class = class
		}
		cast := func(i int) float64 {
			c := &work.casts[i%workCasts]
			filter := cp.ShapeFilter{Categories: cp.ALL_CATEGORIES, Mask: workMask}
			if info := space.SegmentQueryFirst(cp.Vector(c.From), cp.Vector(c.From.AddScaled(c.Dir, c.Length)), swept.Radius, filter); info.Shape != nil {
				return info.Alpha
			}
			return -1
		}
		work.check(b, swept, cast)
		timeRounds(b, workCasts, func(i int) { cast(i) })
	}
}

// chipmunk times the C library in a process of its own, and reports that time in place of the benchmark's.
func (work workload) chipmunk(b *testing.B) {
	program := filepath.Join(b.TempDir(), "chipmunk_rays")
	if out, err := exec.Command("gcc", "-O2", "-o", program, "testdata/chipmunk_rays.c", "-lchipmunk", "-lm").CombinedOutput(); err != nil {
		b.Skipf("needs gcc and libchipmunk-dev: %v\n%s", err, out)
	}
	var input bytes.Buffer
	for _, i := range newDice(1).Perm(len(work.bodies)) {
		body := work.bodies[i]
		if c := body.Colliders[0]; c.Shape.Kind == geom.Box {
			fmt.Fprintln(&input, "box", body.At.X, body.At.Y, c.Shape.Size.X, c.Shape.Size.Y, body.Facing*math.Pi/180, c.Layer)
		} else {
			fmt.Fprintln(&input, "circle", body.At.X, body.At.Y, c.Shape.Radius, c.Layer)
		}
	}
	for _, c := range work.casts {
		to := c.From.AddScaled(c.Dir, c.Length)
		fmt.Fprintln(&input, "ray", c.From.X, c.From.Y, to.X, to.Y, workMask)
	}
	b.ResetTimer()
	command := exec.Command(program, strconv.Itoa(b.N))
	command.Stdin = &input
	out, err := command.Output()
	if err != nil {
		b.Fatal(err)
	}
	fields := strings.Fields(string(out))
	fields = fields[len(fields)-workCasts-2:] // some builds print a banner first
	number := func(i int) float64 {
		x, err := strconv.ParseFloat(fields[i], 64)
		if err != nil {
			b.Fatal(err)
		}
		return x
	}
	work.check(b, geom.Shape{}, func(i int) float64 { return number(i + 2) })
	b.ReportMetric(number(0), "ns/op")
	b.ReportMetric(number(1), "best-ns/op")
}

func (work workload) rays(b *testing.B) {
	b.Run("sightline", work.sightline(geom.Shape{}))
	b.Run("cp", work.cp(geom.Shape{}))
	b.Run("chipmunk", work.chipmunk)
}

func (work workload) shapes(b *testing.B) {
	b.Run("circle", work.sightline(geom.NewCircle(0.5)))
	b.Run("circle-cp", work.cp(geom.NewCircle(0.5)))
	b.Run("box", work.sightline(geom.NewBox(1, 1)))
	b.Run("capsule", work.sightline(geom.NewCapsule(0.5, 0.5)))
}

func BenchmarkRay(b *testing.B)            { scattered().rays(b) }
func BenchmarkRayTiles(b *testing.B)       { tiled().rays(b) }
func BenchmarkRayClustered(b *testing.B)   { clustered().rays(b) }
func BenchmarkShape(b *testing.B)          { scattered().shapes(b) }
func BenchmarkShapeTiles(b *testing.B)     { tiled().shapes(b) }
func BenchmarkShapeClustered(b *testing.B) { clustered().shapes(b) }

// BenchmarkOutline shows how a ray's cost grows with the vertices of one polygon.
func BenchmarkOutline(b *testing.B) {
	for _, n := range []int{100, 10000} {
		b.Run(strconv.Itoa(n), func(b *testing.B) {
			d, coast := newDice(103), make([]geom.Vec, n)
			for i := range coast {
				angle := float64(i) * 360 / float64(n)
				coast[i] = geom.Dir(angle).Scale(100 + 20*geom.Sin(7*angle) + d.between(0, 1))
			}
			w := worldOf(bodyAt(Static, geom.NewPolygon(coast), 0, 0))
			for b.Loop() {
				w.First(Cast{From: d.point(130), Dir: d.point(1).Unit(), Length: 30}, everything)
			}
		})
	}
}
