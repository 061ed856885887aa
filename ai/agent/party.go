package agent

import (
	"slices"

	"sightline/ai/behavior"
	"sightline/ai/event"
	"sightline/ai/nav"
	"sightline/ai/party"
	"sightline/physics2d/geom"
)

// group is a party: its founder, whom the settings name as leader, then its followers in the order of their
// bodies. The first who is in the world leads.
type group struct {
	members   []*Agent
	followers int // in the world now
}

func (g *group) founder() *Agent { return g.members[0] }

func (s *Squad) formParties() []*group {
	var followers []*Agent
	leaders := map[string]*Agent{}
	for _, a := range s.agents {
		if a == nil {
			continue
		}
		a.group = nil
		if a.Settings.Party != nil && a.Settings.Party.Leader != a.ID {
			followers = append(followers, a)
			leaders[a.Settings.Party.Leader] = nil
		}
	}
	if len(followers) == 0 {
		return nil
	}
	for _, a := range s.agents {
		if a == nil {
			continue
		}
		if _, named := leaders[a.ID]; named {
			leaders[a.ID] = a
		}
	}
	var groups []*group
	byLeader := map[*Agent]*group{}
	for _, a := range followers {
		leader := leaders[a.Settings.Party.Leader]
		if leader == nil {
			continue
		}
		g := byLeader[leader]
		if g == nil {
			g = &group{members: []*Agent{leader}}
			byLeader[leader] = g
			groups = append(groups, g)
		}
		g.members = append(g.members, a)
		a.group = g
		if leader.group == nil {
			leader.group = g
		}
	}
	return groups
}

// UpdateParties chooses each party's leader, shares its aggro, and places its slots and buffs. Packs share
// their aggro too.
func (s *Squad) UpdateParties() {
	for _, pack := range s.roster.packs {
		s.shareAggro(pack)
	}
	for _, g := range s.roster.parties {
		leader := g.elect()
		if leader == nil {
			continue
		}
		s.shareAggro(g)
		s.clearPassage(leader)
		rank := 0
		for _, a := range g.members {
			if a == leader && a.group == g {
				s.takeLead(a)
			} else if a != leader && a.InWorld() {
				rank++
				s.keepPlace(a, leader, rank)
			}
		}
	}
	s.waiting = slices.DeleteFunc(s.waiting, func(a *Agent) bool { return !s.stillWaits(a) })
}

// formPacks returns the groups of those who share aggro and break off together, with no leader and no formation.
func (s *Squad) formPacks() []*group {
	var packs []*group
	byName := map[string]*group{}
	for _, a := range s.agents {
		if a == nil {
			continue
		}
		a.pack = byName[a.Settings.Pack]
		if a.Settings.Pack == "" {
			continue
		}
		if a.pack == nil {
			a.pack = &group{}
			byName[a.Settings.Pack] = a.pack
			packs = append(packs, a.pack)
		}
		a.pack.members = append(a.pack.members, a)
	}
	return packs
}

// elect returns who leads, or nil if nobody is left, and counts the rest.
func (g *group) elect() (leader *Agent) {
	g.followers = 0
	for _, a := range g.members {
		switch {
		case !a.InWorld():
		case leader == nil:
			leader = a
		default:
			g.followers++
		}
	}
	return leader
}

func (s *Squad) takeLead(a *Agent) {
	if a.Party.Leader == a.Entity() {
		return
	}
	switch old := s.Agent(a.Party.Leader.Body()); {
	case a.Party.Rank == 0 || old == nil:
	case old.Settings.Scripted:
		a.Post = a.Pose
	default:
		a.Post = party.InheritPost(a.Pose, a.Mind.Intent().InFormation, old.At, old.Post)
	}
	if s.Now > 0 {
		s.Note(a, event.LeaderChanged, event.Event{})
	}
	s.leaveParty(a)
	a.Party.Leader = a.Entity()
}

// leaveParty takes away an agent's place and its buff.
func (s *Squad) leaveParty(a *Agent) {
	s.setBuffed(a, nil, false)
	a.Party = party.State{}
}

func (s *Squad) keepPlace(a, leader *Agent, rank int) {
	joining := a.Party.Rank == 0
	a.Party.Leader, a.Party.Rank = leader.Entity(), rank
	if !s.Snaps(a) {
		s.aimSlot(a, leader, joining)
	}
	if a.Settings.Patrol == nil {
		a.Mind.Round = leader.Mind.Round // should it come to lead, it carries on from here
	}
	s.setBuffed(a, leader, a.Party.Earns(leader.Settings.Buff, a.At))
}

// Snaps reports whether an agent is put on its slot, and does not walk there.
func (s *Squad) Snaps(a *Agent) bool {
	return a.Settings.Party != nil && a.Settings.Party.Snap && a.Mind.Intent().InFormation && a.free() && !s.Held
}

// SnapParties moves the slots of the members that snap, and calls place with where each belongs. It is part of
// motion, so that sensors find them where the tick leaves them.
func (s *Squad) SnapParties(place func(*Agent, geom.Pose)) {
	for _, g := range s.roster.parties {
		for _, a := range g.members[1:] {
			leader := s.Agent(a.Party.Leader.Body())
			if a.InWorld() && s.Snaps(a) && a.Party.Rank > 0 && leader.InWorld() {
				s.aimSlot(a, leader, false)
				at := a.Party.Slot
				if !a.Falls() {
					at, _ = s.paths.NearestFree(at, a.radius)
				}
				place(a, geom.Pose{At: at, Facing: a.Party.Heading})
			}
		}
	}
}

func (s *Squad) aimSlot(a, leader *Agent, joining bool) {
	follower := a.asFollower(joining)
	ahead := party.Leader{
		Motion:  leader.Motion,
		Radius:  leader.radius,
		Solid:   leader.Settings.Solid,
		Glances: leader.Settings.Pan != nil || leader.Settings.Turn != behavior.TurnFollow,
		Post:    leader.Post.Facing,
	}
	if s.walks(leader) && leader.Settings.Pan == nil {
		intent := leader.Mind.Intent()
		ahead.Homeward, ahead.AtPost = intent.Retreating, intent.AtPost
	}
	if leader.Walker.Status == nav.Walking {
		ahead.Route = leader.Walker.Path
	}
	if a.Falls() {
		s.aimSlotAside(a, leader, &follower, &ahead)
		return
	}
	a.Party.Aim(s.walls, &follower, &ahead)
}

func (a *Agent) asFollower(joining bool) party.Follower {
	return party.Follower{
		Settings:    a.Settings.Party,
		At:          a.At,
		Radius:      a.radius,
		Solid:       a.Settings.Solid,
		Joining:     joining,
		InFormation: a.Mind.Intent().InFormation,
		Followers:   a.group.followers,
		Clearance:   a.group.founder().radius,
	}
}

func (s *Squad) setBuffed(a, leader *Agent, buffed bool) {
	if a.Party.Buffed == buffed {
		return
	}
	a.Party.Buffed = buffed
	if buffed {
		s.Note(a, event.Buffed, event.Event{Source: leader.ID})
	} else {
		s.Note(a, event.Unbuffed, event.Event{})
	}
}

// bonus returns what its leader's buff gives an agent now.
func (s *Squad) bonus(a *Agent) party.Bonus {
	if a.Party.Buffed && a.Settings.Party != nil {
		if leader := s.Agent(a.Party.Leader.Body()); leader != nil && leader.Settings.Buff != nil {
			return leader.Settings.Buff.In(a.Settings.Party.Formation)
		}
	}
	return party.Bonus{Damage: 1, Defence: 1, Speed: 1}
}
