package recollection

import (
	"math"
	"testing"

	"sightline/ai"
	"sightline/ai/setting"
	"sightline/physics2d/geom"
)

var usual = setting.Defaults[Settings]()

func TestConfidenceFallsFromTheStrengthToZero(t *testing.T) {
	for decay, halfway := range map[Decay]float64{Linear: 0.5, Exponential: (math.Exp(-2) - math.Exp(-4)) / (1 - math.Exp(-4))} {
		s, e := Settings{Duration: 5, Decay: decay}, Entry{Strength: 0.8, Tick: 100}
		for tick, want := range map[int]float64{100: 0.8, 250: 0.8 * halfway, 400: 0} {
			if got := s.Confidence(e, tick); math.Abs(got-want) > 1e-9 {
				t.Errorf("decay %d at tick %d gives %v, want %v", decay, tick, got, want)
			}
		}
		for tick := 101; tick <= 400; tick++ {
			if s.Confidence(e, tick) >= s.Confidence(e, tick-1) {
				t.Fatalf("decay %d does not fall at tick %d", decay, tick)
			}
		}
	}
}

func TestOneEntryForEachEntityOrPlace(t *testing.T) {
	var m Memory
	for _, e := range []Entry{
		{About: 1, Position: geom.V(1, 0), Tick: 5}, {About: 1, Position: geom.V(9, 0), Tick: 9}, {About: 1, Position: geom.V(5, 0), Tick: 7},
		{Position: geom.V(9, 0)}, {Position: geom.V(9, 0.5)}, {Position: geom.V(9, 3)},
	} {
		e.Strength = 1
		m.Report(&usual, e)
	}
	if e, _ := m.About(1); len(m) != 3 || e.Position.X != 9 {
		t.Errorf("it holds %v", m)
	}
	if _, ok := m.About(ai.Unknown); ok {
		t.Error("a place is taken for an entity")
	}
	if m.Fade(&usual, 299) || !m.Fade(&usual, 300) || len(m) != 1 {
		t.Errorf("after 5 s it holds %v", m)
	}
	if m.Forget(1); len(m) != 0 {
		t.Errorf("it still holds %v", m)
	}
}

func TestBestWeighsConfidenceAgainstNearness(t *testing.T) {
	m := Memory{{About: 1, Position: geom.V(45, 0), Strength: 1}, {About: 2, Strength: 0.6}}
	for weight, want := range map[float64]ai.Entity{0: 1, 0.4: 1, 0.5: 2} {
		s := usual
		s.NearnessWeight = weight
		if best, _ := m.Best(&s, geom.Vec{}, 0); best.About != want {
			t.Errorf("with a nearness weight of %v the best is %d", weight, best.About)
		}
	}
	if _, ok := (Memory{}).Best(&usual, geom.Vec{}, 0); ok {
		t.Error("an empty memory has a best entry")
	}
}

func TestFullMemoryDropsItsFaintestEntry(t *testing.T) {
	var m Memory
	for i := range maxEntries {
		m.Report(&usual, Entry{About: ai.Entity(i + 1), Strength: 0.5 + math.Abs(float64(i-7))/200})
	}
	m.Report(&usual, Entry{About: 100, Strength: 0.1})
	if m.Report(&usual, Entry{About: 101, Strength: 1}); len(m) != maxEntries || m[7].About != 101 {
		t.Errorf("entry 7 of %d is %v", len(m), m[7])
	}
}
