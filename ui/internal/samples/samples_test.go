package samples

import (
	"math"
	"testing"

	"sightline/scenes"
)

func TestSamplesLieEitherSideOfAnEdge(t *testing.T) {
	doc, err := scenes.ParseDocument("test.yaml", []byte(`sightline: 1
ambient_light: 0
objects:
  - id: gus
    team: guards
    facing: 90
    sensors:
      eyes: {type: optical, range: 10, fov: 60, tags: [loot], only: enemies, detects: [glass]}
      ears: {type: auditory, range: 4}
      near: {type: sphere, radius: 2, only: allies}
      off: {type: ray, enabled: false}
  - {id: gone, present: false, sensors: {eyes: {type: optical}}}
`))
	if err != nil {
		t.Fatal(err)
	}
	scene, err := doc.Resolve()
	if err != nil {
		t.Fatal(err)
	}
	samples, bodies, err := Take(t.Context(), scene, 10)
	if err != nil || len(bodies) != 1 {
		t.Fatal(err, bodies)
	}
	counts := map[string]map[bool]int{}
	for _, s := range samples {
		// How far inside the sensor's area the target is, in metres.
		distance := s.Target.Len()
		depth := map[string]float64{
			"eyes": min(10-distance, distance*math.Sin((30-math.Abs(s.Target.Angle()-90))*math.Pi/180)),
			"ears": 4 - distance,
			"near": 2 + s.Radius - distance,
		}[s.Sensor]
		if s.Detected != (depth > 0) || math.Abs(depth) < 0.04 || math.Abs(depth) > 0.5 {
			t.Errorf("%+v is %.2f m inside", s, depth)
		}
		if counts[s.Sensor] == nil {
			counts[s.Sensor] = map[bool]int{}
		}
		counts[s.Sensor][s.Detected]++
	}
	for _, name := range []string{"eyes", "ears", "near"} {
		if c := counts[name]; c[true] != 5 || c[false] != 5 || len(counts) != 3 {
			t.Errorf("the samples, by sensor and answer: %v", counts)
		}
	}
}
