package detect

import (
	"fmt"
	"slices"

	"sightline/ai"
	"sightline/ai/alert"
	"sightline/ai/nav"
	"sightline/ai/setting"
	"sightline/internal/figure"
	"sightline/internal/surface"
	"sightline/physics2d"
	"sightline/physics2d/geom"
	"sightline/sandbox"
	"sightline/scenes"
)

const (
	stuckReach = 0.75            // metres; a walker that stays within this has not got on
	stuckSpell = 8 * ai.TickRate // ticks of trying. It is long enough for a queue at a door to clear.
	shakes     = 8               // turns about, within shakeSpell, that make a jitter
	shakeSpell = 4 * ai.TickRate
	lasting    = 3 * ai.TickRate // and for how long it must go on. Two who dodge each other are over it sooner.
	atPoint    = 0.15            // metres
	touching   = 0.5             // metres
	playerGap  = 2.0             // metres; nearer than this, a player may be what holds a walker up
)

// walk is what is remembered of how a walker is getting on.
type walk struct {
	started bool
	last    geom.Vec
	moved   bool // it has left the place where it was first seen

	anchor geom.Vec // it has stayed near here
	since  int
	trying int // ticks for which it has meant to walk, in that time

	point geom.Vec // of its patrol, for which it last set off
	near  bool     // it has been there since

	swing geom.Vec // how far it has gone since it last turned about
	turns []int    // the ticks of the latest of those

	lost []lostGoal

	brink        geom.Vec // where it last walked
	left, pushed int      // when that was, and when it was last knocked back
}

// lostGoal is a place to which a walker has found no path, and has not been since.
type lostGoal struct {
	at            geom.Vec
	since, judged int
}

func (w *Watcher) findStuck(o sandbox.Object, k *walk) {
	// In a game's run the moves are the game's, and so are those of whoever has a path there.
	scripted := len(o.Spec.Path) > 0 && !o.OffPath
	if o.Driven || w.held() && !o.Spec.IsAgent() || !w.held() && (scripted || o.Spec.Speed == 0) {
		k.started = false
		return
	}
	if !k.started {
		*k = walk{started: true, last: o.At, anchor: o.At, since: w.tick, brink: o.At, left: w.tick, pushed: never}
	}
	step := o.At.Sub(k.last)
	k.last = o.At
	w.findFall(o, k, step)
	w.findNoPath(o, k)
	if o.At.DistSq(k.anchor) > stuckReach*stuckReach {
		k.anchor, k.since, k.trying, k.turns, k.moved = o.At, w.tick, 0, k.turns[:0], true
	}
	if goal := o.Mind.Order.Goal; o.Mind.Intent().OnPatrol && o.Mind.Order.Walk && goal != k.point {
		if k.near {
			k.since, k.trying = w.tick, 0 // a short leg of its patrol is done
		}
		k.point, k.near = goal, false
	}
	k.near = k.near || o.At.Dist(k.point) < atPoint
	if w.meansToWalk(o, k) && !w.isExcused(o) {
		k.trying++
	}
	if k.turnsAbout(step) && !w.isJostled(o) {
		k.turns = append(slices.DeleteFunc(k.turns, func(tick int) bool { return w.tick-tick > shakeSpell }), w.tick)
	}
	switch {
	case len(k.turns) >= shakes && k.turns[len(k.turns)-1]-k.turns[0] >= lasting:
		w.reportStuck(o, Jitter, k.turns[0], fmt.Sprintf("%s jitters at %s: it turns about %d times in %s.",
			o.Spec.ID, figure.Place(o.At), len(k.turns), figure.Time(w.tick-k.turns[0])))
		k.turns = k.turns[:0]
	case k.trying >= patience(o) && k.trying*2 > w.tick-k.since:
		w.reportStuck(o, Blocked, k.since, fmt.Sprintf("%s makes no progress at %s for %s%s.",
			o.Spec.ID, figure.Place(o.At), figure.Time(w.tick-k.since), w.obstacleOf(o)))
		k.trying = 0
	}
}

// patience returns for how many ticks a walker may try to get on. A very slow one has longer.
func patience(o sandbox.Object) int {
	if speed := o.Spec.FullSpeed(o.Stance); speed > 0 {
		return max(stuckSpell, ai.Ticks(min(6*stuckReach/speed, 3600)))
	}
	return stuckSpell
}

// turnsAbout follows one step, and reports whether it ends a swing that can be seen.
func (k *walk) turnsAbout(step geom.Vec) bool {
	const visible = 0.03 // metres
	if step.Dot(k.swing) >= 0 {
		k.swing = k.swing.Add(step)
		return false
	}
	swing := k.swing.Len()
	k.swing = step
	return swing >= visible
}

// meansToWalk reports whether a walker is on its way somewhere. A game does not say, so there it is one that has
// stopped in the middle of a leg of its patrol.
func (w *Watcher) meansToWalk(o sandbox.Object, k *walk) bool {
	if !w.held() {
		return o.Mind.Order.Walk && o.Walker.Status == nav.Walking && !o.Walker.Waiting()
	}
	patrol := w.frame.Patrol(o)
	if patrol == nil || len(patrol.Points) < 2 || !k.moved || o.Alert.Tier > alert.Unaware {
		return false
	}
	for _, point := range patrol.Points {
		if point.At.Dist(o.At) < 2*stuckReach {
			return false
		}
	}
	return true
}

// isExcused reports whether a walker has a good reason not to get on: a player is in its way, or it is in a fight
// and waits its turn behind another.
func (w *Watcher) isExcused(o sandbox.Object) bool {
	if w.playerWithin(o, playerGap) {
		return true
	}
	if o.Alert.Tier == alert.Unaware {
		return false
	}
	_, crowded := w.neighbour(o)
	return crowded || w.held()
}

// isJostled reports whether a walker has a good reason to turn about: it is pushed, or it follows one who moves.
func (w *Watcher) isJostled(o sandbox.Object) bool {
	if w.playerWithin(o, touching) {
		return true
	}
	if o.Alert.Tier == alert.Unaware {
		return false
	}
	_, crowded := w.neighbour(o)
	target, known := w.frame.Object(o.Target.Body())
	return crowded || w.held() || known && !target.Velocity.IsZero()
}

// neighbour returns the nearest body that moves and all but touches a walker.
func (w *Watcher) neighbour(o sandbox.Object) (physics2d.Hit, bool) {
	return w.frame.Physics().Nearest(o.At, o.Spec.Radius()+touching, physics2d.Filter{MoversOnly: true, Skip: [2]physics2d.BodyID{o.Body}})
}

func (w *Watcher) obstacleOf(o sandbox.Object) string {
	if hit, ok := w.neighbour(o); ok {
		return ", with " + w.idOf(hit.Body) + " in its way"
	}
	if hit, ok := w.frame.Physics().Nearest(o.At, o.Spec.Radius()+0.1, physics2d.Filter{WallsOnly: true}); ok {
		return ", against " + w.idOf(hit.Body)
	}
	return ""
}

func (w *Watcher) reportStuck(o sandbox.Object, cause Cause, since int, sentence string) {
	s := Sighting{Cause: cause, At: o.At, Since: since, Sentence: sentence, Keys: placeKeys(Blocked, o.At)}
	s.Pattern = scenes.Accepted{At: new(o.At)}
	if hit, ok := w.neighbour(o); ok {
		s.Keys = append(s.Keys, key(Blocked, w.idOf(hit.Body)))
	}
	s.Keys = append(s.Keys, key(Blocked, o.Spec.ID))
	if w.isNew(o, s.Keys[0]) {
		w.report(o, s)
	}
}

// findNoPath looks for a patrol point, a post or a home that cannot be reached. A door may be shut only for a while,
// so where one is to blame the walker must fail again later.
func (w *Watcher) findNoPath(o sandbox.Object, k *walk) {
	intent, goal := o.Mind.Intent(), o.Walker.Goal
	// One who walks by probes is meant to turn back short of its points.
	if w.held() || o.Spec.Footing != nil || !intent.OnPatrol && !intent.AtPost && !intent.Retreating || goal != o.Mind.Order.Goal {
		return
	}
	i := slices.IndexFunc(k.lost, func(l lostGoal) bool { return l.at == goal })
	switch {
	case o.Walker.Status != nav.Unreachable && i >= 0:
		k.lost = slices.Delete(k.lost, i, i+1)
	case o.Walker.Status != nav.Unreachable:
	case i < 0:
		k.lost = append(k.lost, lostGoal{goal, w.tick, w.tick})
		w.reportNoPath(o, goal, w.tick)
	case w.tick-k.lost[i].judged >= stuckSpell:
		k.lost[i].judged = w.tick
		w.reportNoPath(o, goal, k.lost[i].since)
	}
}

// doorOnWay returns the first shut door on a walker's way, or "" if it would have no way with every door open.
func (w *Watcher) doorOnWay(o sandbox.Object, goal geom.Vec) string {
	physics := w.frame.Physics()
	if !slices.ContainsFunc(w.scene.Objects, func(o *scenes.Object) bool { return o.Door != nil }) {
		return ""
	}
	isDoor := func(body physics2d.BodyID) bool { return w.scene.Objects[body-1].Door != nil }
	from := o.At
	for _, corner := range w.wayThrough(o, goal, isDoor) {
		cast := segment(from, corner)
		cast.Shape, from = geom.NewCircle(o.Spec.Radius()), corner
		for _, hit := range physics.AppendHits(nil, cast, physics2d.Filter{WallsOnly: true}) {
			if isDoor(hit.Body) {
				return w.idOf(hit.Body)
			}
		}
	}
	return ""
}

// wayThrough returns the corners of a walker's way, were some bodies no walls.
func (w *Watcher) wayThrough(o sandbox.Object, goal geom.Vec, open func(physics2d.BodyID) bool) (path []geom.Vec) {
	ground := w.frame.Surfaces(o, o.Stance)
	if ground == nil {
		path, _ = nav.NewMap(w.frame.Physics()).Through(open).AppendPath(nil, o.At, goal, o.Spec.Radius())
		return path
	}
	m := surface.NewAtlas(w.frame.Physics(), open).Map(&ground.Body, nil)
	start, _, found := m.Under(o.At)
	if end, _, _ := m.Under(goal); found {
		m.Way(start.Spot, end.Spot, func(link *surface.Link) { path = append(path, m.Spots[link.To].At) })
	}
	return path
}

func (w *Watcher) reportNoPath(o sandbox.Object, goal geom.Vec, since int) {
	door := w.doorOnWay(o, goal)
	// With no door to blame, it is told of at once. Later, that means a door has opened since the walker last tried.
	if (door == "") != (w.tick == since) || door != "" && w.isScheduled(door) || !w.isNew(o, key(NoPath, goal.String())) {
		return
	}
	what, why := "its post", ""
	if o.Mind.Intent().OnPatrol {
		what = "its patrol point"
	} else if o.Mind.Intent().Retreating {
		what = "its home"
	}
	s := Sighting{Cause: NoPath, At: goal, Since: since, Keys: append(placeKeys(NoPath, goal), key(NoPath, o.Spec.ID))}
	s.Pattern = scenes.Accepted{Object: o.Spec.ID, About: []string{string(NoPath)}}
	if door != "" {
		why, s.involves, s.Keys = ", because "+door+" is shut", []string{door}, []string{key(NoPath, door)}
		s.Pattern = scenes.Accepted{About: []string{string(NoPath), door}}
		s.Mends = []Change{
			set(w.ownerOf(o, "opens_doors").path("opens_doors"), setting.BoolValue(true)),
			set(w.scene.Path(door, "door.locked"), setting.BoolValue(false)),
		}
	}
	s.Sentence = fmt.Sprintf("%s finds no path from %s to %s at %s%s.", o.Spec.ID, figure.Place(o.At), what, figure.Place(goal), why)
	w.report(o, s)
}

// isScheduled reports whether the script has yet to open a door.
func (w *Watcher) isScheduled(door string) bool {
	return slices.ContainsFunc(w.scene.Script, func(l scenes.Line) bool { return ai.Ticks(l.At) > w.tick && (l.Open == door || l.Toggle == door) })
}
