package agent

// This file is how two parties get past each other in a passage that has room for only one: the smaller backs out,
// and waits beside the way until the other has gone by.

import (
	"cmp"
	"slices"

	"sightline/ai"
	"sightline/ai/faction"
	"sightline/ai/nav"
	"sightline/ai/party"
	"sightline/physics2d"
	"sightline/physics2d/geom"
)

// Wait is an agent's place in a lay-by.
type Wait struct {
	For   ai.Entity // the leader of those who have the right of way
	Spot  geom.Vec
	Mouth geom.Pose // of the passage, facing the way that they are going
	Until int       // the tick at which it stops waiting, whatever has become of them
}

// fellows returns those who go about with an agent and are in the world: its party, or itself alone.
func (a *Agent) fellows() []*Agent {
	if a.group == nil {
		return []*Agent{a}
	}
	return slices.DeleteFunc(slices.Clone(a.group.members), func(m *Agent) bool { return !m.InWorld() })
}

// leaderOf returns who leads an agent, which may be itself.
func (s *Squad) leaderOf(a *Agent) *Agent {
	if leader := s.Agent(a.Party.Leader.Body()); leader != nil && leader.InWorld() {
		return leader
	}
	return a
}

// underWay reports whether an agent is walking somewhere at its ease.
func (s *Squad) underWay(a *Agent) bool {
	return s.walks(a) && a.Walker.Status == nav.Walking && len(a.Walker.Path) > 0 && len(a.Waits) == 0 && !a.Mind.Intent().Hunting
}

// clearPassage settles who gives way, when a party's leader is held up by others who are coming the other way.
func (s *Squad) clearPassage(leader *Agent) {
	if !leader.Walker.HeldUp() || (s.Now+int(leader.Body))%(ai.TickRate/4) != 0 || !s.underWay(leader) {
		return
	}
	way := leader.Walker.Path[0].Sub(leader.At).Unit()
	other := s.oncoming(leader, way)
	if other == nil {
		return
	}
	first, second := leader, other
	if ours, theirs := len(leader.fellows()), len(other.fellows()); ours < theirs || (ours == theirs && leader.Body > other.Body) {
		first, second = other, leader
	}
	if !s.giveWay(second, first) {
		s.giveWay(first, second)
	}
}

// oncoming returns the leader of whoever is just ahead of a leader in a narrow place and bound the other way, or nil.
func (s *Squad) oncoming(leader *Agent, way geom.Vec) *Agent {
	ahead := physics2d.Cast{From: leader.At, Dir: way, Length: 8 * leader.radius, Shape: geom.NewCircle(leader.radius)}
	for _, hit := range s.walls.AppendHits(nil, ahead, physics2d.Filter{MoversOnly: true, Skip: [2]physics2d.BodyID{leader.Body}}) {
		met := s.Agent(hit.Body)
		if met == nil || met.group == leader.group || s.Attitudes.Between(leader.Settings.Team, met.Settings.Team) == faction.Hostile {
			continue
		}
		other := s.leaderOf(met)
		opposed := s.underWay(other) && other.Walker.Path[0].Sub(other.At).Dot(way) < 0
		if opposed && party.Narrow(s.walls, leader.At.Lerp(met.At, 0.5), way, max(leader.radius, met.radius)) {
			return other
		}
	}
	return nil
}

// giveWay sends a leader and its party to a lay-by, and reports whether there is one.
func (s *Squad) giveWay(leader, to *Agent) bool {
	const patience = 90 * ai.TickRate
	members, radius := leader.fellows(), to.radius
	for _, m := range members {
		radius = max(radius, m.radius)
	}
	layBy, found := party.FindLayBy(s.pathsOf(leader), to.At, to.Walker.Path, leader.At, len(members), radius)
	if !found {
		return false
	}
	// Whoever comes out first goes farthest.
	slices.SortStableFunc(members, func(x, y *Agent) int { return cmp.Compare(x.At.DistSq(to.At), y.At.DistSq(to.At)) })
	for i, m := range members {
		m.Waits = append(m.Waits[:0], Wait{For: to.Entity(), Spot: layBy.Spots[i], Mouth: layBy.Mouth, Until: s.Now + patience})
		s.waiting = append(s.waiting, m)
	}
	return true
}

// stillWaits lets an agent go on once the passage is clear, and reports whether it is not yet.
func (s *Squad) stillWaits(a *Agent) bool {
	if len(a.Waits) == 0 {
		return false
	}
	wait := &a.Waits[0]
	inside := func(m *Agent) bool {
		return m.Walker.Status == nav.Walking && m.At.Sub(wait.Mouth.At).Dot(geom.Dir(wait.Mouth.Facing)) < 2*m.radius
	}
	other := s.Agent(wait.For.Body())
	if other == nil || !other.InWorld() || s.Now >= wait.Until || !slices.ContainsFunc(other.fellows(), inside) {
		a.Waits = a.Waits[:0]
	}
	return len(a.Waits) > 0
}
