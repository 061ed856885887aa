package check

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"

	"sightline/ai"
	"sightline/ai/setting"
	"sightline/internal/figure"
	"sightline/physics2d/geom"
	"sightline/sandbox"
	"sightline/sandbox/internal/words"
	"sightline/scenes"
)

// topic is what a contrast is about. The earlier ones make the better checks.
type topic int

const (
	aboutTier topic = iota
	aboutTarget
	aboutEvent
	aboutOthers // what it detects besides the target
	aboutHealth
	aboutKey
	aboutPlace
)

// contrast is a claim that holds in a fork, and not in its original, over a stretch of ticks.
type contrast struct {
	claim
	topic    topic
	from, to int
}

// line returns the contrast as a line of a scene that starts at a tick. It leaves
// out the ends of the stretch, since the scene's paths are only near the run's.
func (c contrast) line(start int) scenes.Expect {
	margin := min(leeway, (c.to-c.from)/3)
	if c.aboutFalling() {
		margin = 0 // its scene is live
	}
	seconds := func(tick int) float64 { return figure.Round(ai.Seconds(tick-start), 2) }
	line := c.Expect
	line.From, line.To = seconds(c.from+margin), new(seconds(c.to-margin))
	line.Within = cmp.Or(line.Within, defaultTolerance)
	return line
}

// betterThan prefers a stretch with room for leeway, then the one nearer to a tick, then the earlier.
func (c contrast) betterThan(other contrast, tick int) bool {
	room := func(c contrast) int { return min(c.to-c.from, leeway) }
	distance := func(c contrast) int { return max(c.from-tick, tick-c.to, 0) }
	return cmp.Or(cmp.Compare(room(other), room(c)), cmp.Compare(distance(c), distance(other)), cmp.Compare(c.from, other.from)) < 0
}

// contrasts returns the best contrast in a moment's span about the agent's tier, and
// the best about the target. If there is neither, it returns the best of any other.
func (f Fork) contrasts(ctx context.Context, m Moment) ([]contrast, error) {
	best := map[topic]contrast{}
	offer := func(c contrast) {
		if rival, ok := best[c.topic]; !ok || c.betterThan(rival, m.Tick) {
			best[c.topic] = c
		}
	}
	now, was := f.Run.NewPlayer(), f.Original.NewPlayer()
	var open []contrast // those that held on the tick before
	for tick := m.From; tick <= m.To; tick++ {
		if err := cmp.Or(ctx.Err(), now.Seek(tick), was.Seek(tick)); err != nil {
			return nil, err
		}
		found := differences(now.Frame(), was.Frame(), m)
		for i := range found {
			c := &found[i]
			c.from, c.to = tick, tick
			if j := slices.IndexFunc(open, func(o contrast) bool { return o.String() == c.String() }); j >= 0 {
				c.from = open[j].from
				open = slices.Delete(open, j, j+1)
			}
		}
		for _, ended := range slices.Concat(open, f.newEvents(m, tick)) {
			offer(ended)
		}
		open = found
	}
	for _, c := range open {
		offer(c)
	}
	var chosen []contrast
	for _, topic := range slices.Sorted(maps.Keys(best)) {
		if len(chosen) == 0 || topic <= aboutTarget {
			chosen = append(chosen, best[topic])
		}
	}
	return chosen, nil
}

// newEvents returns the agent's events on a tick of the fork that the original has nothing like at about that time.
func (f Fork) newEvents(m Moment, tick int) (found []contrast) {
	for _, e := range f.Run.AppendEvents(nil, tick, tick) {
		alike := func(o sandbox.Event) bool { return o.Object == e.Object && o.Kind == e.Kind }
		from, to := max(tick-leeway, m.From), min(tick+leeway, m.To)
		if e.Object != m.Agent || slices.ContainsFunc(f.Original.AppendEvents(nil, tick-leeway, tick+leeway), alike) {
			continue
		}
		// The margins of the line must not cut the event off.
		reach := min(tick-from, to-tick)
		found = append(found, contrast{claim{scenes.Expect{Object: m.Agent, Event: &e.Kind}}, aboutEvent, tick - reach, tick + reach})
	}
	return found
}

// differences returns the claims about an agent that hold on a frame of the fork, and not on the original's.
func differences(now, was sandbox.Frame, m Moment) (found []contrast) {
	a, inRun := now.Find(m.Agent)
	b, inOriginal := was.Find(m.Agent)
	if !inRun || !inOriginal {
		return nil
	}
	add := func(about topic, line scenes.Expect) {
		line.Object = m.Agent
		ours, _ := claim{line}.read(now, nil)
		theirs, measured := claim{line}.read(was, nil)
		if ours.holds && measured && !theirs.holds {
			found = append(found, contrast{claim: claim{line}, topic: about})
		}
	}
	tier := a.Alert.Tier
	add(aboutTier, scenes.Expect{Reaches: &tier})
	add(aboutTier, scenes.Expect{NeverExceeds: &tier})
	if target := now.Name(a.Target); target != "" {
		add(aboutOthers, scenes.Expect{Targets: target})
	}
	if line, differs := healthLine(a, b); differs {
		add(aboutHealth, line)
	}
	for _, s := range slices.Concat(signals(now, a), signals(was, b)) {
		about := aboutOthers
		if s.object == m.Target {
			about = aboutTarget
		}
		// Only a sensor that both runs have can be named.
		if !hasSensor(a, s.sensor) || !hasSensor(b, s.sensor) {
			s.sensor = ""
		}
		add(about, scenes.Expect{Detects: s.object, Sensor: s.sensor})
		add(about, scenes.Expect{NeverDetects: s.object, Sensor: s.sensor})
	}
	for _, line := range keyLines(now, was, a, b) {
		add(aboutKey, line)
	}
	const apart = 0.5 // metres
	if gap := a.At.Dist(b.At); gap >= apart && a.Present && b.Present {
		at := geom.V(figure.Round(a.At.X, 2), figure.Round(a.At.Y, 2))
		add(aboutPlace, scenes.Expect{StaysWithin: &scenes.Within{Point: &at, Distance: figure.Round(gap/2, 1)}})
	}
	return found
}

// healthLine returns a claim that parts an agent's health from what it has in the original, half way between the two.
func healthLine(a, b sandbox.Object) (line scenes.Expect, differs bool) {
	const least = 0.1
	if a.Health < 0 || b.Health < 0 || math.Abs(a.Health-b.Health) < least {
		return line, false
	}
	between := figure.Round((a.Health+b.Health)/2, 2)
	if a.Health > b.Health {
		return scenes.Expect{Health: &scenes.HealthRange{Min: &between}}, true
	}
	return scenes.Expect{Health: &scenes.HealthRange{Max: &between}}, true
}

// signal is an object that a sensor detects.
type signal struct{ sensor, object string }

func signals(f sandbox.Frame, agent sandbox.Object) (list []signal) {
	for i, reading := range agent.Senses.Sensors {
		for _, s := range reading.Signals {
			if id := f.Name(s.Entity); id != "" {
				list = append(list, signal{agent.Spec.Rig.Sensors[i].Name, id})
			}
		}
	}
	return list
}

func hasSensor(agent sandbox.Object, name string) bool {
	_, ok := agent.Spec.Sensors.Get(name)
	return ok
}

// keyLines returns a claim for each of an agent's blackboard keys that has another value in the original.
func keyLines(now, was sandbox.Frame, a, b sandbox.Object) (lines []scenes.Expect) {
	const least, widest = 0.02, 0.25 // of a difference that counts, and of a tolerance
	if a.Spec.Rig == nil || b.Spec.Rig == nil {
		return nil
	}
	for slot, key := range a.Spec.Rig.Keys {
		other, ok := b.Spec.Rig.Keys.Index(key.Name)
		value := now.Key(a, slot)
		if !ok || value.Form == setting.IsNull {
			continue
		}
		line := scenes.Expect{Key: key.Name, Equals: words.Rounded(value)}
		gap := claim{line}.miss(was.Key(b, other))
		if value.Form == setting.IsNumber || value.Form == setting.IsList {
			line.Within = figure.Round(min(gap/2, widest), 3)
		}
		if gap >= least {
			lines = append(lines, line)
		}
	}
	return lines
}
