package nav

import (
	"bufio"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"sightline/physics2d/geom"
)

// A peer is Detour, in a process of its own, with a level and some trips.
type peer struct {
	in  io.Writer
	out *bufio.Reader
}

func startPeer(b *testing.B, program string, l *level, pairs [][2]geom.Vec) peer {
	command := exec.CommandContext(b.Context(), program, "0.4")
	command.Stderr = os.Stderr
	in, _ := command.StdinPipe()
	out, _ := command.StdoutPipe()
	if err := command.Start(); err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() { _ = command.Wait() }) // the context has ended it
	work := bufio.NewWriter(in)
	fmt.Fprintln(work, "side", max(l.Extent().Max.X, l.Extent().Max.Y))
	for id := range l.last {
		r := l.Bounds(id + 1)
		fmt.Fprintln(work, "box", r.Min.X, r.Min.Y, r.Max.X, r.Max.Y)
	}
	for _, p := range pairs {
		fmt.Fprintln(work, "trip", p[0].X, p[0].Y, p[1].X, p[1].Y)
	}
	if err := work.Flush(); err != nil {
		b.Fatal(err)
	}
	return peer{in, bufio.NewReader(out)}
}

// next reads the answer for one trip.
func (p peer) next(b *testing.B) (nanoseconds float64, points []geom.Vec) {
	line, err := p.out.ReadString('\n')
	var numbers []float64
	for field := range strings.FieldsSeq(line) {
		x, _ := strconv.ParseFloat(field, 64)
		numbers = append(numbers, x)
	}
	if err != nil || len(numbers) == 0 {
		b.Fatalf("Detour answered %q: %v", line, err)
	}
	for xy := range slices.Chunk(numbers[1:], 2) {
		points = append(points, geom.V(xy[0], xy[1]))
	}
	return numbers[0], points
}

// BenchmarkBesideDetour finds the same long paths with each by turns, and counts each trip's quickest round.
// Both have built their structures beforehand.
func BenchmarkBesideDetour(b *testing.B) {
	program := filepath.Join(b.TempDir(), "detour_paths")
	if out, err := exec.Command("g++", "-O2", "-o", program, "testdata/detour_paths.cpp", "-lRecast", "-lDetour").CombinedOutput(); err != nil {
		b.Skipf("needs g++ and librecast-dev: %v\n%s", err, out)
	}
	for _, c := range []struct {
		name  string
		level func(*rand.Rand) *level
	}{
		{"rooms", func(*rand.Rand) *level { return rooms(40) }},
		{"walls", func(r *rand.Rand) *level { return scattered(r, 5000, 400, 400) }},
		{"clutter", func(r *rand.Rand) *level { return tiles(r, 300, 0.1) }},
		{"maze", func(r *rand.Rand) *level { return maze(r, 201) }},
	} {
		b.Run(c.name, func(b *testing.B) { besideDetour(b, program, c.level(rand.New(rand.NewPCG(1, 1)))) })
	}
}

func besideDetour(b *testing.B, program string, l *level) {
	m, side := NewMap(l.World), l.Extent().Max.X
	pairs := slices.DeleteFunc(trips(rand.New(rand.NewPCG(2, 2)), m, 250, side), func(p [2]geom.Vec) bool { return p[0].Dist(p[1]) < side/2 })
	detour := startPeer(b, program, l, pairs)
	type result struct{ time, length float64 }
	ours := slices.Repeat([]result{{time: math.Inf(1)}}, len(pairs))
	theirs, tight := slices.Clone(ours), make([]bool, len(pairs))
	var path []geom.Vec
	for b.Loop() {
		fmt.Fprintln(detour.in, "go")
		for i := range pairs {
			took, points := detour.next(b)
			if theirs[i].time = min(theirs[i].time, took); len(points) > 0 && theirs[i].length == 0 {
				theirs[i].length, tight[i] = lengthOf(points[0], points), !fits(m, points[0], points[1:], 0.35)
			}
		}
		for i, p := range pairs {
			began := time.Now()
			path, _ = m.AppendPath(path[:0], p[0], p[1], 0.4)
			ours[i] = result{min(ours[i].time, float64(time.Since(began))), lengthOf(p[0], path)}
		}
	}
	var our, their result
	var count, longer, clipped, slim float64
	for i := range pairs {
		if ours[i].length == 0 || theirs[i].length == 0 {
			continue
		}
		our = result{our.time + ours[i].time, our.length + ours[i].length}
		their = result{their.time + theirs[i].time, their.length + theirs[i].length}
		if count++; ours[i].length > theirs[i].length {
			longer++
		}
		if tight[i] {
			clipped++
		}
		path, _ = m.AppendPath(path[:0], pairs[i][0], pairs[i][1], 0.35)
		slim += lengthOf(pairs[i][0], path)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(count, "trips")
	b.ReportMetric(our.length/count, "m")
	b.ReportMetric(our.time/count/1000, "µs")
	b.ReportMetric(our.time/their.time, "time/Detour's")
	b.ReportMetric(our.length/their.length, "length/Detour's")
	b.ReportMetric(slim/their.length, "length-5cm-slimmer/Detour's")
	b.ReportMetric(100*longer/count, "%longer")
	b.ReportMetric(100*clipped/count, "%of-Detour's-5cm-into-walls")
}
