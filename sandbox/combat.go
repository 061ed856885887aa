package sandbox

import (
	"sightline/ai"
	"sightline/ai/alert"
	"sightline/ai/leash"
	"sightline/physics2d"
	"sightline/physics2d/geom"
	"sightline/scenes"
)

// strike carries out the attacks that behaviour chose, in id order.
func (w *World) strike() {
	if w.pin != nil {
		w.repeatBlows(true)
		return
	}
	for i := range w.crew.outcomes {
		out := &w.crew.outcomes[i]
		for _, o := range out.attackers {
			if o.inWorld() {
				w.attack(o)
			}
		}
		out.attackers = out.attackers[:0]
	}
}

// attack swings at where the target is believed to be. It lands only if the
// target really is in reach, with no wall between.
func (w *World) attack(o *object) {
	o.nextAttack = w.now + max(1, ai.Ticks(o.spec.Attack.Cooldown))
	target := w.at(o.Target.Body())
	if target == nil {
		return
	}
	if !target.inWorld() || target.entity() != o.Target || !w.connects(o, target) {
		w.note(o, scenes.Attacked, Event{Target: target.spec.ID, Detail: "it misses"})
		return
	}
	amount := o.spec.Attack.Damage * o.bonus(w).Damage
	w.note(o, scenes.Attacked, Event{Target: target.spec.ID, Amount: amount})
	w.hurt(target, o, amount, true)
}

// connects reports whether a target is in reach, with no wall between.
func (w *World) connects(o, target *object) bool {
	const give = 0.1 // metres that the target may have stepped away since it was sensed
	if o.At.Dist(target.At) > w.farthestReach(o)+give || ((!o.round || !target.round) && o.gap(target, geom.Vec{}) > o.spec.Attack.Range+give) {
		return false
	}
	return !w.screened(o, target, target.middle()) || (!target.round && !w.screened(o, target, target.nearest(o.At)))
}

// screened reports whether a wall would stop an attack on a target at a point.
// Cover that is lower than the target does not.
func (w *World) screened(o, target *object, at geom.Vec) bool {
	return w.physics.Blocked(o.At, at, physics2d.Filter{WallsOnly: true, Skip: [2]physics2d.BodyID{o.body, target.body}, Height: stature(target.spec, target.Stance)})
}

// hurt deals damage. source is nil for an unknown one.
func (w *World) hurt(o, source *object, amount float64, attack bool) {
	if !o.Present || (o.Leash.Returning && o.leash != nil && o.leash.Invulnerable) {
		return
	}
	b := blow{victim: o.entity(), amount: amount / o.bonus(w).Defence, attack: attack}
	if source != nil {
		b.source = source.entity()
	}
	mortal := o.spec.Health != scenes.Unlimited
	if mortal {
		o.Health = max(0, o.Health-b.amount)
	}
	w.feel(o, b, mortal && o.Health == 0)
}

// feel is what a blow does to the mind of its victim, if it lives.
func (w *World) feel(o *object, b blow, fatal bool) {
	w.touch(o)
	w.shared.blows = append(w.shared.blows, b)
	source := w.at(b.source.Body())
	w.note(o, scenes.Damaged, Event{Source: w.name(b.source), Target: w.name(b.source), Amount: b.amount})
	if fatal {
		w.remove(o, scenes.Died)
		if b.attack && source != nil {
			source.Threat.Forget(b.victim)
			source.Contacts.Forget(b.victim)
			w.events = w.retarget(w.events, source)
		}
		return
	}
	if !o.spec.IsAgent() || o.Leash.Returning {
		return
	}
	stimulus := alert.Stimulus{Position: o.At, Strength: 1, Tick: w.now, Means: alert.Hurt}
	if source != nil && source != o && !w.allied(o, source) {
		stimulus.About, stimulus.Position = b.source, source.middle()
	}
	tier := o.Alert.Tier
	o.Alert.Provoke(&o.spec.Alert, stimulus)
	o.remember(stimulus)
	o.Threat.Add(&o.spec.Threat, stimulus.About, o.spec.Threat.Damage*b.amount, w.now)
	w.events = w.retarget(w.appendTierChange(w.events, o, tier, ""), o)
}

// remove takes an object out of the world. What it knew goes with it.
func (w *World) remove(o *object, how scenes.EventKind) {
	if !o.Present {
		return
	}
	w.loseSignals(o, nil)
	o.State = State{Motion: physics2d.Motion{Pose: o.Pose}, Life: o.Life, Health: o.Health, Stance: o.Stance, Post: o.Post, OffPath: o.OffPath,
		Leash: leash.State{Home: o.Leash.Home}}
	if o.spec.Rig != nil {
		o.senses = o.spec.Rig.NewState()
	}
	w.rebody(o)
	w.note(o, how, Event{})
}

// respawn puts an object at its start as a new entity, with a clear mind. Its
// home stays where it was.
func (w *World) respawn(o *object) {
	w.loseSignals(o, nil)
	w.calm(o, "respawn")
	home, present, open := o.Leash.Home, o.Present, o.Open
	o.Life++
	w.start(o)
	o.Present, o.Leash.Home = true, home
	w.rebody(o)
	w.note(o, scenes.Respawned, Event{})
	if present && o.Open != open {
		w.setOpen(o, o.Open)
	}
}

// rebody follows a change to an object's state that may alter how it moves.
func (w *World) rebody(o *object) {
	w.touch(o)
	w.put(o)
	if o.mover != (o.kind != physics2d.Static) {
		w.enrol()
	}
}
