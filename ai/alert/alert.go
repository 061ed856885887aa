// Package alert turns perception into one of four tiers. Awareness rises while
// an enemy is perceived; a timer then lets the tier down one step at a time.
//
// Timers are deadlines counted from the stimulus. News passed on by an ally
// keeps the time of the first stimulus, so allies cannot keep each other alert.
//
//   - Tune: [Settings] for an agent, [Feed] for a sensor, [Shout].
//   - Run a whole tick: [State.Step]. Look ahead: [Settings.TicksTo].
//   - Raise: [State.Perceive], [State.Hear], [State.Provoke], [State.Tell].
//   - Calm down: [State.Decay], [State.Timer].
package alert

import (
	"sightline/ai"
	"sightline/physics2d/geom"
)

// Hold is how long each tier lasts once nothing is perceived.
type Hold struct {
	Unaware    float64 `unit:"s" min:"0" max:"86400" soft:"0,30" default:"2" help:"How long partial awareness lingers before it clears."`
	Suspicious float64 `unit:"s" min:"0" max:"86400" soft:"0,30" default:"3" help:"Time from suspicious to unaware."`
	Alert      float64 `unit:"s" min:"0" max:"86400" soft:"0,30" default:"5" help:"Time from alert to suspicious."`
	Combat     float64 `unit:"s" min:"0" max:"86400" soft:"0,30" default:"8" help:"Time from combat to alert."`
}

// Ticks returns the hold of a tier. It is at least one tick.
func (h *Hold) Ticks(t Tier) int {
	return max(1, ai.Ticks([...]float64{h.Unaware, h.Suspicious, h.Alert, h.Combat}[min(t, Combat)]))
}

// Settings tune an agent's alert.
type Settings struct {
	TimeToDetect float64 `unit:"s" min:"0" max:"86400" soft:"0.1,10" default:"1" help:"Time from unaware to combat with an enemy in full view."`
	Hold         Hold    `help:"How long each tier lasts once nothing is perceived."`
}

// Feed is what one sensor's signals do to the alert.
type Feed struct {
	Weight  float64 `min:"0" max:"1000" soft:"0,3" default:"1" help:"Multiplies the strength of this sensor's signals."`
	Cap     Tier    `default:"combat" help:"The highest tier that this sensor can raise."`
	Instant Tier    `default:"unaware" help:"The tier to jump to on detection, as a tripwire does."`
}

// Shout tunes how an agent tells its allies what it knows.
type Shout struct {
	Radius float64 `unit:"m" above:"0" max:"10000" soft:"1,40" default:"12" handle:"radius" help:"How far the shout carries. Allies need ears to hear it."`
	Tier   Tier    `default:"combat" help:"The lowest tier at which the agent shouts."`
	Every  float64 `unit:"s" min:"0.1" max:"86400" soft:"0.5,10" default:"2" help:"The least time between shouts. Only fresh news is shouted."`
}

// Due reports whether an agent has news to shout: news that is at least as fresh as a tick, at a tier that is
// high enough. The shout may be nil.
func (s *Shout) Due(a *State, fresh int) bool {
	return s != nil && a.Tier >= max(s.Tier, Suspicious) && a.Last.Tick >= fresh
}

// Stimulus is one piece of knowledge about an enemy.
type Stimulus struct {
	About    ai.Entity // Unknown when the enemy is not identified
	Position geom.Vec
	Strength float64
	Tick     int // when it was first perceived, by whoever perceived it
	Means    Means
	Sensor   int       // index of the sensor, for Sensed, Heard and Shouted
	From     ai.Entity // who passed it on, for Shouted, Radioed and Shared
	// Worth is the highest tier whose timer it refilled. That is all it can do for
	// an ally, so a footstep keeps a party in combat no longer than a lone agent.
	Worth Tier
	// Evidence is the body or door that it is about, if it is not about an enemy.
	Evidence ai.Entity
}

// State is one agent's alert. The zero State is unaware and disabled.
type State struct {
	Enabled   bool // false once there is nothing left to decay
	Tier      Tier
	Awareness float64 // 0 to 1
	Deadline  int     // the tick at which the tier drops
	Found     bool    // an enemy is perceived this tick, identified or not
	Last      Stimulus
}

// Timer returns the seconds left at this tier.
func (a *State) Timer(tick int) float64 {
	if !a.Enabled {
		return 0
	}
	return ai.Seconds(max(0, a.Deadline-tick))
}

// Shorten cuts the running timer to its tier's hold, for when the holds have been changed.
func (a *State) Shorten(s *Settings, tick int) {
	if a.Enabled {
		a.Deadline = min(a.Deadline, tick+s.Hold.Ticks(a.Tier))
	}
}

// Sight is an enemy that stands in a sensor's signals, with that sensor's feed.
type Sight struct {
	Stimulus
	Feed *Feed
}

// Perceive runs once a tick with every enemy that is in a sensor's signals.
// Awareness rises by the strongest sight that is still below its cap.
func (a *State) Perceive(s *Settings, tick int, sights []Sight) {
	a.Found = false
	awareness, strongest, reach := a.Awareness, -1.0, Unaware
	for _, sight := range sights {
		feed := sight.Feed
		strength := sight.Strength * feed.Weight
		if strength <= 0 && feed.Instant == Unaware {
			continue
		}
		risen := 1.0
		if s.TimeToDetect > 0 {
			risen = a.Awareness + strength/float64(s.TimeToDetect*ai.TickRate)
		}
		awareness = max(awareness, min(risen, feed.Cap.Threshold()), feed.Instant.Threshold())
		reach = max(reach, feed.Cap, feed.Instant)
		if strength > strongest {
			strongest, a.Last, a.Found = strength, sight.Stimulus, true
		}
	}
	if a.Found {
		a.Last.Worth = a.raise(s, tick, awareness, reach)
	}
}

// Hear adds a noise's weighted loudness once, and makes the agent at least
// suspicious.
func (a *State) Hear(s *Settings, tick int, noise Stimulus, feed *Feed) {
	if feed.Weight <= 0 && feed.Instant == Unaware {
		return
	}
	awareness := max(a.Awareness+float64(noise.Strength*feed.Weight), Suspicious.Threshold())
	noise.Worth = a.raise(s, tick, max(min(awareness, feed.Cap.Threshold()), feed.Instant.Threshold()), max(feed.Cap, feed.Instant))
	if !a.Found {
		a.Last = noise
	}
}

// Provoke sends the agent straight to combat, as damage does.
func (a *State) Provoke(s *Settings, by Stimulus) {
	by.Worth = a.raise(s, by.Tick, 1, Combat)
	a.Last = by
}

// Notice raises the agent to a tier for a piece of evidence. Word of an enemy that is worth as much stays the last.
func (a *State) Notice(s *Settings, clue Stimulus, tier Tier) {
	outranked := a.Enabled && a.Tier >= tier && a.Last.Evidence == ai.Unknown && a.Last.About != ai.Unknown
	clue.Worth = a.raise(s, clue.Tick, tier.Threshold(), tier)
	if !outranked {
		a.Last = clue
	}
}

// Linger refills the timer, for an agent that is on its way to act on what it knows.
func (a *State) Linger(s *Settings, tick int) {
	if a.Enabled {
		a.Deadline = max(a.Deadline, tick+s.Hold.Ticks(a.Tier))
	}
}

// Tell passes on an ally's news, worth a tier. The timer counts from the first
// stimulus, so old news raises less or nothing. Tell reports whether the agent
// learned anything.
func (a *State) Tell(s *Settings, tick int, news Stimulus, tier Tier) bool {
	deadline := news.Tick + s.Hold.Ticks(tier)
	news.Worth = tier
	for deadline <= tick && tier > Unaware {
		tier--
		deadline += s.Hold.Ticks(tier)
	}
	fresher := !a.Enabled || news.Tick > a.Last.Tick
	if tier == Unaware || (tier <= a.Tier && !fresher) {
		return false
	}
	if tier > a.Tier || (tier == a.Tier && deadline > a.Deadline) {
		a.Deadline = deadline
	}
	if fresher || tier > a.Tier {
		a.Last = news
	}
	a.Enabled, a.Tier, a.Awareness = true, max(a.Tier, tier), max(a.Awareness, tier.Threshold())
	return true
}

// raise lifts awareness, never lowering it, and refills the timer unless the
// tier is above what the stimulus can reach. It returns the stimulus's worth.
func (a *State) raise(s *Settings, tick int, awareness float64, reach Tier) Tier {
	const roundoff = 1e-9 // so that sixty sixtieths make one
	a.Enabled, a.Awareness = true, max(a.Awareness, awareness)
	for a.Tier < Combat && a.Awareness+roundoff >= (a.Tier+1).Threshold() {
		a.Tier++
		a.Awareness = max(a.Awareness, a.Tier.Threshold())
	}
	if a.Tier <= reach {
		a.Deadline = tick + s.Hold.Ticks(a.Tier)
	}
	return min(a.Tier, reach)
}

// Decay runs once a tick, after the stimuli. When the timer has run out the
// tier drops by one; at unaware the alert is disabled.
func (a *State) Decay(s *Settings, tick int) {
	if !a.Enabled || tick < a.Deadline {
		return
	}
	if a.Tier == Unaware {
		*a = State{}
		return
	}
	a.Tier--
	a.Awareness, a.Deadline = a.Tier.Threshold(), tick+s.Hold.Ticks(a.Tier)
}
