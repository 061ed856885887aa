package listener

import (
	"bytes"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"sightline/ai"
	"sightline/internal/crowd"
	"sightline/sandbox"
	"sightline/sandbox/link"
	"sightline/sandbox/trace"
	"sightline/scenes"
)

func crowdOf(agents int) *scenes.Scene {
	return must(must(scenes.ParseDocument("crowd.yaml", crowd.Scene(agents))).Resolve())
}

func onto(scene *scenes.Scene) Options {
	return Options{Stream: trace.Stream{Onto: func(link.Greeting) *scenes.Scene { return scene }}}
}

// say sends a frame as a game would: every agent's pose, its tier and one output.
func say(c *link.Client, f sandbox.Frame, seconds float64) {
	for o := range f.Actors() {
		found := len(o.Senses.Sensors[0].Signals) > 0
		c.Pose(o.Spec.ID, o.At.X, o.At.Y, o.Facing, link.Text("tier", o.Alert.Tier.String()), link.Bool("eyes.found", found))
	}
	c.EndFrame(seconds)
}

// logOf returns the lines of a game that plays a scene for some ticks.
func logOf(b *testing.B, scene *scenes.Scene, ticks int) []byte {
	file := filepath.Join(b.TempDir(), "game.jsonl")
	c, game := link.Dial(link.Options{File: file}), sandbox.New(scene, sandbox.Options{})
	for ; game.Tick() <= ticks; game.Step() {
		for _, e := range game.Events() {
			if e.Kind == scenes.Damaged {
				c.Event("", link.JSON("command", scenes.Command{Damage: &scenes.Damage{Object: e.Object, Amount: e.Amount, Source: e.Source}}))
			}
		}
		say(c, game.Frame(), game.Frame().Time())
	}
	c.Close()
	return must(os.ReadFile(file))
}

// BenchmarkLinkedCrowd sends ten seconds of 500 agents at 60 Hz as fast as they are taken. It counts all that the
// listener does: the greeting, reading, sensing, comparing and recording.
func BenchmarkLinkedCrowd(b *testing.B) {
	const agents, seconds = 500, 10
	scene := crowdOf(agents)
	lines := logOf(b, scene, seconds*ai.TickRate)
	l := listen(b, onto(scene))
	for b.Loop() {
		l.runs, l.left = nil, nil
		g := l.dial("")
		go func() {
			_, _ = g.Write(lines)
			_ = g.Conn.(*net.TCPConn).CloseWrite()
		}()
		l.until("the game to end", func() bool { return len(l.left) > 0 })
	}
	run := l.runs[0]
	if run.Rows < agents*(seconds*ai.TickRate+1) || len(l.problems) > 0 {
		b.Fatalf("%d rows were played, with %q", run.Rows, l.problems)
	}
	var file bytes.Buffer
	must(run.Session().Recording().WriteTo(&file))
	b.ReportMetric(seconds*float64(b.N)/b.Elapsed().Seconds(), "×real-time")
	b.ReportMetric(float64(file.Len())/1e3/seconds, "kB/s")
	b.ReportMetric(float64(len(run.Disagreements)), "disagreements")
}

// BenchmarkClientFrame times what the client adds to a frame with 100 agents, on the game's own goroutine.
func BenchmarkClientFrame(b *testing.B) {
	f := sandbox.New(crowdOf(100), sandbox.Options{}).Frame()
	for _, listener := range []string{"reading", "frozen"} {
		b.Run(listener, func(b *testing.B) {
			address, thaw := frozen(b)
			c := link.Dial(link.Options{Address: address})
			conn := thaw()
			if listener == "reading" {
				go func() { _, _ = io.Copy(io.Discard, conn) }()
			}
			var times []time.Duration
			for frame := 0; b.Loop(); frame++ {
				start := time.Now()
				c.Changes()
				c.Paused()
				say(c, f, ai.Seconds(frame))
				times = append(times, time.Since(start))
			}
			slices.Sort(times)
			b.ReportMetric(float64(times[len(times)/2].Nanoseconds()), "ns-median")
			b.ReportMetric(float64(times[len(times)*99/100].Nanoseconds()), "ns-p99")
			_ = conn.Close()
			c.Close()
		})
	}
}

// BenchmarkChangeLatency counts the frames of a game at 60 Hz from a change in the run to the game having it.
func BenchmarkChangeLatency(b *testing.B) {
	for _, c := range []struct {
		agents int
		whose  string
	}{{10, "guard"}, {100, "guard"}, {500, "agent-00001"}, {500, "guard"}} {
		b.Run(fmt.Sprintf("%s of %d", c.whose, c.agents), func(b *testing.B) {
			scene := crowdOf(c.agents)
			l, f := listen(b, onto(scene)), sandbox.New(scene, sandbox.Options{}).Frame()
			client := link.Dial(link.Options{Address: l.Address()})
			arrived, stop := make(chan time.Time, 1), make(chan bool)
			frames := time.NewTicker(time.Second / ai.TickRate)
			defer frames.Stop()
			go func() {
				for frame := 0; ; frame++ {
					for _, change := range client.Changes() {
						if change.Object == "agent-00001" && change.Path == "sensors.eyes.range" {
							arrived <- time.Now()
						}
					}
					say(client, f, ai.Seconds(frame))
					select {
					case <-frames.C:
					case <-stop:
						client.Close()
						return
					}
				}
			}()
			l.until("the tuning", func() bool { return len(arrived) > 0 && l.Run() != nil && l.Run().Session().Frame().Tick() > 60 })
			<-arrived
			var waits []float64
			for n := 0; b.Loop(); n++ {
				start := time.Now()
				l.set(c.whose+".sensors.eyes.range", fmt.Sprint(5+n%2))
				l.until("the change", func() bool { return len(arrived) > 0 })
				waits = append(waits, (<-arrived).Sub(start).Seconds()*ai.TickRate)
			}
			close(stop)
			slices.Sort(waits)
			b.ReportMetric(waits[len(waits)/2], "frames")
			b.ReportMetric(waits[len(waits)-1], "frames-worst")
		})
	}
}
