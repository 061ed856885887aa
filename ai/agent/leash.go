package agent

import (
	"sightline/ai"
	"sightline/ai/event"
	"sightline/ai/leash"
	"sightline/ai/nav"
	"sightline/ai/party"
	"sightline/physics2d/geom"
)

// UpdateLeashes breaks off the hunts that have gone too far, and ends the walks home. When one agent breaks
// off, so do its party and its pack.
func (s *Squad) UpdateLeashes() {
	for _, a := range s.roster.leashed {
		if a.InWorld() && (a.Mind.Intent().Hunting || !a.Leash.Slack()) {
			s.updateLeash(a)
		}
	}
}

func (s *Squad) updateLeash(a *Agent) {
	outcome := a.Leash.Update(a.tether, s.leashSituation(a))
	if outcome.Ending != "" {
		s.StopReturning(a, outcome.Ending)
	}
	if !outcome.Exceeded && !outcome.GaveUp {
		return
	}
	why := ""
	if outcome.GaveUp {
		why = "there is no way to its target"
	}
	s.BreakOff(a, nil, why)
	for _, g := range [...]*group{a.group, a.pack} {
		for i := 0; g != nil && i < len(g.members); i++ {
			if member := g.members[i]; member.InWorld() && !member.Leash.Returning {
				s.BreakOff(member, a, "")
			}
		}
	}
}

func (s *Squad) leashSituation(a *Agent) leash.Situation {
	now := leash.Situation{
		Tick:        s.Now,
		At:          a.At,
		Hunting:     a.Mind.Intent().Hunting,
		Walks:       s.walks(a),
		Arrived:     a.Walker.Status == nav.Arrived,
		Unreachable: a.Walker.Status == nav.Unreachable,
	}
	if a.tether.GiveUpAfter > 0 {
		now.NoWay = a.Threat.CutOff(a.Target) || (now.Unreachable && !a.Mind.Intent().Attack)
	}
	if a.Leash.Stranded() {
		now.HasWayHome = func() bool { return s.findsWayHome(a) }
	}
	return now
}

// findsWayHome reports whether there is a path home. It looks once a second.
func (s *Squad) findsWayHome(a *Agent) bool {
	if (s.Now+int(a.Body))%ai.TickRate != 0 {
		return false
	}
	_, found := s.wayTo(a, s.wayHome(a))
	return found
}

// BreakOff calms one agent and, if it has a leash, sends it home. with is the fellow whose leash broke, or nil if
// it was its own. why is for the log, and is empty for a leash that was only too short.
func (s *Squad) BreakOff(a, with *Agent, why string) {
	e := event.Event{Amount: a.At.Dist(a.Leash.Centre(a.tether, a.At)), Position: new(a.At), Detail: why}
	if with != nil {
		e.Source = with.ID
	}
	s.Note(a, event.LeashBroken, e)
	s.calm(a, "leash")
	if a.tether == nil {
		return
	}
	a.Leash.Break(s.Now)
	a.Leash.Engage(a.tether, a.At, true)
	if a.tether.Heal {
		a.Health = a.Settings.Health
	}
}

// StopReturning ends an agent's walk home, so that it listens again.
func (s *Squad) StopReturning(a *Agent, why leash.Ending) {
	a.Leash.Returning = false
	a.nextPulse = 0
	if len(a.station) > 0 && why != leash.NoPath {
		a.Post, a.station = a.station[0], a.station[:0]
	}
	s.Note(a, event.Returned, event.Event{Detail: string(why)})
}

// settleHome fixes an agent's home: where its party's settings say, or else where the party's founder stands on
// the first tick. One who comes later has the founder's home, or else the place where it appears.
func (s *Squad) settleHome(a *Agent) {
	switch home := leash.Home(a.Settings.Leash, a.foundersLeash()); {
	case home != nil:
		a.Leash.Home = *home
	case s.Now > 0 && !a.newcomer:
	case a.group == nil || a.group.founder() == a:
		a.Leash.Home = a.At
	case s.Now > 0:
		a.Leash.Home = a.group.founder().Leash.Home
	default:
		a.Leash.Home = a.group.founder().At
	}
	a.newcomer = false
}

// settleLeash follows a change of settings, which may have moved the home or taken the leash off.
func (s *Squad) settleLeash(a *Agent) {
	s.settleHome(a)
	if a.Leash.Returning && a.tether == nil {
		s.StopReturning(a, leash.NoLeash)
	}
}

func (a *Agent) foundersLeash() *leash.Settings {
	if a.group == nil {
		return nil
	}
	return a.group.founder().Settings.Leash
}

// wayHome returns where an agent walks back to: where the fight began, or home, or its slot round that.
func (s *Squad) wayHome(a *Agent) geom.Vec {
	if a.Leash.Engaged {
		return a.Leash.Began
	}
	if a.Party.Rank == 0 || a.Settings.Party == nil {
		return a.Leash.Home
	}
	place, follower := a.Party, a.asFollower(false)
	place.Heading = a.group.founder().Post.Facing
	if a.Falls() {
		return s.slotAside(a, a.Leash.Home, place.AimAside(&follower, &party.Leader{Homeward: true, Post: place.Heading}))
	}
	return place.SlotRound(s.walls, &follower, a.Leash.Home)
}
