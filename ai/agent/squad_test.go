package agent_test

import (
	"slices"
	"testing"

	"sightline/ai"
	"sightline/ai/agent"
	"sightline/ai/alert"
	"sightline/ai/event"
	"sightline/ai/faction"
	"sightline/ai/sensor"
	"sightline/physics2d"
	"sightline/physics2d/geom"
)

const cast = `{"sightline_export": 1, "engine": "plain", "conventions": {"units_per_metre": 1}, "layers": ["wall", "character"], "agents": {},
"attitudes": {"guards": {"guests": "neutral"}},
"archetypes": {
  "guard": {"team": "guards", "speed": 2, "health": 10, "corpse": true, "notices": ["bodies"],
            "sensors": {"eyes": {"type": "optical", "range": 10, "interval": 0.1}}},
  "thief": {"team": "thieves", "health": 10},
  "guest": {"team": "guests"}}}`

// game is the least host: its bodies do exactly as they wish.
type game struct {
	*agent.Squad
	cast   *agent.Export
	world  *physics2d.World
	agents []*agent.Agent
	events []event.Event
}

func newGame(t *testing.T) *game {
	tuned, err := agent.ReadExport([]byte(cast))
	if err != nil {
		t.Fatal(err)
	}
	g := &game{cast: tuned, world: physics2d.NewWorld()}
	g.Squad = agent.NewSquad(g, tuned.Layers)
	g.Attitudes = faction.NewTable(tuned.Attitudes)
	return g
}

func (g *game) Space() sensor.Space { return g.world }

func (g *game) Notify(e event.Event) { g.events = append(g.events, e) }

func (g *game) add(id, archetype string, x, y float64) *agent.Agent {
	a := &agent.Agent{Body: physics2d.BodyID(len(g.agents) + 1), ID: id, Kind: physics2d.Dynamic, Settings: g.cast.Archetypes[archetype]}
	a.Settings.Parts = []physics2d.Collider{{Shape: geom.NewCircle(0.4), Layer: 1}}
	at := physics2d.Motion{Pose: geom.Pose{At: geom.V(x, y)}}
	g.world.Put(a.Body, physics2d.Body{Kind: a.Kind, Motion: at, Solid: true, Colliders: a.Settings.Parts})
	g.Add(a)
	g.agents = append(g.agents, a)
	return a
}

func (g *game) play(seconds float64) {
	for range ai.Ticks(seconds) {
		g.Update(ai.Seconds(1))
		for _, a := range g.agents {
			if !a.HasBody() {
				g.world.Remove(a.Body)
			} else {
				g.world.Place(a.Body, physics2d.Motion{Pose: geom.Pose{At: a.At.AddScaled(a.Wish.Velocity, ai.Seconds(1)), Facing: a.Wish.Facing}})
			}
		}
	}
}

func (g *game) happened(id string, kind event.Kind) bool {
	return slices.ContainsFunc(g.events, func(e event.Event) bool { return e.Object == id && e.Kind == kind })
}

func TestAGuardHuntsDownAThiefAndGoesBackToHisPost(t *testing.T) {
	g := newGame(t)
	guard, thief := g.add("gus", "guard", 0, 0), g.add("thief", "thief", 6, 0)
	if g.play(1.5); guard.Alert.Tier != alert.Combat || guard.Target != thief.Entity() {
		t.Fatalf("he is %s, and targets %q", guard.Alert.Tier, g.Name(guard.Target))
	}
	if g.play(3); !g.happened("thief", event.Died) || guard.Alert.Tier != alert.Unaware {
		t.Fatalf("the thief has %v health, and the guard is %s", thief.Health, guard.Alert.Tier)
	}
	if g.play(5); guard.At.Len() > 0.2 {
		t.Errorf("he is at %v", guard.At)
	}
}

func TestANeutralIsLeftAloneUntilHeDoesHarm(t *testing.T) {
	g := newGame(t)
	guard, other, guest := g.add("gus", "guard", 0, 0), g.add("hal", "guard", 0, 2), g.add("guest", "guest", 6, 0)
	if g.play(3); guard.Alert.Enabled {
		t.Fatalf("he is %s of a guest", guard.Alert.Tier)
	}
	g.Hurt(guard, guest, 1)
	if g.play(3); guard.Target != guest.Entity() || !g.happened("gus", event.Attacked) || other.Alert.Enabled {
		t.Errorf("the victim targets %q, and the other guard is %s", g.Name(guard.Target), other.Alert.Tier)
	}
}

func TestATakeDownLeavesABodyThatAFriendNotices(t *testing.T) {
	g := newGame(t)
	finder, victim, thief := g.add("gus", "guard", 0, 0), g.add("hal", "guard", 9.9, 0), g.add("thief", "thief", 9.9, 1.3)
	unseen := thief.Settings
	unseen.Stances.Walk.Visibility = 0
	g.Tune(thief, unseen)
	g.play(1)
	g.TakeDown(thief, victim)
	if g.play(1); !victim.Corpse || !g.happened("gus", event.Noticed) || finder.Alert.Tier != alert.Alert {
		t.Fatalf("the victim has %v health, and the finder is %s", victim.Health, finder.Alert.Tier)
	}
	if g.play(40); finder.Alert.Enabled {
		t.Errorf("the body keeps him %s", finder.Alert.Tier)
	}
}
