package sandbox_test

import (
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/jakecoffman/cp/v2"

	"sightline/internal/crowd"
	"sightline/sandbox"
	"sightline/scenes"
)

func liveHeap() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}

// warmCrowd returns a crowd that has run for two seconds, and the heap it holds.
func warmCrowd(b *testing.B, agents, workers int) (*sandbox.World, float64) {
	before := liveHeap()
	doc, err := scenes.ParseDocument("crowd", crowd.Scene(agents))
	if err != nil {
		b.Fatal(err)
	}
	scene, err := doc.Resolve()
	if err != nil {
		b.Fatal(err)
	}
	w := sandbox.New(scene, sandbox.Options{Workers: workers})
	for range 120 {
		w.Step()
	}
	return w, liveHeap() - before
}

// tickTimes plays ticks and returns how long each took, in milliseconds.
func tickTimes(w *sandbox.World, ticks int, times []float64) []float64 {
	for range ticks {
		start := time.Now()
		w.Step()
		times = append(times, time.Since(start).Seconds()*1000)
	}
	return times
}

func meanOf(values []float64) float64 {
	sum := 0.0
	for _, v := range values {
		sum += v
	}
	return sum / float64(len(values))
}

// bareCP holds the bodies of a frame in a plain cp space. Its step pushes each
// toward where the frame now has it, and returns the milliseconds that cp took.
func bareCP(f sandbox.Frame, hashed bool) (step func() float64) {
	space := cp.NewSpace()
	if hashed {
		space.UseSpatialHash(2, 20011)
	}
	var bodies []*cp.Body
	for o := range f.Objects() {
		body := cp.NewStaticBody()
		if o.Spec.IsAgent() {
			body = cp.NewBody(1, math.Inf(1))
			bodies = append(bodies, body)
		}
		body.SetPosition(cp.Vector(o.At))
		body.SetAngle(o.Facing * math.Pi / 180)
		if space.AddBody(body); o.Spec.IsAgent() {
			space.AddShape(cp.NewCircle(body, o.Spec.Shape.Radius, cp.Vector{}))
		} else {
			space.AddShape(cp.NewBox(body, o.Spec.Shape.Size.X, o.Spec.Shape.Size.Y, 0))
		}
	}
	return func() float64 {
		rest := bodies
		for o := range f.Actors() {
			body := rest[0]
			wanted := cp.Vector(o.Velocity).Add(cp.Vector(o.At).Sub(body.Position()))
			body.SetForce(wanted.Sub(body.Velocity()).Mult(60))
			rest = rest[1:]
		}
		start := time.Now()
		space.Step(1.0 / 60)
		return time.Since(start).Seconds() * 1000
	}
}

// BenchmarkCrowd is the shipped crowd on every core. One op is a tick.
func BenchmarkCrowd(b *testing.B) { timeCrowd(b, crowd.Shipped) }

// BenchmarkCrowd10000 is the same with twice the agents, walls and area.
func BenchmarkCrowd10000(b *testing.B) { timeCrowd(b, 10_000) }

func timeCrowd(b *testing.B, agents int) {
	w, _ := warmCrowd(b, agents, 0)
	var times []float64
	for b.Loop() {
		times = tickTimes(w, 1, times)
	}
	slices.Sort(times)
	b.ReportMetric(times[len(times)*99/100], "p99-ms")
	b.ReportMetric(1000.0/60/meanOf(times), "x-real-time")
}

// BenchmarkCrowdBesideCP takes turns between a second of the crowd and a second
// of bare cp steps of the same bodies, with whichever of cp's indexes is faster.
func BenchmarkCrowdBesideCP(b *testing.B) {
	w, _ := warmCrowd(b, crowd.Shipped, 0)
	tree, hash := bareCP(w.Frame(), false), bareCP(w.Frame(), true)
	var ticks, treeSteps, hashSteps []float64
	for b.Loop() {
		ticks = tickTimes(w, 60, ticks)
		for range 60 {
			treeSteps = append(treeSteps, tree())
		}
		for range 60 {
			hashSteps = append(hashSteps, hash())
		}
	}
	bare := min(meanOf(treeSteps), meanOf(hashSteps))
	b.ReportMetric(bare, "cp-ms")
	b.ReportMetric(meanOf(ticks)/bare, "x-cp")
	b.ReportMetric(meanOf(ticks)/meanOf(treeSteps), "x-cp-tree")
}

// BenchmarkCrowdSystems reports the milliseconds a tick that each system takes.
func BenchmarkCrowdSystems(b *testing.B) {
	w, _ := warmCrowd(b, crowd.Shipped, 0)
	w.SetProfiling(true)
	for b.Loop() {
		w.Step()
	}
	profile := w.TakeProfile()
	for _, system := range profile.Systems {
		b.ReportMetric(system.Time.Seconds()*1000/float64(profile.Ticks), strings.Fields(system.Name)[0]+"-ms")
	}
}

// BenchmarkCrowdScale takes turns between the crowd and one with ten times the
// agents and area. One op is a second of each.
func BenchmarkCrowdScale(b *testing.B) {
	small, smallHeap := warmCrowd(b, crowd.Shipped, 0)
	large, largeHeap := warmCrowd(b, 10*crowd.Shipped, 0)
	var smallTimes, largeTimes []float64
	for b.Loop() {
		smallTimes, largeTimes = tickTimes(small, 60, smallTimes), tickTimes(large, 60, largeTimes)
	}
	b.ReportMetric(meanOf(largeTimes)/meanOf(smallTimes), "x-time")
	b.ReportMetric(largeHeap/smallHeap, "x-memory")
	b.ReportMetric(smallHeap/1e6, "small-MB")
}

// BenchmarkCrowdWorkers takes turns between one worker and two, and compares the
// time that sensing takes. One op is a second of each.
func BenchmarkCrowdWorkers(b *testing.B) {
	one, _ := warmCrowd(b, crowd.Shipped, 1)
	two, _ := warmCrowd(b, crowd.Shipped, 2)
	one.SetProfiling(true)
	two.SetProfiling(true)
	for b.Loop() {
		tickTimes(one, 60, nil)
		tickTimes(two, 60, nil)
		if one.Hash() != two.Hash() {
			b.Fatalf("the hashes differ at tick %d", one.Tick())
		}
	}
	sensing := func(w *sandbox.World) float64 {
		systems := w.TakeProfile().Systems
		return systems[slices.IndexFunc(systems, func(c sandbox.Cost) bool { return strings.HasPrefix(c.Name, "sensing") })].Time.Seconds()
	}
	b.ReportMetric(sensing(one)/sensing(two), "x-sensing")
}
