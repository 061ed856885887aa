// Package play makes the runs of a hunt. A [Level] surveys a scene for what looks suspect, and gives each run a
// [Plan]. A seeded player carries that out from the real start, with the commands that a person's keys make.
package play

import (
	"context"
	"math/rand/v2"

	"sightline/ai"
	"sightline/physics2d/geom"
	"sightline/sandbox"
	"sightline/sandbox/replay"
	"sightline/scenes"
)

// errand is one thing for a player to try. What it leaves open is chosen by its seed.
type errand struct {
	tactic  func(*player, *errand)
	agent   string // whom it is aimed at, if anybody
	sensor  int
	places  []geom.Vec // to choose from
	focus   geom.Vec   // a slit
	careful bool       // it never runs, and does not mind being seen by the agent
	lures   bool       // the agent must first be drawn there

	seed  uint64
	hurry bool // it neither dawdles nor creeps on the way
}

// Plan is what the player does in one run. With no errands, the scene plays as it is written.
type Plan struct{ errands []errand }

// The first runs of every hunt have no tactics.
const (
	asWritten = iota
	standing
	unvisited
	plainRuns
)

const (
	runLength   = 30 * ai.TickRate // ticks after which a player begins no further errand
	plainLength = 90.0             // seconds for which the level is watched when nobody plays
)

// Plan returns the plan of a run. It depends on nothing but the level, the seed and the run's number.
func (l *Level) Plan(run int) Plan {
	switch {
	case run == asWritten || l.player == nil:
		return Plan{}
	case run == standing:
		return Plan{[]errand{{tactic: (*player).standStill}}}
	case run == unvisited:
		return Plan{[]errand{{tactic: (*player).stayAway}}}
	}
	random := rand.New(rand.NewPCG(l.seed, uint64(run)))
	errands := []errand{l.leads[(run-plainRuns)%len(l.leads)]}
	for range 3 {
		errands = append(errands, l.leads[random.IntN(len(l.leads))])
	}
	for i := range errands {
		errands[i].seed = random.Uint64()
	}
	return Plan{errands}
}

// Shorter returns plans that may show the same fault sooner, the simplest first.
func (p Plan) Shorter() (plans []Plan) {
	if len(p.errands) < 2 {
		return nil
	}
	for _, hurry := range []bool{true, false} {
		for _, e := range p.errands {
			e.hurry = hurry
			plans = append(plans, Plan{[]errand{e}})
		}
	}
	return plans
}

// run is a simulation that a player can command.
type run interface {
	Apply(scenes.Command) error
	Step()
}

// Play carries out a plan, and shows visit every tick until that returns false. It plays the level with a change, which
// may be empty.
func (l *Level) Play(ctx context.Context, p Plan, change replay.Change, visit replay.Visit) error {
	scene, err := l.sceneFor(p).SetAll(change.Set)
	if err != nil {
		return err
	}
	world := sandbox.New(scene, sandbox.Options{Workers: 1})
	l.perform(ctx, p, world, world, visit)
	return ctx.Err()
}

// Record carries out a plan up to a tick, and returns its recording.
func (l *Level) Record(ctx context.Context, p Plan, until int) (*replay.Recording, error) {
	session := replay.Start(l.sceneFor(p), replay.Options{Workers: 1})
	l.perform(ctx, p, session, session.World(), func(f sandbox.Frame, _ []sandbox.Event) bool { return f.Tick() < until })
	for session.World().Tick() < until && ctx.Err() == nil {
		session.Step()
	}
	if err := session.Close(); err != nil {
		return nil, err
	}
	return session.Recording(), ctx.Err()
}

func (l *Level) sceneFor(p Plan) *scenes.Scene {
	if len(p.errands) == 0 {
		return l.written
	}
	return l.scene
}

func (l *Level) perform(ctx context.Context, plan Plan, on run, world *sandbox.World, visit replay.Visit) {
	p := &player{ctx: ctx, level: l, run: on, world: world, frame: world.Frame(), visit: visit}
	p.over = !visit(p.frame, world.Events())
	if len(plan.errands) == 0 {
		length := l.written.Duration
		if l.player == nil && !l.written.Pinned {
			length = max(length, l.plainSeconds())
		}
		for world.Tick() < ai.Ticks(min(length, longestScript)) && p.step() {
		}
		return
	}
	p.takeOver()
	for i := 0; i < len(plan.errands) && !p.over && world.Tick() < runLength; i++ {
		e := &plan.errands[i]
		p.random, p.hurry = rand.New(rand.NewPCG(e.seed, 1)), e.hurry
		e.tactic(p, e)
	}
}

// plainSeconds returns for how long to watch the level when nobody plays. A crowd is watched for less.
func (l *Level) plainSeconds() float64 {
	const agentSeconds, least = 100_000, 10
	return min(plainLength, max(least, agentSeconds/float64(max(l.actors, 1))))
}

// longestScript is for how many seconds a scene's own script is followed, at most.
const longestScript = 600
