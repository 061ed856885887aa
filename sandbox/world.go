package sandbox

import (
	"cmp"
	"runtime"
	"slices"
	"sync"

	"sightline/ai"
	"sightline/ai/nav"
	"sightline/ai/sensor"
	"sightline/physics2d"
	"sightline/scenes"
)

// Options say how a World runs. The zero value is the usual.
type Options struct {
	// Workers is how many goroutines share a tick; 0 is one for each CPU. It
	// never changes a result.
	Workers int
	// Pin is as for [World.Pin], from the first tick on.
	Pin *World
}

// World is one run of a scene. It is for one goroutine at a time, except that
// any number may read its Frame while nothing changes it.
type World struct {
	base  *scenes.Scene // as it was loaded
	scene *scenes.Scene // with the live edits
	edits []Edit

	shared  shared
	now     int  // the tick being run, or the next one between ticks
	opened  bool // something has already happened on that tick
	objects []object
	roster  roster
	script  []scenes.Line // by time
	events  []Event
	pin     *World
	felt    int // how many of the pin's blows of this tick have been repeated

	physics *physics2d.World
	paths   *nav.Map
	detours sync.Map // physics2d.Mask to *nav.Detours
	senses  sensor.World
	noises  []sensor.Noise // made this tick

	crew    crew
	ledger  ledger
	profile *Profile
}

// New starts a run and plays tick 0, on which sensors pulse and nothing moves.
func New(scene *scenes.Scene, o Options) *World {
	w := Blank(scene, o)
	w.Step()
	return w
}

// Blank returns a World that has played no tick, for [World.Restore] to fill.
func Blank(scene *scenes.Scene, o Options) *World {
	w := &World{base: scene, scene: scene, pin: o.Pin, physics: physics2d.NewWorld(), objects: make([]object, len(scene.Objects))}
	w.shared.tick = -1
	w.paths = nav.NewMap(w.physics)
	w.crew.hire(cmp.Or(max(o.Workers, 0), runtime.GOMAXPROCS(0)))
	w.senses = sensor.World{
		Physics: w.physics, Objects: make([]sensor.Identity, len(scene.Objects)+1),
		Exposure: w.exposure, Property: w.property, Waypoint: w.waypoint, Detours: w.detoursRound,
	}
	for i, spec := range scene.Objects {
		o := &w.objects[i]
		o.body = physics2d.BodyID(i + 1)
		w.describe(o, spec)
		w.start(o)
	}
	w.enrol()
	return w
}

// Tick returns the last tick that was played.
func (w *World) Tick() int { return w.shared.tick }

// Events returns what happened on the last tick, or, once a command has been
// applied, what has happened so far on the next. The slice is reused.
func (w *World) Events() []Event { return w.events }

// Pin makes the run repeat another's moves: poses, stances, doors, damage,
// spawns and outside noises. Sensing, memory, shouts and alert run afresh, and
// steering and the leash are off: an agent breaks off only where the source's did.
// Before each Step, bring the source to the tick that is about to be played. Nil
// ends it.
func (w *World) Pin(source *World) {
	w.pin = source
	w.enrol()
}

func (w *World) pinned() bool { return w.pin != nil || w.scene.Pinned }

// Step plays one tick.
func (w *World) Step() {
	w.open()
	clock := w.profile.start()
	w.runScript()
	w.runFirings()
	w.shared.tick, w.senses.Tick = w.now, w.now
	clock.lap(commandsSystem)
	w.move(&clock)
	w.gatherNoises()
	clock.lap(noiseSystem)
	w.inParallel(w.roster.agents, job{(*World).perceive, (*World).fetchToPerceive})
	clock.lap(sensingSystem)
	w.tugLeashes()
	w.gatherParties()
	clock.lap(partySystem)
	w.inParallel(w.roster.minds, job{(*World).decide, (*World).fetchToDecide})
	w.strike()
	clock.lap(behaviourSystem)
	w.fireRules()
	if w.now%KeyframeTicks == 0 {
		w.physics.Rebuild()
	}
	w.ledger.stepped()
	clock.lap(eventsSystem)
	w.now, w.opened = w.now+1, false
}

// open clears what was kept of the last tick, the first time that anything
// happens on the next.
func (w *World) open() {
	if !w.opened {
		w.opened, w.events, w.shared.blows, w.felt = true, w.events[:0], w.shared.blows[:0], 0
	}
}

func (w *World) runScript() {
	first, _ := slices.BinarySearchFunc(w.script, w.now, func(l scenes.Line, tick int) int { return cmp.Compare(ai.Ticks(l.At), tick) })
	// A command may change the scene, and the script with it.
	for _, line := range w.script[first:] {
		if ai.Ticks(line.At) != w.now {
			break
		}
		if !w.overruled(line.Command) {
			w.attempt(line.Command)
		}
	}
}

// overruled reports whether a script line is a stance or a throw that goes with
// a path, from which a player has since taken the object.
func (w *World) overruled(c scenes.Command) bool {
	if c.Stance == nil && c.Throw == nil {
		return false
	}
	id, _ := w.action(c)
	o := w.find(id)
	return o != nil && o.Driven && o.OffPath &&
		!slices.ContainsFunc(w.script, func(l scenes.Line) bool { return l.Drive != nil && l.Drive.Object == id })
}

// find returns the object with an id, or nil.
func (w *World) find(id string) *object {
	if i, ok := w.scene.Index(id); ok {
		return &w.objects[i]
	}
	return nil
}

// at returns the object of a body, or nil.
func (w *World) at(body physics2d.BodyID) *object {
	if body == 0 || int(body) > len(w.objects) {
		return nil
	}
	return &w.objects[body-1]
}

// name returns the id of an entity, or "" for an unknown one.
func (w *World) name(e ai.Entity) string {
	if o := w.at(e.Body()); o != nil {
		return o.spec.ID
	}
	return ""
}
