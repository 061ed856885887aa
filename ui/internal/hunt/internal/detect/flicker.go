package detect

import (
	"fmt"
	"math"
	"slices"

	"sightline/ai"
	"sightline/ai/alert"
	"sightline/ai/event"
	"sightline/ai/setting"
	"sightline/internal/figure"
	"sightline/physics2d/geom"
	"sightline/sandbox"
	"sightline/scenes"
)

const (
	tierDrops  = 4 // from one tier, within tierSpell
	tierSpell  = 6 * ai.TickRate
	briefHold  = 1.0 // seconds; a tier that holds for this long reads as a reaction, however often it comes
	swaps      = 6   // back to the target before, within swapSpell
	swapSpell  = 4 * ai.TickRate
	leashTrips = 3 // in a row, for one player who does nothing
	promptly   = 4 * ai.TickRate
)

// flips is what is remembered of an agent's changes of mind. The lists are of ticks.
type flips struct {
	drops [alert.Combat + 1][]int

	targets [2]string // the last, and the one before
	swaps   []int

	breaks   []int
	bait     geom.Vec // where the player stood at the first of them
	returned int
}

// note adds a tick to the latest few, and reports whether there are that many within a spell.
func note(ticks *[]int, tick, count, spell int) bool {
	*ticks = append((*ticks)[max(0, len(*ticks)+1-count):], tick)
	return len(*ticks) == count && tick-(*ticks)[0] <= spell
}

func (w *Watcher) findFlicker(e *sandbox.Event) {
	if !slices.Contains([]event.Kind{event.AlertChanged, event.TargetChanged, event.LeashBroken, event.Returned}, e.Kind) {
		return
	}
	o, ok := w.frame.Find(e.Object)
	if !ok || w.playerOf(e.Object) != nil {
		return
	}
	f := &w.mindOf(o).flips
	switch e.Kind {
	case event.AlertChanged:
		w.followTier(o, f, e)
	case event.TargetChanged:
		w.followTarget(o, f, e.Target)
	case event.LeashBroken:
		w.followBreak(o, f, e)
	default:
		f.returned = w.tick
	}
}

func (w *Watcher) followTier(o sandbox.Object, f *flips, e *sandbox.Event) {
	was := alert.TierNamed(e.Previous)
	if was == alert.Unaware && f.returned > 0 {
		if w.tick-f.returned > promptly {
			f.breaks = f.breaks[:0]
		}
		f.returned = 0
	}
	if e.Cause != "decay" || o.Spec.Alert.Hold.Ticks(was) >= ai.Ticks(briefHold) ||
		!note(&f.drops[was], w.tick, tierDrops, tierSpell) || !w.isNew(o, string(TierFlips)) {
		return
	}
	own, since := w.ownerOf(o, "alert.hold."+was.String()), f.drops[was][0]
	s := Sighting{Cause: TierFlips, Target: w.frame.Name(o.Alert.Last.About), At: o.At, Since: since, Keys: []string{key(TierFlips, own.name)}}
	s.Pattern = scenes.Accepted{Object: own.name, About: []string{string(TierFlips)}}
	s.Sentence = fmt.Sprintf("%s flips between %s and %s %d times in %s, because %s holds for only %s.",
		o.Spec.ID, was, e.Tier, tierDrops, figure.Time(w.tick-since), was, figure.Time(o.Spec.Alert.Hold.Ticks(was)))
	var longer Change
	for tier := alert.Suspicious; tier <= alert.Combat; tier++ {
		if name := "alert.hold." + tier.String(); o.Spec.Alert.Hold.Ticks(tier) < ai.Ticks(briefHold) {
			longer = append(longer, set(w.ownerOf(o, name).path(name), setting.NumberValue(2*briefHold))...)
		}
	}
	s.Mends = []Change{longer}
	w.report(o, s)
}

func (w *Watcher) followTarget(o sandbox.Object, f *flips, target string) {
	if target == "" {
		return
	}
	before := f.targets
	f.targets = [2]string{target, before[0]}
	taunted := w.tick <= o.Taunt.Until
	if target != before[1] || target == before[0] || taunted || !note(&f.swaps, w.tick, swaps, swapSpell) || !w.isNew(o, string(TargetFlip)) {
		return
	}
	own := w.ownerOf(o, "threat.switch_margin")
	s := Sighting{Cause: TargetFlip, Target: target, At: o.At, Since: f.swaps[0], Keys: []string{key(TargetFlip, own.name)}}
	s.Pattern = scenes.Accepted{Object: own.name, About: []string{string(TargetFlip)}}
	s.Sentence = fmt.Sprintf("%s swaps its target between %s and %s %d times in %s.", o.Spec.ID, before[0], target, swaps, figure.Time(w.tick-f.swaps[0]))
	for _, margin := range []float64{0.1, 0.3, 1} {
		if margin > o.Spec.Threat.SwitchMargin {
			s.Mends = append(s.Mends, set(own.path("threat.switch_margin"), setting.NumberValue(margin)))
		}
	}
	w.report(o, s)
}

// followBreak looks for an agent that sets off again as soon as it is home, after a player who only stands there.
// One that gives up for want of a path, or goes home with its fellows, is doing as it was told.
func (w *Watcher) followBreak(o sandbox.Object, f *flips, e *sandbox.Event) {
	const still = 1.5 // metres
	p := w.nearestPlayer(o)
	if p == nil || e.Detail != "" || e.Source != "" || w.frame.Leash(o) == nil {
		return
	}
	if len(f.breaks) == 0 || p.At.Dist(f.bait) > still || p.struck >= f.breaks[0] {
		f.breaks, f.bait = f.breaks[:0], p.At
	}
	if !note(&f.breaks, w.tick, leashTrips, math.MaxInt32) || !w.isNew(o, string(LeashFlips)) {
		return
	}
	holder := o
	if leader, ok := w.frame.Object(o.Party.Leader.Body()); ok && o.Spec.Leash == nil {
		holder = leader
	}
	own := w.ownerOf(holder, "leash.radius")
	s := Sighting{Cause: LeashFlips, Target: p.Spec.ID, At: p.At, Since: f.breaks[0], Keys: []string{key(LeashFlips, own.name)}}
	s.Pattern = scenes.Accepted{Object: own.name, About: []string{string(LeashFlips)}}
	s.Sentence = fmt.Sprintf("%s runs to the end of its leash and back %d times in %s, while %s only stands there.",
		o.Spec.ID, leashTrips, figure.Time(w.tick-f.breaks[0]), p.Spec.ID)
	reach := p.At.Dist(o.Leash.Home)
	for i := 0; o.Spec.Rig != nil && i < len(o.Spec.Rig.Sensors); i++ {
		if config := o.Spec.Rig.Sensors[i]; config.Alerts != nil && !config.Listens() {
			reach = max(reach, config.Reach)
		}
	}
	s.Mends = []Change{set(own.path("leash.radius"), setting.NumberValue(math.Ceil(reach)+1))}
	w.report(o, s)
}

func (w *Watcher) nearestPlayer(o sandbox.Object) (nearest *player) {
	for _, p := range w.players {
		if p.InWorld() && (nearest == nil || p.At.DistSq(o.At) < nearest.At.DistSq(o.At)) {
			nearest = p
		}
	}
	return nearest
}
