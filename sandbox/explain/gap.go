package explain

import (
	"fmt"
	"math"

	"sightline/ai"
	"sightline/ai/sensor"
	"sightline/ai/setting"
	"sightline/internal/figure"
)

// How far back, in ticks, to look for an exposure or a noise: two intervals, within these bounds.
const (
	leastLookback = 2 * ai.TickRate
	mostLookback  = 20 * ai.TickRate
)

// lookback returns the first tick that counts as recent for a sensor.
func (q *inquiry) lookback(period int) int {
	if period == 0 {
		period = mostLookback
	}
	return max(q.recording.First(), q.tick-min(max(2*period, leastLookback), mostLookback))
}

// findGap looks for the latest exposure, begun by the tick in question, that
// started and ended with no pulse in it.
func (q *inquiry) findGap(s *Sensor, config *sensor.Config) error {
	first, period := config.Schedule(q.agent)
	if s.Detected || s.Doubt != "" || (period == 1 && first <= q.recording.First()) {
		return nil
	}
	from, last := q.lookback(period), min(q.recording.Last(), q.tick+Lookahead)
	start, caught := -1, false // of the exposure under way
	for tick := from; tick <= last && (tick <= q.tick || (start >= 0 && !caught)); tick++ {
		f, o, err := q.seek(tick)
		if err != nil {
			return err
		}
		i, ok := slot(o, config.Name)
		if !ok {
			continue
		}
		reading := &o.Senses.Sensors[i]
		_, exposed := signalOf(f.Preview(&q.controller, o, i, sensor.Question{}), q.body)
		switch {
		case exposed && start < 0:
			// One that began before the look back may have been caught then.
			start, caught = tick, tick == from && tick > 0
		case !exposed && start >= 0 && !caught:
			s.Gap = &Gap{From: start, To: tick - 1}
			fallthrough
		case !exposed:
			start = -1
		}
		caught = caught || (exposed && reading.Pulsed && reading.Tick == tick)
	}
	if s.Gap != nil {
		q.describeGap(s, config)
	}
	return nil
}

func (q *inquiry) describeGap(s *Sensor, config *sensor.Config) {
	first, period := config.Schedule(q.agent)
	gap, next := s.Gap, nextPulse(first, period, s.Gap.To)
	length := gap.To - gap.From + 1
	gap.Text = fmt.Sprintf("%s was exposed from %s to %s, which fell ", q.target, figure.Time(gap.From), figure.Time(gap.To))
	// Any run of this many ticks holds a pulse of an interval that is no longer.
	gap.Flip = Flip{Path: sensorPath(q.agent, config.Name, "interval"), Value: setting.NumberValue(math.Floor(ai.Seconds(length)*100+1e-9) / 100), Enough: true}
	switch {
	case period == 0:
		gap.Text += "between pulses, which come only on command"
	case next == first:
		gap.Text += "before the first pulse, at " + figure.Time(next)
	default:
		gap.Text += fmt.Sprintf("between the pulses at %s and %s", figure.Time(next-period), figure.Time(next))
	}
	if config.Phase != nil && ai.Ticks(*config.Phase) > gap.From {
		gap.Flip.Path, gap.Flip.Value = sensorPath(q.agent, config.Name, "phase"), setting.NumberValue(figure.Round(ai.Seconds(gap.From), 2))
		gap.Flip.Enough = period > 0
		if period == 0 {
			gap.Flip.Value = setting.NumberValue(0)
		}
	}
	continuous := sensorPath(q.agent, config.Name, "continuous")
	if (config.Type == "ray" || config.Type == "arc") && period > 0 && next != first {
		if found, err := q.player.Frame().Scene().Lookup(continuous); err == nil && !found.Value.Bool {
			gap.Continuous = &Flip{Path: continuous, Value: setting.BoolValue(true), Enough: true}
		}
	}
	// It is the reason for the miss until a second pulse has come after it.
	if period == 0 || q.tick < next+period {
		s.Gates[0].Passed, s.Gates[0].Text, s.Gates[0].Flips = false, gap.Text, gap.Flips()
	}
}

func sensorPath(agent, name, field string) string { return agent + ".sensors." + name + "." + field }
