package main

import (
	_ "embed"
	"strconv"

	"github.com/jakecoffman/cp/v2"

	"sightline/ai/agent"
	"sightline/ai/behavior"
	"sightline/ai/event"
	"sightline/ai/party"
	"sightline/ai/setting"
	"sightline/ai/stealth"
	"sightline/physics2d/geom"
)

//go:embed guards.json
var export []byte

// game is the rules: take the gem, and bring it back to the entrance.
type game struct {
	*level
	squad  *agent.Squad
	player *agent.Agent
	guards []*agent.Agent
	link   *debugLink // nil unless it is linked to Sightline

	hasGem     bool
	gems, died int
	log        []event.Event // the latest that are worth showing
}

// controls is what the player asks for on one frame.
type controls struct {
	way    geom.Vec
	stance stealth.Stance
	coin   *geom.Vec // where one is thrown
	bugKey bool
}

func newGame() (*game, error) {
	tuned, err := agent.ReadExport(export)
	if err != nil {
		return nil, err
	}
	g := &game{level: newLevel()}
	g.squad = agent.NewSquad(g, tuned.Layers)
	for number := 1; number < len(g.things); number++ {
		g.things[number].name += "-" + strconv.Itoa(number)
		g.enlist(g.squad, number, agent.DefaultSettings())
	}
	g.player = g.enlist(g.squad, g.addCharacter("player", entrance, 90), tuned.Archetypes["thief"])
	g.player.SetDriven(true)

	guard := tuned.Archetypes["guard"]
	captain, escort, sentry := guard, guard, guard
	captain.Patrol = &behavior.Patrol{Wait: 1, Points: []behavior.Stop{{At: geom.V(20, 5)}, {At: geom.V(20, 14)}, {At: geom.V(9, 14)}, {At: geom.V(9, 5)}}}
	escort.Party = new(setting.Defaults[party.Settings]())
	escort.Party.Leader, escort.Party.Spacing = "captain", 1.5
	sentry.Pan = &behavior.Pan{From: -170, To: -50, Speed: 30, Wait: 1}
	g.addGuard("captain", geom.V(14, 5), 0, captain)
	g.addGuard("left", geom.V(13, 6), 0, escort)
	g.addGuard("right", geom.V(13, 4), 0, escort)
	g.addGuard("sentry", geom.V(25.5, 11.5), -90, sentry)
	return g, nil
}

func (g *game) addGuard(name string, at geom.Vec, facing float64, settings agent.Settings) {
	g.guards = append(g.guards, g.enlist(g.squad, g.addCharacter(name, cp.Vector(at), facing), settings))
}

// Notify is for agent.Host.
func (g *game) Notify(e event.Event) {
	const shown = 4
	g.link.notify(e)
	switch e.Kind {
	case event.AlertChanged, event.LeashBroken, event.Damaged, event.Died:
		g.log = append(g.log[max(0, len(g.log)+1-shown):], e)
	}
}

// step plays one frame.
func (g *game) step(in controls, seconds float64) {
	const coinCarries = 9 // metres
	if !g.link.beginFrame() {
		return
	}
	body := g.things[g.player.Body].body
	g.player.Stance = in.stance
	body.SetVelocityVector(cp.Vector(in.way.Limit(1).Scale(g.player.FullSpeed())))
	if in.coin != nil {
		g.squad.MakeNoise(*in.coin, coinCarries, nil)
	}
	g.think(g.squad, g.guards, seconds)
	g.link.endFrame(in.bugKey)
	g.space.Step(seconds)

	switch at := body.Position(); {
	case !g.player.Present:
		g.died, g.hasGem = g.died+1, false
		body.SetPosition(entrance)
		g.squad.Respawn(g.player, geom.Pose{At: geom.Vec(entrance)})
		g.player.SetDriven(true)
	case at.Distance(pedestal) < 1:
		g.hasGem = true
	case g.hasGem && at.Distance(entrance) < 1:
		g.gems, g.hasGem = g.gems+1, false
	}
}
