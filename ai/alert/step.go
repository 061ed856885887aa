package alert

import "sightline/ai"

// Noise is something that a sensor heard. If its Means is [Shouted], it is an ally's news, with its Worth.
type Noise struct {
	Stimulus
	Feed *Feed
}

// Input is what an agent perceives on one tick.
type Input struct {
	Sights []Sight
	Noises []Noise
	// Lasting, if above 1, makes the sights count for so many ticks. Analysis takes long steps with it.
	Lasting int
}

// Progress is one part of a [State.Step] that changed the tier or took in a noise.
type Progress struct {
	Was     Tier   // the tier before it
	Noise   *Noise // the noise that was taken in, if it was one
	Decayed bool   // the timer ran out
}

// Step runs one tick: the sights, then each noise in turn, then decay. Runs and analysis both go through it.
// report, if it is not nil, is called after each part that did something.
func (a *State) Step(s *Settings, tick int, in Input, report func(Progress)) {
	if report == nil {
		report = func(Progress) {}
	}
	watching := *s
	if in.Lasting > 1 {
		watching.TimeToDetect /= float64(in.Lasting)
	}
	was := a.Tier
	a.Perceive(&watching, tick, in.Sights)
	if a.Tier != was {
		report(Progress{Was: was})
	}
	for i := range in.Noises {
		was = a.Tier
		if a.takeIn(s, tick, &in.Noises[i]) {
			report(Progress{Was: was, Noise: &in.Noises[i]})
		}
	}
	was = a.Tier
	a.Decay(s, tick)
	if a.Tier != was {
		report(Progress{Was: was, Decayed: true})
	}
}

// takeIn reports whether a noise told the agent anything.
func (a *State) takeIn(s *Settings, tick int, n *Noise) bool {
	if n.Means == Shouted {
		return a.Tell(s, tick, n.Stimulus, n.Worth)
	}
	a.Hear(s, tick, n.Stimulus, n.Feed)
	return true
}

// TicksTo returns how many ticks take an agent from unaware to a tier, when the sights stand on every tick and
// the noises come on the first tick of every beat. It is false if that takes more than a day.
//
// It steps a real alert. Between two thresholds each beat adds the same awareness, so it measures that and skips
// to just short of the next.
func (s *Settings) TicksTo(tier Tier, in Input, beat int) (ticks int, ever bool) {
	const day = 86400 * ai.TickRate
	var a State
	for {
		before := a
		for i := range max(beat, 1) {
			now := Input{Sights: in.Sights}
			if i == 0 {
				now.Noises = in.Noises
			}
			a.Step(s, ticks, now, nil)
			ticks++
			if a.Tier >= tier {
				return ticks, true
			}
		}
		if a.Tier > before.Tier {
			continue
		}
		rate := a.Awareness - before.Awareness
		beatsLeft := ((a.Tier + 1).Threshold() - a.Awareness) / rate
		if !(rate > 0) || beatsLeft*float64(beat) > day {
			return 0, false
		}
		skipped := max(0, int(beatsLeft)-1)
		ticks += skipped * beat
		a.Deadline += skipped * beat
		a.Awareness += float64(float64(skipped) * rate)
	}
}
