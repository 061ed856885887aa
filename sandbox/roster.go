package sandbox

import (
	"cmp"
	"slices"

	"sightline/ai"
	"sightline/ai/sensor"
	"sightline/internal/prefetch"
	"sightline/physics2d"
	"sightline/scenes"
)

// roster lists, in id order, the objects that each system has work for, so that
// scenery costs nothing a tick. It follows from the scene and from who is driven.
type roster struct {
	movers  []*object // bodies that are not static
	mirrors []*object // movers that flip to face left
	agents  []*object // with sensors or keys
	minds   []*object // that decide
	leashed []*object
	doors   []*object
	covers  []*object // hiding places
	parties []*group
	busy    []*object // movers, agents and minds

	listening bool // somebody has ears, so footsteps matter
}

// crowded reports whether the busy objects outgrow the CPU's caches.
func (r *roster) crowded() bool { return len(r.busy) >= prefetch.Crowd }

// enrol rebuilds the roster, and whatever else follows from the scene as a whole.
func (w *World) enrol() {
	w.senses.Layers = w.scene.Layers
	w.script = slices.SortedStableFunc(slices.Values(w.scene.Script), func(a, b scenes.Line) int { return cmp.Compare(ai.Ticks(a.At), ai.Ticks(b.At)) })
	r := roster{parties: w.formParties()}
	for i := range w.objects {
		o := &w.objects[i]
		spec := o.spec
		join := func(list *[]*object, member bool) bool {
			if member {
				*list = append(*list, o)
			}
			return member
		}
		if o.leash = spec.Leash; o.leash == nil && o.party != nil {
			o.leash = o.party.members[0].spec.Leash
		}
		o.mover = join(&r.movers, o.kind != physics2d.Static)
		senses := join(&r.agents, spec.Rig != nil)
		thinks := join(&r.minds, spec.IsAgent() || spec.Patrol != nil || spec.Pan != nil || spec.Party != nil || o.leash != nil)
		if join(&r.busy, o.mover || senses || thinks || o.party != nil) {
			w.touch(o)
		}
		join(&r.leashed, o.leash != nil && !w.pinned())
		join(&r.mirrors, o.mover && spec.Turn == scenes.TurnMirror)
		join(&r.doors, spec.Door != nil)
		join(&r.covers, spec.Hides != nil)
		r.listening = r.listening || (senses && slices.ContainsFunc(spec.Rig.Sensors, (*sensor.Config).Listens))
	}
	if w.roster, w.senses.Prefetch = r, nil; r.crowded() {
		w.senses.Prefetch = w.fetchTarget
	}
}
