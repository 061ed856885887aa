package analysis

// This file turns a side view's plan into the commands that a player would give, by driving the intruder in a real run.

import (
	"context"
	"math"

	"sightline/ai"
	"sightline/ai/stealth"
	"sightline/internal/figure"
	"sightline/internal/surface"
	"sightline/physics2d"
	"sightline/physics2d/geom"
	"sightline/sandbox"
	"sightline/sandbox/analysis/internal/spacetime"
	"sightline/sandbox/analysis/internal/terrain"
	"sightline/scenes"
)

// pilot drives the intruder, and writes what it does in a route.
type pilot struct {
	*Route
	run     *sandbox.World
	ground  *terrain.Terrain
	drive   geom.Vec
	stance  stealth.Stance
	failure error
}

func (p *pilot) intruder() sandbox.Object {
	o, _ := p.run.Frame().Find(p.Intruder)
	return o
}

func (p *pilot) pose() surface.Pose {
	o := p.intruder()
	return surface.Pose{At: o.At, Foothold: o.Foothold}
}

func (p *pilot) body() *surface.Body { return &p.ground.Bodies[p.stance] }

// at returns where a place is now.
func (p *pilot) at(place int32) geom.Vec {
	spot := &p.ground.Places[place]
	if lift, found := p.run.Frame().Object(spot.Lift); found {
		return lift.At.Add(spot.At)
	}
	return spot.At
}

func (p *pilot) command(c scenes.Command) {
	p.commands = append(p.commands, scenes.Line{At: seconds(p.run.Tick() + 1), Command: c})
	if err := p.run.Apply(c); err != nil && p.failure == nil {
		p.failure = err
	}
}

// play gives the commands for a stride, and plays a tick.
func (p *pilot) play(in physics2d.Stride) {
	const decimals = 5
	drive := geom.V(figure.Round(in.Run/p.body().Speed, decimals), 0)
	if in.Climb != 0 {
		drive.Y = figure.Round(in.Climb/p.body().ClimbSpeed, decimals)
	}
	if drive != p.drive {
		p.drive = drive
		p.command(scenes.Command{Drive: &scenes.Drive{Object: p.Intruder, Direction: drive}})
	}
	if in.Jump {
		p.command(scenes.Command{Jump: p.Intruder})
	}
	if in.Drop {
		p.command(scenes.Command{DropThrough: p.Intruder})
	}
	p.openDoors(in)
	p.run.Step()
	p.track = append(p.track, p.pose().At)
}

// openDoors opens those that the intruder is about to meet, if it opens doors.
func (p *pilot) openDoors(in physics2d.Stride) {
	const arm = 0.3 // metres
	o, f, box := p.intruder(), p.run.Frame(), p.body().Box
	if !o.Spec.OpensDoors || in.Run == 0 && !o.Foothold.Airborne {
		return
	}
	near := geom.Rect{Min: o.At.Add(box.Min), Max: o.At.Add(box.Max)}.Grow(-0.01)
	near = near.Include(o.At.Add(geom.V(math.Copysign(box.Max.X+arm, in.Run), 0)))
	for _, part := range f.Physics().AppendInRect(nil, near, physics2d.Filter{WallsOnly: true}) {
		if door, _ := f.Object(part.Body); terrain.Opens(o.Spec, f, door) {
			p.command(scenes.Command{Open: door.Spec.ID})
		}
	}
}

// note adds a step, unless it only carries on the last.
func (p *pilot) note(move string) {
	step := Step{Time: seconds(p.run.Tick()), At: rounded(p.pose().At, 3), Stance: p.stance.String(), Move: move, stance: p.stance}
	if n := len(p.Steps); n > 0 && p.Steps[n-1].Time == step.Time {
		p.Steps = p.Steps[:n-1]
	}
	if n := len(p.Steps); n > 0 && move == surface.Climb.String() && p.Steps[n-1].Move == move && p.Steps[n-1].stance == p.stance {
		return
	}
	p.Steps = append(p.Steps, step)
}

// settle lets the intruder land, and takes it to the place at which the plan starts.
func (p *pilot) settle(place int32) bool {
	const longest = 10 * ai.TickRate
	p.note("")
	if p.ground.Places[place].Ladder {
		p.play(physics2d.Stride{Climb: p.body().ClimbSpeed / 100})
	}
	for p.pose().Airborne || p.pose().Ground == 0 && p.intruder().At.Dist(p.at(place)) > 1e-3 {
		if p.play(physics2d.Stride{}); p.run.Tick() > longest {
			return false
		}
	}
	return p.goTo(place, 0)
}

// goTo takes the intruder along its surface to a place, at the steady speed that gets it there on a tick.
func (p *pilot) goTo(place int32, tick int) bool {
	const patience = ai.TickRate / 2
	way, b := p.at(place).Sub(p.pose().At), p.body()
	needs := math.Abs(way.X) / b.Speed * ai.TickRate
	if p.pose().Ladder {
		needs += math.Abs(way.Y) / b.ClimbSpeed * ai.TickRate
	}
	pace := min(1, math.Ceil(needs/float64(max(tick-p.run.Tick(), 1))*1e5)/1e5)
	var w surface.Walker
	for last := max(tick, p.run.Tick()+int(needs)) + patience; p.run.Tick() < last; {
		in, there := w.Approach(b, p.pose(), p.at(place), max(pace, 1e-3))
		if there {
			return p.pose().At.Dist(p.at(place)) < surface.Pitch
		}
		p.play(in)
	}
	return false
}

func (p *pilot) waitUntil(tick int) {
	for p.run.Tick() < tick {
		p.play(physics2d.Stride{})
	}
}

// follow carries out a plan, and reports whether the intruder got to its end.
func (p *pilot) follow(ctx context.Context, actions []spacetime.Action) bool {
	plain := func(a *spacetime.Action) bool { return !a.Wait && a.Leg == nil && !a.Hop }
	way := func(a *spacetime.Action) geom.Vec { return p.ground.Places[a.To].At.Sub(p.ground.Places[a.From].At) }
	for i := 0; i < len(actions) && ctx.Err() == nil; i++ {
		a := actions[i]
		for ; i+1 < len(actions) && plain(&a) && plain(&actions[i+1]); i++ {
			next := &actions[i+1]
			if ahead := way(next); next.Stance != a.Stance || next.Kind != a.Kind || ahead.Dot(way(&a)) <= 0 || a.Kind == surface.Walk && ahead.X*way(&a).X <= 0 {
				break
			}
			a.To, a.End = next.To, next.End
		}
		if a.Stance != p.stance {
			p.stance = a.Stance
			p.command(scenes.Command{Stance: &scenes.TakeStance{Object: p.Intruder, To: a.Stance}})
		}
		if !p.act(&a, i+1 < len(actions) && plain(&actions[i+1]) && actions[i+1].Stance == a.Stance) {
			return false
		}
	}
	return true
}

// act carries out one action. If a walk follows, that starts from wherever this lands.
func (p *pilot) act(a *spacetime.Action, walksOn bool) bool {
	move := ""
	if a.Kind != surface.Walk {
		move = a.Kind.String()
	}
	switch {
	case a.Wait:
		if p.ground.Places[a.From].Lift != 0 {
			move = "ride"
		}
		p.note(move)
		p.waitUntil(a.End)
		return true
	case a.Hop:
		p.waitUntil(a.Tick)
		p.note(move)
		for first := p.run.Tick(); p.run.Tick() < first+a.Ticks+ai.TickRate/2; {
			run, there := terrain.Chase(p.pose(), p.at(a.To), p.body().Speed)
			if there && p.run.Tick() > first {
				return walksOn || p.goTo(a.To, a.End)
			}
			p.play(physics2d.Stride{Run: run, Jump: a.Kind == surface.Jump && p.run.Tick() == first})
		}
		return false
	case a.Leg != nil:
		p.waitUntil(a.Tick)
		p.note(move)
		w := surface.Walker{Legs: []surface.Leg{*a.Leg}}
		for in, crossing := w.Begin(p.body(), p.pose()); crossing; in, crossing = w.Cross(p.body(), p.pose()) {
			p.play(in)
		}
		return p.pose().At.Dist(a.Leg.To) < 1 && (walksOn || p.goTo(a.To, a.End))
	}
	p.note(move)
	return p.goTo(a.To, a.End)
}
