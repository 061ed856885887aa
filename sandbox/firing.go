package sandbox

import "sightline/scenes"

// Firing is an `on` rule that an event has matched, and whose commands are yet to run.
type Firing struct {
	Rule           int    // its index in the scene
	Due            int    // the tick on which its commands run
	Object, Target string // the event's
}

// Firings returns the rules that wait to run.
func (f Frame) Firings() []Firing {
	var firings []Firing
	for _, p := range f.w.rules.pending {
		firings = append(firings, Firing{Rule: p.rule, Due: p.due, Object: p.object, Target: p.target})
	}
	return firings
}

// Filled returns one of the rule's commands, with the event's object and target in place of their stand-ins.
func (f Firing) Filled(scene *scenes.Scene, c scenes.Command) (scenes.Command, error) {
	return scene.ParseCommand(firing{object: f.Object, target: f.Target}.fill(c.Value()))
}
