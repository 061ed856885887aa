package analysis

import (
	"math"
	"testing"

	"sightline/ai/alert"
	"sightline/sandbox"
	"sightline/scenes"
)

func TestAProbeAgreesWithTheMap(t *testing.T) {
	_, scene, err := scenes.Load("guard-post")
	if err != nil {
		t.Fatal(err)
	}
	f, c, seen := sandbox.New(scene, sandbox.Options{Workers: 1}).Frame(), Coverage{Cell: 1, Workers: 1}, 0
	m, err := c.TimeToDetect(t.Context(), f.Moment())
	if err != nil {
		t.Fatal(err)
	}
	for i, cell := range m.Cells {
		p, err := c.Probe(f, m.Centre(i))
		if err != nil {
			t.Fatal(err)
		}
		got, want := math.Inf(1), math.Inf(1)
		if len(p.Sightings) > 0 {
			got = p.Sightings[0].Seconds[alert.Combat]
		}
		if cell.State == Seen {
			want, seen = cell.Value, seen+1
		}
		if cell.State != Wall && got != want {
			t.Errorf("at %v the probe says %v s, and the map %v s", m.Centre(i), got, want)
		}
	}
	if seen < 50 {
		t.Errorf("only %d cells are seen", seen)
	}
}
