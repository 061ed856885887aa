package debugger

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"sightline/ai"
	"sightline/physics2d/geom"
	"sightline/sandbox/replay"
	"sightline/scenes"
	"sightline/ui/imui"
	"sightline/ui/internal/desk"
	"sightline/ui/internal/model"
	"sightline/ui/internal/shell"
	"sightline/ui/internal/window"
)

// busyScene has guards in a row, whom a thief keeps alerting as it walks to and fro.
func busyScene(guards int) string {
	var b strings.Builder
	b.WriteString("sightline: 1\narchetypes:\n  guard: {team: guards, facing: 90, alert: {hold: {suspicious: 1, alert: 1, combat: 1}}, sensors: {eyes: {type: optical}}}\nobjects:\n")
	b.WriteString("  - {id: thief, team: thieves, shape: {circle: 0.4}, layer: character, speed: 4, at: [0, 3], patrol: [[0, 3], [50, 3]]}\n")
	for i := range guards {
		fmt.Fprintf(&b, "  - {id: guard-%05d, archetype: guard, at: [%d, %d]}\n", i, i%50, -i/50)
	}
	return b.String()
}

// BenchmarkTimeline times a frame of the window with the whole run in view, and
// reports it as a multiple of a frame with the timeline hidden.
func BenchmarkTimeline(b *testing.B) {
	for _, c := range []struct {
		name    string
		guards  int
		seconds float64
	}{{"an hour of 50 agents", 50, 3600}, {"20 s of 5000 agents", 5000, 20}} {
		b.Run(c.name, func(b *testing.B) {
			doc, err := scenes.ParseDocument("busy.yaml", []byte(busyScene(c.guards)))
			if err != nil {
				b.Fatal(err)
			}
			w := window.New(model.NewStage(model.NewDraft(doc, nil), replay.Options{}), Install)
			defer w.Close()
			w.Desk.Stage.Start().Step(ai.Ticks(c.seconds))
			w.Desk.Slots.Layout.Panels[desk.Right].Hidden = true
			frame := func() time.Duration {
				start := time.Now()
				w.Frame(shell.Input{Input: imui.Input{Size: geom.V(1280, 720), Elapsed: ai.Seconds(1)}})
				return time.Since(start)
			}
			// The indexes fill in the background.
			for start := time.Now(); time.Since(start) < 30*time.Second; time.Sleep(10 * time.Millisecond) {
				frame()
			}
			shown, hidden := time.Hour, time.Hour
			for b.Loop() {
				w.Desk.Slots.Layout.Panels[desk.Bottom].Hidden = true
				hidden = min(hidden, frame())
				w.Desk.Slots.Layout.Panels[desk.Bottom].Hidden = false
				shown = min(shown, frame())
			}
			b.ReportMetric(float64(shown)/float64(hidden), "x-hidden")
			b.ReportMetric(float64(shown)/1e6, "ms/frame")
		})
	}
}
