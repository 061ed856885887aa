package sensor_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"sightline/ai"
	"sightline/ai/nav"
	"sightline/ai/sensor"
	"sightline/physics2d"
	"sightline/physics2d/geom"
)

const ears = "'type': 'auditory', 'muffled_by': {'wall': 0.75, 'glass': 0.5}, "

func (s *stage) loudness(at geom.Vec, radius float64) (sum float64) {
	for _, h := range s.step(sensor.Noise{Position: at, Radius: radius, Tick: s.Tick}).Heard {
		sum += h.Loudness
	}
	return sum
}

func TestLoudnessFallsToNothingAtTheRadius(t *testing.T) {
	s := newStage(t).equip(ears + "'range': 60")
	random := rand.New(rand.NewPCG(1, 1))
	for range 500 {
		ear, radius := v(random.Float64()*200-100, random.Float64()*200-100), math.Exp(random.Float64()*7)
		distance, want := random.Float64()*80, 0.0
		if distance <= 60 {
			want = max(0, 1-distance/radius)
		}
		s.move(s.gus.Body, ear, 0)
		s.near("loudness", s.loudness(ear.AddScaled(geom.Dir(random.Float64()*360), distance), radius), want)
	}
}

func TestEachObstacleTakesItsShareAndSeamsTakeNone(t *testing.T) {
	s := newStage(t).equip(ears + "'range': 15")
	s.box("upper", wall, 1, 2, 0, 9)
	s.box("lower", wall, 1, 2, -9, 0)
	s.near("along a seam", s.loudness(v(5, 0), 10), 0.5*0.25)
	s.move(s.gus.Body, v(0, -0.3), 0)
	s.near("across a seam", s.loudness(v(3, 0.3), 10), (1-math.Hypot(3, 0.6)/10)*0.25)
	s.box("pane", glass, 2, 2.1, -9, 9)
	s.box("second", wall, 3, 4, -9, 9)
	s.near("through three", s.loudness(v(5, -0.3), 10), 0.5*0.25*0.5*0.25)
}

func TestSoundComesRoundThroughAnOpening(t *testing.T) {
	s := newStage(t).equip(ears + "'range': 15")
	s.Detours = func(m physics2d.Mask) *nav.Detours { return nav.NewDetours(s.Physics, m) }
	s.thing("wall", wall, geom.NewPolyline([]geom.Vec{v(0, -50), v(0, 4)}), v(3, 0))
	if got := s.loudness(v(6, 0), 20); math.Abs(got-0.5) > 0.01 {
		t.Errorf("by a way 10 m long, the loudness is %v", got)
	}
	s.at("position", s.key("s.position").Value.Vector(), v(6, 0))
	s.near("when the way round is quieter", s.loudness(v(6, 0), 10.5), (1-6/10.5)*0.25)
	s.near("when the way round is out of range", s.equip(ears+"'range': 9").loudness(v(6, 0), 20), 0.7*0.25)
}

func TestANoiseIsHeardOnceAtTheNextPulseWhereItWasMade(t *testing.T) {
	for _, interval := range []float64{0.1, 0.5} {
		s := newStage(t).equip(ears + fmt.Sprint("'phase': 0, 'interval': ", interval))
		thief := s.thief("thief", 0.4, v(4, 0))
		s.step()
		s.step(sensor.Noise{Position: v(4, 0), Radius: 8, Source: ai.NewEntity(thief, 0), Tick: 1},
			sensor.Noise{Radius: 8, Source: ai.NewEntity(s.gus.Body, 0), Tick: 1})
		s.move(thief, v(0, 9), 0)
		heard := ""
		for range 100 {
			for _, h := range s.step().Heard {
				heard += fmt.Sprint(s.Tick-1, h.Loudness, h.Enemy, s.gus.State.Sensors[0].Signals[0].Point)
			}
		}
		is(t, "what is heard", heard, fmt.Sprint(ai.Ticks(interval), 0.5, true, v(4, 0)))
	}
}

func TestOneOutlineMufflesAsOftenAsItIsCrossed(t *testing.T) {
	path := func(xy ...float64) (points []geom.Vec) {
		for i := 0; i < len(xy); i += 2 {
			points = append(points, v(xy[i], xy[i+1]))
		}
		return points
	}
	for name, c := range map[string]struct {
		shape geom.Shape
		walls float64
	}{
		"a room":                 {geom.NewPolyline(path(1, -9, 1, 9, 3, 9, 3, -9, 1, -9)), 2},
		"a room round the noise": {geom.NewPolyline(path(1, -9, 1, 9, 8, 9, 8, -9, 1, -9)), 1},
		"through two corners":    {geom.NewPolyline(path(1, 0, 2, 9, 3, 0, 2, -9, 1, 0)), 2},
		"along a kink":           {geom.NewPolyline(path(1, -9, 1, 0, 3, 0, 3, 9)), 1},
		"an open line's gap":     {geom.NewPolyline(path(1, -9, 1, 9, 9, 9, 9, 1, 4, 1)), 1},
		"a convex polygon":       {geom.NewPolygon(path(1, 0, 2, 9, 3, 0, 2, -9)), 1},
		"a U":                    {geom.NewPolygon(path(1, -9, 4, -9, 4, 9, 3, 9, 3, -8, 2, -8, 2, 9, 1, 9)), 2},
		"along the floor of a U": {geom.NewPolygon(path(1, -9, 4, -9, 4, 9, 3, 9, 3, 0, 2, 0, 2, 9, 1, 9)), 1},
	} {
		for _, turn := range []float64{0, 37, 180} {
			s := newStage(t).equip(ears + "'range': 15")
			s.move(s.thing("wall", wall, c.shape, v(0, 0)), v(0, 0), turn)
			s.near(fmt.Sprint(name, ", turned by ", turn), s.loudness(geom.Dir(turn).Scale(5), 10), 0.5*math.Pow(0.25, c.walls))
		}
	}
	s := newStage(t).equip(ears + "'range': 15")
	s.thing("U", wall, geom.NewPolygon(path(1, -9, 4, -9, 4, 9, 3, 9, 3, -8, 2, -8, 2, 9, 1, 9)), v(0, 0))
	s.box("infill", wall, 2, 3, -1, 1)
	s.near("a U that is filled in", s.loudness(v(5, 0), 10), 0.5*0.25)
}
