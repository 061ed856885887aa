package play

import (
	"context"
	"math/rand/v2"

	"sightline/ai"
	"sightline/ai/event"
	"sightline/ai/stealth"
	"sightline/internal/figure"
	"sightline/physics2d"
	"sightline/physics2d/geom"
	"sightline/sandbox"
	"sightline/sandbox/replay"
	"sightline/scenes"
)

// player is the hands on the keys in one run. Its methods play the ticks that they take, and do nothing once the
// run is over, so that a tactic reads as a list of steps.
type player struct {
	ctx   context.Context
	level *Level
	run   run
	world *sandbox.World
	frame sandbox.Frame
	visit replay.Visit
	over  bool

	self   sandbox.Object
	legs   legs
	random *rand.Rand
	hurry  bool
	blows  int // that it has taken
}

func (p *player) takeOver() {
	p.self, _ = p.frame.Find(p.level.player.ID)
	p.legs = p.level.legsIn(p.frame, p.self.Spec, p.level.opensByHand)
	p.do(scenes.Command{Drive: &scenes.Drive{Object: p.self.Spec.ID}})
}

// do gives a command. One that is refused changes nothing, as when a key is pressed at the wrong time.
func (p *player) do(c scenes.Command) {
	if !p.over {
		_ = p.run.Apply(c)
	}
}

// step plays a tick, and reports whether the run goes on. It ends when the player dies, or has taken such a beating
// that a real one would have.
func (p *player) step() bool {
	const beaten = 20
	if p.over {
		return false
	}
	p.run.Step()
	for _, e := range p.world.Events() {
		if e.Kind == event.Damaged && p.legs != nil && e.Object == p.self.Spec.ID {
			p.blows++
		}
	}
	died := p.legs != nil && (!p.self.Present || p.self.Life > 0 || !p.self.Driven || p.blows >= beaten)
	p.over = !p.visit(p.frame, p.world.Events()) || died || p.ctx.Err() != nil
	return !p.over
}

// during plays for some seconds, and calls each before every tick until that returns false.
func (p *player) during(seconds float64, each func() bool) {
	for end := p.world.Tick() + ai.Ticks(seconds); p.world.Tick() < end && !p.over && each(); {
		p.step()
	}
}

// every is true once in so many seconds.
func (p *player) every(seconds float64) bool { return p.world.Tick()%max(1, ai.Ticks(seconds)) == 0 }

func (p *player) between(least, most float64) float64 {
	return geom.Lerp(least, most, p.random.Float64())
}

func (p *player) oneIn(n int) bool { return p.random.IntN(n) == 0 }

func (p *player) pick(places []geom.Vec) geom.Vec { return places[p.random.IntN(len(places))] }

func (p *player) anyWay() geom.Vec { return geom.Dir(p.between(0, 360)) }

// drive leans the stick. A change too small to matter is left out, which keeps the recording short.
func (p *player) drive(direction geom.Vec) {
	direction = geom.V(figure.Round(direction.X, 2), figure.Round(direction.Y, 2))
	if direction.Dist(p.self.Drive) > 0.04*direction.Len() {
		p.do(scenes.Command{Drive: &scenes.Drive{Object: p.self.Spec.ID, Direction: direction}})
	}
}

func (p *player) take(stance stealth.Stance) {
	if p.self.Stance != stance {
		p.do(scenes.Command{Stance: &scenes.TakeStance{Object: p.self.Spec.ID, To: stance}})
	}
}

func (p *player) wait(seconds float64) {
	p.drive(geom.Vec{})
	p.during(seconds, func() bool { return true })
}

func (p *player) makeNoise() {
	p.do(scenes.Command{Noise: &scenes.Noise{Source: p.self.Spec.ID, Radius: 8}})
}

// dawdle returns some seconds to wait, so as to meet the patrols at another point of their rounds.
func (p *player) dawdle() float64 {
	if delay := p.between(-4, 8); !p.hurry {
		return max(0, delay)
	}
	return 0
}

// setOff dawdles, and takes any stance.
func (p *player) setOff() {
	p.wait(p.dawdle())
	if stance := stealth.Stance(p.random.IntN(3)); p.hurry {
		p.take(stealth.Run)
	} else {
		p.take(stance)
	}
}

// goTo goes to the nearest place to a point at which the player can stand, and reports whether it got there. If a
// door that a rule opens is in the way, it first tries the places that set off such rules.
func (p *player) goTo(goal geom.Vec) bool {
	state := p.travel(goal)
	for i := 0; state == noWay && i < min(3, len(p.level.switches)) && p.level.reaches(goal); i++ {
		if p.travel(p.pick(p.level.switches)) == there {
			p.wait(2.5)
			state = p.travel(goal)
		}
	}
	return state == there
}

func (p *player) travel(goal geom.Vec) (state progress) {
	const longest, patience = 120, 4 * ai.TickRate // seconds; ticks in one place
	anchor, since := p.self.At, p.world.Tick()
	p.during(longest, func() bool {
		if p.self.At.Dist(anchor) > 0.3 {
			anchor, since = p.self.At, p.world.Tick()
		}
		state = p.toward(goal)
		return state == onTheWay && p.world.Tick()-since < patience
	})
	p.drive(geom.Vec{})
	return state
}

// toward gives this tick's commands for getting to a place.
func (p *player) toward(goal geom.Vec) progress {
	state := p.legs.toward(p, goal)
	if way := p.self.Drive; len(p.level.doors) > 0 && !way.IsZero() && p.every(0.1) {
		const reach = 0.6 // metres
		ahead := physics2d.Cast{From: p.self.At, Dir: way.Unit(), Length: reach, Shape: geom.NewCircle(0.9 * p.self.Spec.Radius())}
		if p.level.isSide() {
			ahead.Shape, ahead.Length = geom.Shape{}, reach+p.self.Spec.Radius()
		}
		if hit, ok := p.frame.Physics().First(ahead, physics2d.Filter{WallsOnly: true}); ok && p.level.opensByHand(hit.Body) {
			p.do(scenes.Command{Open: p.level.scene.Objects[hit.Body-1].ID})
		}
	}
	return state
}

// agent returns whom an errand is aimed at, if that one is in the world.
func (p *player) agent(e *errand) (sandbox.Object, bool) {
	o, ok := p.frame.Find(e.agent)
	return o, ok && o.InWorld()
}

// canHit reports whether an attack on an object would land now.
func (p *player) canHit(o sandbox.Object) bool {
	return o.InWorld() && p.world.Tick() >= p.self.NextAttack() && strikes(p.frame, p.self.Spec, p.self.At, o.Spec, o.At)
}

// strikes reports whether an attack from one place would land on a target at another.
func strikes(f sandbox.Frame, by *scenes.Object, from geom.Vec, target *scenes.Object, at geom.Vec) bool {
	return from.Dist(at) <= by.Attack.Range+by.Radius()+target.Radius() &&
		!f.Physics().Blocked(from, at, physics2d.Filter{WallsOnly: true, Height: target.Stances.Walk.Height})
}

func (p *player) hit(o sandbox.Object) {
	p.do(scenes.Command{Attack: &scenes.Action{Object: p.self.Spec.ID, Target: o.Spec.ID}})
}
