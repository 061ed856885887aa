package check

import (
	"context"
	"math"
	"slices"

	"sightline/ai"
	"sightline/ai/alert"
	"sightline/internal/figure"
	"sightline/sandbox"
	"sightline/sandbox/replay"
	"sightline/scenes"
)

// leeway is how many ticks earlier or later something may happen in a saved
// check, whose paths are only near the recording's.
const leeway = 15

// outcome is what an agent did on each tick of a moment's span.
type outcome struct {
	Moment
	start   int // the tick that becomes time 0
	tiers   []alert.Tier
	sensors []sensed
	targets []string
	healths []float64 // below 0 where it is unlimited, or there is no agent
	rivals  bool      // at the moment, it has more than one enemy to choose from
}

// sensed says on which ticks of the span one sensor detected the target.
type sensed struct {
	name     string
	sight    bool // it feeds the alert, and does not listen
	detected []bool
}

// propose returns expect lines that say what happened round a moment. Only a live scene has lines about health,
// since a pinned one makes it unlimited and scripts the deaths.
func propose(ctx context.Context, r *replay.Recording, m Moment, start int, live bool) ([]scenes.Expect, error) {
	o, player := outcome{Moment: m, start: start}, r.NewPlayer()
	if err := player.Seek(m.Tick); err != nil {
		return nil, err
	}
	agent, _ := player.Frame().Find(m.Agent)
	o.rivals = len(agent.Threat) > 1 && agent.Alert.Tier == alert.Combat
	for _, config := range agent.Spec.Rig.Sensors {
		o.sensors = append(o.sensors, sensed{name: config.Name, sight: config.Alerts != nil && !config.Listens()})
	}
	for tick := m.From; tick <= m.To; tick++ {
		if err := player.Seek(tick); err != nil {
			return nil, err
		}
		o.observe(player.Frame())
	}
	lines := slices.Concat(o.detections(), o.peak(), o.choice())
	if live {
		lines = append(lines, o.wounds()...)
	}
	return lines, ctx.Err()
}

func (o *outcome) observe(f sandbox.Frame) {
	o.tiers = append(o.tiers, tierOf(f, o.Agent))
	target, health := "", -1.0
	if agent, ok := f.Find(o.Agent); ok {
		target, health = f.Name(agent.Target), agent.Health
	}
	o.targets, o.healths = append(o.targets, target), append(o.healths, health)
	for i := range o.sensors {
		r, _ := claim{scenes.Expect{Object: o.Agent, Detects: o.Target, Sensor: o.sensors[i].name}}.read(f, nil)
		o.sensors[i].detected = append(o.sensors[i].detected, r.holds)
	}
}

// tierOf returns an agent's tier. One that is yet to be spawned is unaware.
func tierOf(f sandbox.Frame, id string) alert.Tier {
	if agent, ok := f.Find(id); ok {
		return agent.Alert.Tier
	}
	return alert.Unaware
}

// line returns a line about the agent over some of the span's ticks, counted from its start.
func (o *outcome) line(from, to int) scenes.Expect {
	seconds := func(i int) float64 { return figure.Round(ai.Seconds(o.From+i-o.start), 2) }
	line := scenes.Expect{Object: o.Agent, From: seconds(max(from, 0)), Within: defaultTolerance}
	if to < o.To-o.From {
		line.To = new(seconds(to))
	}
	return line
}

// defaultTolerance is that of a line that gives none, so that none is written.
const defaultTolerance = 0.001

// detections says what each sensor that matters finds at the moment, over the
// stretch for which that stays so.
func (o *outcome) detections() (lines []scenes.Expect) {
	if o.Target == "" {
		return nil
	}
	now, last := o.Tick-o.From, o.To-o.From
	if !slices.ContainsFunc(o.sensors, func(s sensed) bool { return slices.Contains(s.detected, true) }) {
		line := o.line(0, last)
		line.NeverDetects = o.Target
		return append(lines, line)
	}
	for _, s := range o.sensors {
		from, to, detected := now, now, s.detected[now]
		for from > 0 && s.detected[from-1] == detected {
			from--
		}
		for to < last && s.detected[to+1] == detected {
			to++
		}
		var line scenes.Expect
		if detected {
			line = o.line(max(from, now-leeway)-leeway, min(to, now+leeway)+leeway)
			line.Detects = o.Target
		} else if s.sight {
			if from > 0 {
				from = min(from+leeway, now)
			}
			if to < last {
				to = max(to-leeway, now)
			}
			line = o.line(from, to)
			line.NeverDetects = o.Target
		} else {
			continue
		}
		line.Sensor = s.name
		lines = append(lines, line)
	}
	return lines
}

// choice says whom an agent in a fight with several enemies goes for at the moment, over the stretch for which that stays so.
func (o *outcome) choice() []scenes.Expect {
	now, last := o.Tick-o.From, o.To-o.From
	from, to, target := now, now, o.targets[now]
	if !o.rivals || target == "" {
		return nil
	}
	for from > 0 && o.targets[from-1] == target {
		from--
	}
	for to < last && o.targets[to+1] == target {
		to++
	}
	if to-from < 3*leeway {
		return nil
	}
	line := o.line(from+leeway, to-leeway)
	line.Targets, line.Always = target, true
	return []scenes.Expect{line}
}

// wounds says how low the health of an agent falls, if it is hurt in the span and lives.
func (o *outcome) wounds() []scenes.Expect {
	lowest := slices.Min(o.healths)
	if lowest < 1 || lowest == o.healths[0] {
		return nil
	}
	line := o.line(0, len(o.healths))
	line.Health = &scenes.HealthRange{Min: new(math.Floor(lowest))}
	return []scenes.Expect{line}
}

// peak says the highest tier of the span, from both sides.
func (o *outcome) peak() (lines []scenes.Expect) {
	peak := slices.Max(o.tiers)
	if peak > alert.Unaware {
		line := o.line(0, slices.Index(o.tiers, peak)+leeway)
		line.Reaches = &peak
		lines = append(lines, line)
	}
	if peak < alert.Combat {
		line := o.line(0, len(o.tiers))
		line.NeverExceeds = &peak
		lines = append(lines, line)
	}
	return lines
}
