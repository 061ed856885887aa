package agent

import (
	"cmp"
	"slices"

	"sightline/ai"
	"sightline/ai/alert"
	"sightline/ai/behavior"
	"sightline/physics2d"
)

// Report is what a witness has to tell, and to whom. It has one for as long as it is alarmed.
type Report struct {
	News alert.Stimulus // the latest that it saw for itself
	To   ai.Entity      // Unknown while there is nobody to tell
	Told bool
}

func (a *Agent) fights() bool { return a.Settings.Behavior.Reaction == behavior.Fight }

// updateWitnesses has each witness choose a friend to run to, and tell him once it is there. It reports once for
// each time that it is alarmed, and only what it knows at first hand, so witnesses cannot keep a level alert.
func (s *Squad) updateWitnesses() {
	for _, a := range s.roster.witnesses {
		last := a.Alert.Last
		alarmed := a.Alert.Tier >= max(a.Settings.Behavior.InvestigateAt, alert.Suspicious)
		switch {
		case !a.InWorld() || a.Alert.Tier == alert.Unaware:
			a.Reports = a.Reports[:0]
		case len(a.Reports) > 0:
			s.carryReport(a, &a.Reports[0])
		case alarmed && last.Means.FirstHand():
			a.Reports = append(a.Reports, Report{News: last, To: s.findHelper(a)})
		}
	}
}

func (s *Squad) carryReport(a *Agent, r *Report) {
	const (
		patience = 60 * ai.TickRate // for which the errand keeps it alarmed
		earshot  = 1.2              // metres between the two bodies
	)
	if r.Told {
		return
	}
	if a.Alert.Last.Means.FirstHand() {
		r.News = a.Alert.Last
	}
	if (s.Now+int(a.Body))%ai.TickRate == 0 {
		r.To = s.findHelper(a)
	}
	helper := s.helperOf(a)
	if helper == nil {
		return
	}
	if s.Now < r.News.Tick+patience {
		a.Alert.Linger(&a.Settings.Alert, s.Now)
	}
	walls := physics2d.Filter{WallsOnly: true, Skip: [2]physics2d.BodyID{a.Body, helper.Body}}
	if a.At.Dist(helper.At) > a.radius+helper.radius+earshot || s.space.Blocked(a.At, helper.At, walls) {
		return
	}
	// The helper's timer counts from the telling, however long the run was.
	news := r.News
	news.Means, news.Sensor, news.From = alert.Reported, 0, a.Entity()
	news.Tick, news.Worth = s.Now, min(a.Alert.Tier, alert.Alert)
	r.Told = true
	s.tell(helper, news)
}

// helperOf returns whom an agent is on its way to tell, or nil.
func (s *Squad) helperOf(a *Agent) *Agent {
	if len(a.Reports) == 0 || a.Reports[0].Told {
		return nil
	}
	helper := s.Agent(a.Reports[0].To.Body())
	if helper == nil || !helper.InWorld() {
		return nil
	}
	return helper
}

// findHelper returns the nearest friend who fights and can be reached, or Unknown.
func (s *Squad) findHelper(a *Agent) ai.Entity {
	const tries = 8
	var friends []*Agent
	for _, other := range s.roster.sensing {
		able := other.InWorld() && other.fights() && other.Settings.hasSensors() && other.Settings.Speed > 0 && !other.Leash.Returning
		if other != a && able && s.allied(a, other) {
			friends = append(friends, other)
		}
	}
	slices.SortStableFunc(friends, func(x, y *Agent) int { return cmp.Compare(x.At.DistSq(a.At), y.At.DistSq(a.At)) })
	for _, friend := range friends[:min(len(friends), tries)] {
		if _, found := s.wayTo(a, friend.At); found {
			return friend.Entity()
		}
	}
	return ai.Unknown
}
