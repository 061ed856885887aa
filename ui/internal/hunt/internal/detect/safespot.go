package detect

import (
	"fmt"

	"sightline/ai"
	"sightline/ai/behavior"
	"sightline/ai/event"
	"sightline/ai/nav"
	"sightline/ai/setting"
	"sightline/internal/figure"
	"sightline/physics2d"
	"sightline/physics2d/geom"
	"sightline/sandbox"
	"sightline/scenes"
)

// helplessSpell is for how many seconds an agent must be at a loss, unless its leash gives up later.
const helplessSpell = 6.0

// assault is a player's harm to an agent from one spot, which has had no answer yet.
type assault struct {
	by       *player // nil for none
	from     geom.Vec
	since    int
	damage   float64
	helpless int // ticks for which the agent has not been on its way to the player
}

// Fights reports whether an object is one that should come for whoever hurts it.
func Fights(o *scenes.Object) bool {
	return o.IsAgent() && o.Speed > 0 && o.Body != scenes.Static && o.Behavior.Reaction == behavior.Fight && o.Attack.Damage > 0
}

func (w *Watcher) followAssault(e *sandbox.Event) {
	switch e.Kind {
	case event.Damaged:
		if victim := w.playerOf(e.Object); victim != nil {
			w.endAssaults(victim, e.Source)
		} else if p := w.playerOf(e.Source); p != nil && p.InWorld() && e.Amount > 0 {
			w.noteHit(p, e)
		}
	case event.LeashBroken, event.Healed:
		if o, ok := w.frame.Find(e.Object); ok {
			w.mindOf(o).assault = assault{}
		}
	default:
	}
}

// endAssaults is for a player whom somebody has reached. The others may only be waiting their turn, unless they have
// found no way to it.
func (w *Watcher) endAssaults(p *player, by string) {
	for _, o := range w.actors {
		if m := w.mindOf(o); m.assault.by == p && (o.Spec.ID == by || !o.Threat.CutOff(p.Entity())) {
			m.assault = assault{}
		}
	}
}

func (w *Watcher) noteHit(p *player, e *sandbox.Event) {
	o, ok := w.frame.Find(e.Object)
	if !ok || !Fights(o.Spec) || !w.held() && len(o.Spec.Path) > 0 && !o.OffPath {
		return
	}
	a := &w.mindOf(o).assault
	if a.by != p {
		*a = assault{by: p, from: p.At, since: w.tick}
	}
	a.damage += e.Amount
}

func (w *Watcher) findSafeSpot(o sandbox.Object, a *assault) {
	const still = 1.0 // metres
	p := a.by
	if p == nil {
		return
	}
	busy := o.Target != ai.Unknown && o.Target != p.Entity()
	if !p.InWorld() || p.At.Dist(a.from) > still || busy || o.Driven || o.Leash.Returning || w.reaches(o, p) {
		*a = assault{}
		return
	}
	if w.isComing(o) {
		return
	}
	a.helpless++
	wait := helplessSpell
	if tether := w.frame.Leash(o); tether != nil {
		wait = max(wait, tether.GiveUpAfter+3)
	}
	if a.helpless < ai.Ticks(wait) || !w.isNew(o, string(OutOfReach)) {
		return
	}
	own := w.ownerOf(o, "leash.give_up_after")
	if o.Spec.Leash != nil {
		own = w.ownerOf(o, "leash")
	}
	s := Sighting{Cause: OutOfReach, Target: p.Spec.ID, At: p.At, Since: a.since, Keys: []string{key(OutOfReach, own.name)}}
	s.Pattern = scenes.Accepted{Object: own.name}
	s.Sentence = fmt.Sprintf("From %s, %s does %s damage to %s, who neither reaches it nor resets in %s.",
		figure.Place(p.At), p.Spec.ID, figure.Number(a.damage), o.Spec.ID, figure.Time(w.tick-a.since))
	s.Mends = []Change{append(set(own.path("leash.give_up_after"), setting.NumberValue(3)), set(own.path("leash.heal"), setting.BoolValue(true))...)}
	w.report(o, s)
}

// reaches reports whether an agent has got to a player, whether or not it has found and struck it.
func (w *Watcher) reaches(o sandbox.Object, p *player) bool {
	gap := gapBetween(o, p.Object)
	if gap > max(o.Spec.Attack.Range, 1)+0.1 {
		return false
	}
	walls := physics2d.Filter{WallsOnly: true, Skip: [2]physics2d.BodyID{o.Body, p.Body}}
	if gap <= o.Spec.Attack.Range+0.1 {
		walls.Height = w.frame.Exposure(p.Object).Height
	}
	cast := segment(o.At, p.At)
	if gap > o.Spec.Attack.Range+0.1 {
		// It stops a little short of one whom it cannot see, and has got there if its body could go on.
		cast.Shape, cast.Length = geom.NewCircle(0.9*o.Spec.Radius()), gap
	}
	_, screened := w.frame.Physics().First(cast, walls)
	return !screened
}

// isComing reports whether an agent is on its way to its target. In a game, that is whenever it moves.
func (w *Watcher) isComing(o sandbox.Object) bool {
	if w.held() {
		const slowest = 0.2 // m/s
		return o.Velocity.Len() > slowest
	}
	intent := o.Mind.Intent()
	return intent.Hunting && intent.GoalDrifts && o.Walker.Status == nav.Walking
}
