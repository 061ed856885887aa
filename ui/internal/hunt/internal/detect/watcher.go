// Package detect holds the hunt's detectors. They read frames and events and nothing else, so a simulated run, a
// recording, a trace and a linked game are all judged alike. Each file is one kind of fault.
package detect

import (
	"slices"

	"sightline/ai/alert"
	"sightline/ai/event"
	"sightline/ai/sensor"
	"sightline/internal/figure"
	"sightline/physics2d"
	"sightline/physics2d/geom"
	"sightline/sandbox"
	"sightline/sandbox/analysis"
	"sightline/scenes"
)

// Watcher runs every detector over one run. It is for one goroutine at a time.
type Watcher struct {
	// Sightings has the first of each fault by each agent, in order of time.
	Sightings []Sighting
	// Notices has the first time that each player is noticed, in each of its lives.
	Notices []Notice

	// Pinned says that the run repeats another's moves, though its scene is not pinned.
	Pinned bool

	rules  *scenes.Hunt
	frame  sandbox.Frame
	tick   int
	events []sandbox.Event

	scene   *scenes.Scene // that the next three are for
	actors  []sandbox.Object
	players []*player
	walls   Walls

	minds      map[physics2d.BodyID]*mind
	reported   map[[2]string]bool // by agent and first key
	owners     map[[2]string]owner
	crossings  map[crossingKey]*crossing
	controller sensor.Controller
	regions    []sensor.Region
}

// mind is what the detectors remember of one life of an agent.
type mind struct {
	life        int
	calm, heard int // the last ticks on which it was aware of nothing, and on which it heard something
	walk        walk
	flips       flips
	assault     assault
}

// NewWatcher returns a watcher that judges by some rules.
func NewWatcher(rules *scenes.Hunt) *Watcher {
	return &Watcher{
		rules:     rules,
		minds:     map[physics2d.BodyID]*mind{},
		reported:  map[[2]string]bool{},
		owners:    map[[2]string]owner{},
		crossings: map[crossingKey]*crossing{},
	}
}

// Observe takes in one tick and its events. Give it every tick, in order. It returns true, to serve as a visitor.
func (w *Watcher) Observe(f sandbox.Frame, events []sandbox.Event) bool {
	w.frame, w.tick, w.events = f, f.Tick(), events
	w.followScene()
	for _, p := range w.players {
		w.followPlayer(p)
	}
	for i := range events {
		w.followInfluence(&events[i])
		w.findFlicker(&events[i])
		w.followAssault(&events[i])
	}
	for _, p := range w.players {
		w.findAmbush(p)
		if p.Spec.Patrol != nil && p.InWorld() && !w.held() { // it walks by itself until it is driven
			w.findStuck(p.Object, &w.mindOf(p.Object).walk)
		}
	}
	for _, o := range w.actors {
		if !o.InWorld() {
			continue
		}
		m := w.mindOf(o)
		if o.Alert.Awareness == 0 && o.Alert.Tier == alert.Unaware {
			m.calm = w.tick
		}
		w.findStuck(o, &m.walk)
		w.findSafeSpot(o, &m.assault)
		for i := 0; o.Spec.Rig != nil && i < len(o.Spec.Rig.Sensors); i++ {
			w.findLeak(o, i)
			w.findSlip(o, i)
		}
	}
	return true
}

// held reports whether the agents are moved from outside, as by a game, so that their orders say nothing of their moves.
func (w *Watcher) held() bool { return w.Pinned || w.scene.Pinned }

// followScene lists the actors and the players again after an edit or a spawn.
func (w *Watcher) followScene() {
	scene := w.frame.Scene()
	if scene == w.scene {
		return
	}
	w.scene, w.walls = scene, Walls{Frame: w.frame, Rules: w.rules}
	clear(w.owners)
	known := w.players
	w.players = nil
	for _, id := range Players(scene) {
		p := &player{life: -1}
		if i := slices.IndexFunc(known, func(k *player) bool { return k.Spec.ID == id }); i >= 0 {
			p = known[i]
		}
		p.Object, _ = w.frame.Find(id)
		w.players = append(w.players, p)
	}
	w.actors = slices.DeleteFunc(slices.Collect(w.frame.Actors()), func(o sandbox.Object) bool { return w.playerOf(o.Spec.ID) != nil })
}

// Players returns the ids of the objects tagged player, or else that of the scene's intruder, if it has one.
func Players(scene *scenes.Scene) (ids []string) {
	for _, o := range scene.Objects {
		if slices.Contains(o.Tags, "player") {
			ids = append(ids, o.ID)
		}
	}
	if len(ids) > 0 {
		return ids
	}
	if o, _ := analysis.Intruder(scene, ""); o != nil { // with no id there is no error
		return []string{o.ID}
	}
	return nil
}

func (w *Watcher) mindOf(o sandbox.Object) *mind {
	m := w.minds[o.Body]
	if m == nil || m.life != o.Life {
		m = &mind{life: o.Life, calm: never, heard: never}
		w.minds[o.Body] = m
	}
	return m
}

// followInfluence notes what may hurry an agent's alert, or knock it off a ledge.
func (w *Watcher) followInfluence(e *sandbox.Event) {
	if e.Kind != event.Heard && e.Kind != event.Told && e.Kind != event.Pushed {
		return
	}
	if o, ok := w.frame.Find(e.Object); ok && e.Kind == event.Pushed {
		w.mindOf(o).walk.pushed = w.tick
	} else if ok {
		w.mindOf(o).heard = w.tick
	}
}

// isNew reports whether this is the first time that an agent shows a fault.
func (w *Watcher) isNew(o sandbox.Object, key string) bool {
	if w.reported[[2]string{o.Spec.ID, key}] {
		return false
	}
	w.reported[[2]string{o.Spec.ID, key}] = true
	return true
}

// report adds a sighting of an agent's fault, on this tick.
func (w *Watcher) report(o sandbox.Object, s Sighting) {
	s.Object, s.archetype, s.Tick = o.Spec.ID, o.Spec.Archetype, w.tick
	s.At, s.Pattern.Kind = rounded(s.At), s.Cause.Kind()
	if s.Pattern.At != nil {
		s.Pattern.At = new(geom.V(figure.Round(s.Pattern.At.X, 0), figure.Round(s.Pattern.At.Y, 0)))
	}
	w.Sightings = append(w.Sightings, s)
}
