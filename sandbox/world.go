package sandbox

import (
	"sync/atomic"

	"sightline/ai/agent"
	"sightline/sandbox/internal/motion"
	"sightline/sandbox/internal/stage"
	"sightline/scenes"
)

// Options say how a World runs. The zero value is the usual.
type Options struct {
	// Workers is how many goroutines share a tick; 0 is one for each CPU. It
	// never changes a result.
	Workers int
	// Pin is as for [World.Pin], from the first tick on.
	Pin *World
	// Brief is for a world that will hardly be played. A large level is then prepared for long paths on tick 1, and not on
	// loading. It never changes a result.
	Brief bool
}

// World is one run of a scene. It is for one goroutine at a time, except that
// any number may read its Frame while nothing changes it.
type World struct {
	base  *scenes.Scene // as it was loaded; the stage has it with the live edits
	edits []Edit
	stage *stage.Stage
	squad *agent.Squad

	editedPaths map[string]bool // those of edits, and perhaps more
	editor      *scenes.Editor
	sceneShown  atomic.Bool // a Frame has given out the stage's scene, which must then never change

	steering *motion.Steering
	pin      *motion.Pinned // nil unless another run's moves are repeated
	game     *motion.Game   // nil unless a game places bodies

	script script
	rules  rules
	opened bool // something has already happened on the next tick

	ledger   ledger
	profiler *profiler
}

// New starts a run and plays tick 0, on which sensors pulse and nothing moves.
func New(scene *scenes.Scene, o Options) *World {
	w := Blank(scene, o)
	w.Step()
	return w
}

// Blank returns a World that has played no tick, for [World.Restore] to fill.
func Blank(scene *scenes.Scene, o Options) *World {
	w := &World{base: scene, stage: stage.New(scene, o.Workers), editedPaths: map[string]bool{}}
	w.squad, w.steering = w.stage.Squad, motion.NewSteering(w.stage)
	w.stage.Define, w.steering.Brief = w.define, o.Brief
	w.Pin(o.Pin)
	return w
}

// Tick returns the last tick that was played.
func (w *World) Tick() int { return w.squad.Tick }

// Events returns what happened on the last tick, or, once a command has been
// applied, what has happened so far on the next. The slice is reused.
func (w *World) Events() []Event { return w.stage.Events }

// Pin makes the run repeat another's moves: poses, stances, doors, spawns, attacks,
// damage, leash breaks and outside noises. Sensing, memory, shouts, alert, behaviour
// and rules run afresh. Before each Step, bring the source to the tick that is about
// to be played; if it is loaded and not played, use [World.LoadEvents] too. Nil ends it.
func (w *World) Pin(source *World) {
	w.pin = nil
	if source != nil {
		w.pin = motion.NewPinned(w.stage, source.stage)
	}
}

// source returns where poses come from.
func (w *World) source() motion.Source {
	switch {
	case w.pin != nil:
		return w.pin
	case w.stage.Scene.Pinned && w.game != nil:
		return w.game
	case w.stage.Scene.Pinned:
		return motion.Paths{Stage: w.stage}
	default:
		return w.steering
	}
}

// Step plays one tick.
func (w *World) Step() {
	w.open()
	clock := w.profiler.start()
	w.runScript()
	w.runFirings()
	w.squad.Begin()
	clock.lap(commandsSystem)

	source := w.source()
	source.Steer()
	clock.lap(steeringSystem)
	source.Move()
	clock.lap(physicsSystem)
	w.squad.Listen()
	clock.lap(noiseSystem)
	w.profiler.makeRoom(len(w.stage.Objects))
	w.squad.Perceive()
	clock.lap(sensingSystem)
	source.UpdateLeashes()
	w.squad.UpdateParties()
	clock.lap(partySystem)
	w.squad.Decide()
	source.Attack()
	clock.lap(behaviourSystem)

	w.fireRules()
	if w.squad.Now%KeyframeTicks == 0 {
		w.stage.Physics.Rebuild()
	}
	w.ledger.ticked = true
	clock.lap(eventsSystem)
	w.squad.End()
	w.opened = false
}

// open clears what was kept of the last tick, the first time that anything
// happens on the next.
func (w *World) open() {
	if !w.opened {
		w.opened = true
		w.stage.Events = w.stage.Events[:0]
		w.squad.Blows = w.squad.Blows[:0]
	}
}
