package sandbox

import "sightline/scenes"

// Moment is a copy of a frame. It stays as it is while the run goes on, so it
// can be handed to another goroutine.
type Moment struct {
	scene *scenes.Scene
	state []uint64
}

// Moment copies the frame. Call it from the goroutine that owns the World.
func (f Frame) Moment() Moment { return Moment{f.w.base, f.w.AppendSnapshot(nil)} }

// World returns a new World that shows the moment. It takes commands, but a run
// goes on exactly from it only as [World.AppendSnapshot] says.
func (m Moment) World(o Options) (*World, error) {
	w := New(m.scene, o)
	return w, w.Restore(m.state)
}
