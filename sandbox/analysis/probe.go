package analysis

import (
	"cmp"
	"math"
	"slices"

	"sightline/ai"
	"sightline/ai/alert"
	"sightline/ai/sensor"
	"sightline/physics2d/geom"
	"sightline/sandbox"
	"sightline/sandbox/analysis/internal/watch"
)

// Probe is what the agents of one frame make of an imagined intruder.
type Probe struct {
	Target sensor.Imagined
	// Sightings has those who would notice, quickest first, and then the nearest of those who almost would.
	Sightings []Sighting
}

// Sighting is what one agent makes of a probe.
type Sighting struct {
	Agent, Sensor string
	From          geom.Vec // where the agent is
	Strength      float64  // of the sensor that sees it best; 0 if none does
	Heard         bool     // a footstep would be
	// Seconds holds, by tier, how long the target must stay there to raise an
	// unaware agent to it, from the first pulse that finds it. It is infinite for never.
	Seconds [alert.Combat + 1]float64
	// Miss is the first test that the target fails, if it is neither seen nor heard.
	Miss sensor.Gate
}

// nearMisses is how many of the agents that do not see a probe are asked why.
const nearMisses = 6

// Probe asks about a single spot, by the rules of [Coverage.TimeToDetect], and
// gives the reasons. The real intruder stays where it is.
func (c Coverage) Probe(f sandbox.Frame, at geom.Vec) (*Probe, error) {
	like, gait, err := c.target(f.Scene())
	if err != nil {
		return nil, err
	}
	p := &Probe{Target: f.Imagine(like, geom.Pose{At: at, Facing: like.Facing}, gait.Stance, gait.Speed)}
	p.Target.ID = "the probe"
	query := c.query(like)
	watchers := query.AppendWatchers(nil, f)
	slices.SortStableFunc(watchers, func(a, b watch.Watcher) int { return cmp.Compare(a.Agent.At.DistSq(at), b.Agent.At.DistSq(at)) })
	var eye watch.Eye
	var misses []Sighting
	eye.Look(f, like, at)
	for i := 0; i < len(watchers); {
		agent := watchers[i].Agent
		var near []*watch.Watcher
		var found []watch.Finding
		for ; i < len(watchers) && watchers[i].Agent.Body == agent.Body; i++ {
			w := &watchers[i]
			if w.Config.Reach > 0 && agent.At.Dist(at) > 1.25*w.Config.Reach+1+like.Radius() {
				continue
			}
			if !w.Config.Listens() {
				near = append(near, w)
			}
			if strength := eye.Senses(w, gait); strength > 0 {
				found = append(found, watch.Finding{Watcher: w, Strength: strength})
			}
		}
		s := sighting(&eye, agent, gait, found)
		if s.Strength > 0 || s.Heard {
			p.Sightings = append(p.Sightings, s)
		} else if len(misses) < nearMisses && s.explainMiss(f, near, &p.Target) {
			misses = append(misses, s)
		}
	}
	slices.SortStableFunc(p.Sightings, func(a, b Sighting) int {
		return cmp.Or(cmp.Compare(a.Seconds[alert.Combat], b.Seconds[alert.Combat]), cmp.Compare(a.Seconds[alert.Suspicious], b.Seconds[alert.Suspicious]))
	})
	p.Sightings = append(p.Sightings, misses...)
	return p, nil
}

func sighting(eye *watch.Eye, agent sandbox.Object, gait watch.Gait, found []watch.Finding) Sighting {
	s := Sighting{Agent: agent.Spec.ID, From: agent.At}
	for _, finding := range found {
		if finding.Config.Listens() {
			s.Heard, s.Sensor = true, cmp.Or(s.Sensor, finding.Config.Name)
		} else if finding.Strength > s.Strength {
			s.Sensor, s.Strength = finding.Config.Name, finding.Strength
		}
	}
	for tier := alert.Suspicious; tier <= alert.Combat; tier++ {
		s.Seconds[tier] = math.Inf(1)
		if ticks, ever := eye.TicksTo(tier, gait, found); ever {
			s.Seconds[tier] = ai.Seconds(ticks)
		}
	}
	return s
}

// explainMiss takes the reason from the sensor that fails the fewest tests, and reports whether any gave one.
func (s *Sighting) explainMiss(f sandbox.Frame, watchers []*watch.Watcher, target *sensor.Imagined) bool {
	var controller sensor.Controller
	fewest := math.MaxInt
	for _, w := range watchers {
		why := sensor.Why{Target: sensor.Ghost}
		f.Preview(&controller, w.Agent, w.Index, sensor.Question{Imagined: target, Why: &why})
		if failed := slices.DeleteFunc(why.Gates, func(g sensor.Gate) bool { return g.Passed }); len(failed) > 0 && len(failed) < fewest {
			s.Sensor, s.Miss, fewest = w.Config.Name, failed[0], len(failed)
		}
	}
	return fewest < math.MaxInt
}
