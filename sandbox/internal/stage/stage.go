// Package stage holds the objects of a run. It keeps each one's agent, its physical body and its settings in
// step, and carries out the commands that move, hurt, add and remove them. It is the squad's host.
package stage

import (
	"cmp"
	"slices"

	"sightline/ai/agent"
	"sightline/ai/event"
	"sightline/ai/sensor"
	"sightline/internal/listed"
	"sightline/internal/page"
	"sightline/physics2d"
	"sightline/scenes"
)

// Stage is the objects of one run.
type Stage struct {
	Scene   *scenes.Scene // with the live edits
	Squad   *agent.Squad
	Physics *physics2d.World
	Objects []*Object // by body id, less one
	Events  []event.Event

	// These list, by body, the objects that a system has work for.
	Actors  []*Object // that move, sense, decide or are in a party
	Movers  []*Object // that are not static
	Mirrors []*Object // movers that flip to face left

	// Define adds to the scene the object that a spawn command asks for, and returns it.
	Define func(scenes.Spawn) (*Object, error)

	tracked  []*Object // that may differ from how they started
	unsorted bool
	breaks   []scenes.Command // that wait for the leash phase
}

// New returns a stage on which a scene's objects stand as it begins them.
func New(scene *scenes.Scene, workers int) *Stage {
	s := &Stage{Scene: scene, Physics: physics2d.NewWorld()}
	s.Squad = agent.NewSquad(s, scene.Layers)
	s.Squad.SetWorkers(workers)
	s.Physics.SetWorkers(s.Squad.Workers())
	s.addObjects()
	s.Regroup()
	return s
}

// Space is for [agent.Host].
func (s *Stage) Space() sensor.Space { return s.Physics }

// Notify is for [agent.Host]. It logs the event, and follows what the squad has done to an object.
func (s *Stage) Notify(e event.Event) {
	s.Events = append(s.Events, e)
	switch e.Kind {
	case event.Damaged, event.Healed, event.Attacked, event.Grabbed, event.Dropped:
		s.Touch(s.Find(e.Object))
		if source := s.Find(e.Source); source != nil && source.Spec.Disguise != nil {
			s.Touch(source)
		}
	case event.Died, event.Removed, event.Opened, event.Closed:
		s.Rebody(s.Find(e.Object))
	}
}

// Find returns the object with an id, or nil.
func (s *Stage) Find(id string) *Object {
	if i, ok := s.Scene.Index(id); ok {
		return s.Objects[i]
	}
	return nil
}

// At returns the object of a body, or nil.
func (s *Stage) At(body physics2d.BodyID) *Object {
	if body == 0 || int(body) > len(s.Objects) {
		return nil
	}
	return s.Objects[body-1]
}

// addObjects starts the scene's objects that the stage does not have yet. Those that move lie together in memory.
func (s *Stage) addObjects() {
	specs := s.Scene.Objects[len(s.Objects):]
	added := make([]Object, len(specs))
	for _, spec := range specs {
		page.Yield()
		var o *Object
		if spec.BodyKind() == scenes.Static {
			o, added = &added[len(added)-1], added[:len(added)-1]
		} else {
			o, added = &added[0], added[1:]
		}
		s.Objects = append(s.Objects, o)
		o.Spec = spec
		o.Agent = agent.Agent{Body: physics2d.BodyID(len(s.Objects)), ID: spec.ID, Settings: spec.Tuning()}
		s.Squad.Add(&o.Agent)
		s.Reset(o)
	}
}

// dropObjects forgets all but the first so many objects.
func (s *Stage) dropObjects(keep int) {
	for _, o := range s.Objects[keep:] {
		s.Physics.Remove(o.Body)
	}
	s.Objects = slices.Delete(s.Objects, keep, len(s.Objects))
	s.tracked = slices.DeleteFunc(s.tracked, func(o *Object) bool { return int(o.Body) > keep })
	s.Squad.Truncate(physics2d.BodyID(keep))
}

// Become takes on another version of the scene, in which objects may have been spawned, or not yet. An edit
// during play passes a function, which is called for each object whose settings differ. Loading passes nil.
func (s *Stage) Become(scene *scenes.Scene, edited func(o *Object, was *scenes.Object)) {
	same := 0
	for same < min(len(s.Objects), len(scene.Objects)) && s.Objects[same].ID == scene.Objects[same].ID {
		same++
	}
	s.dropObjects(same)
	s.Scene = scene
	s.addObjects()
	for i, o := range s.Objects[:same] {
		s.adopt(o, scene.Objects[i], edited)
	}
	s.Regroup()
	s.Squad.Settle()
}

// Tune is [Stage.Become] for an edit during play that changes one object and nothing else. It visits the others only
// if that bears on a party or a pack.
func (s *Stage) Tune(scene *scenes.Scene, o *Object, edited func(o *Object, was *scenes.Object)) {
	s.Scene = scene
	s.adopt(o, scene.Objects[o.Body-1], edited)
	if s.Squad.RegroupOne(&o.Agent) {
		_, acts := slices.BinarySearchFunc(s.Squad.Actors(), o.Body, func(a *agent.Agent, body physics2d.BodyID) int { return cmp.Compare(a.Body, body) })
		s.Actors = listed.Keep(s.Actors, o, acts, bodyOf)
		s.fileMover(o)
	} else {
		s.Regroup()
	}
	s.Squad.Settle()
}

// adopt gives an object its settings, which may be those that it has.
func (s *Stage) adopt(o *Object, spec *scenes.Object, edited func(o *Object, was *scenes.Object)) {
	was := o.Spec
	if spec == was {
		return
	}
	o.Spec = spec
	if edited == nil {
		s.Squad.Describe(&o.Agent, spec.Tuning())
	} else {
		s.Squad.Tune(&o.Agent, spec.Tuning())
	}
	s.Touch(o)
	if s.needsNewBody(o, was) {
		s.Put(o)
	}
	if edited != nil {
		edited(o, was)
	}
}

// Regroup works out all that follows from the scene as a whole, and from who is driven.
func (s *Stage) Regroup() {
	s.Squad.Level = agent.Level{
		Layers:       s.Scene.Layers,
		Attitudes:    s.Scene.Factions(),
		Seed:         s.Scene.Seed,
		AmbientLight: s.Scene.AmbientLight,
		Lights:       s.Scene.Lights,
		Properties:   s.Scene.Properties,
		Held:         s.Scene.Pinned,
		Gravity:      s.Scene.Gravity,
	}
	s.Squad.Regroup()
	// The lists are made anew, since a system may be part way through an old one.
	s.Actors, s.Movers, s.Mirrors = nil, nil, nil
	for _, a := range s.Squad.Actors() {
		s.Actors = append(s.Actors, s.At(a.Body))
		s.Touch(s.At(a.Body))
	}
	for _, o := range s.Objects {
		s.fileMover(o)
	}
}

func (s *Stage) fileMover(o *Object) {
	o.mover = o.Kind != physics2d.Static
	s.Movers = listed.Keep(s.Movers, o, o.mover, bodyOf)
	s.Mirrors = listed.Keep(s.Mirrors, o, o.mover && o.Settings.Turn == scenes.TurnMirror, bodyOf)
}

func bodyOf(o *Object) physics2d.BodyID { return o.Body }

// Touch notes a change to an object from outside the systems that run each tick.
func (s *Stage) Touch(o *Object) {
	o.StateChanged, o.SensesChanged = true, true
	if o.tracked {
		return
	}
	if n := len(s.tracked); n > 0 && s.tracked[n-1].Body > o.Body {
		s.unsorted = true
	}
	o.tracked = true
	s.tracked = append(s.tracked, o)
}

// Tracked returns, by body, the objects that may differ from how they started.
func (s *Stage) Tracked() []*Object {
	if s.unsorted {
		slices.SortFunc(s.tracked, func(a, b *Object) int { return int(a.Body) - int(b.Body) })
		s.unsorted = false
	}
	return s.tracked
}

// Untrack forgets which objects were touched, and returns them.
func (s *Stage) Untrack() []*Object {
	was := s.tracked
	for _, o := range was {
		o.tracked = false
	}
	s.tracked, s.breaks = nil, nil
	return was
}
