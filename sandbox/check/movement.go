package check

import (
	"fmt"
	"slices"
	"strings"

	"sightline/ai"
	"sightline/ai/alert"
	"sightline/ai/nav"
	"sightline/internal/figure"
	"sightline/physics2d"
	"sightline/physics2d/geom"
	"sightline/sandbox"
	"sightline/sandbox/replay"
	"sightline/scenes"
)

// movingEvents are those that come of where an object walks.
var movingEvents = []scenes.EventKind{
	scenes.Attacked, scenes.LeashBroken, scenes.Returned, scenes.Unreachable, scenes.Buffed, scenes.Unbuffed,
}

// aboutMovement reports whether a claim fails or holds by where its object goes, and not by what it senses.
func (c claim) aboutMovement(o sandbox.Object) bool {
	if c.Event != nil && *c.Event == scenes.Attacked && o.Alert.Tier < alert.Combat {
		return false // it has nobody to walk to
	}
	if c.Key != "" {
		writer := c.writer(o)
		return writer != nil && writer.Type == "waypoint"
	}
	return c.StaysWithin != nil || (c.Event != nil && slices.Contains(movingEvents, *c.Event))
}

// explainMovement says how an object came to be where it is at a failure's
// moment. If that is something that never happened to one that is held up, the
// moment becomes the one at which it stopped.
func explainMovement(recording *replay.Recording, r *Result) ([]string, error) {
	player, id := recording.NewPlayer(), r.Expect.Object
	since, err := stillSince(player, id, recording.First(), r.Tick)
	if err != nil {
		return nil, err
	}
	f := player.Frame()
	o, _ := f.Find(id)
	if o.Corpse {
		return []string{fmt.Sprintf("%s is dead, and its body has been about %s since %s", id, figure.Place(o.At), figure.Time(since))}, nil
	}
	if !o.Present {
		return nil, nil
	}
	text, heldUp := whereabouts(f, o, since)
	why := append([]string{text}, turningPoints(recording, id, r.Tick)...)
	if heldUp && !(claim{r.Expect}).always() {
		r.Tick, r.Message = since, fmt.Sprintf("%s; %s gets no farther from %s on", never, id, figure.Time(since))
	}
	return why, nil
}

// stillSince returns the tick from which an object has been about where it is at another, and leaves the player at that other.
func stillSince(player *replay.Player, id string, first, last int) (int, error) {
	const every, about = 6, 1.0 // ticks, metres
	if err := player.Seek(last); err != nil {
		return 0, err
	}
	o, _ := player.Frame().Find(id)
	end, since := o.At, first
	for tick := first; tick < last; tick += every {
		if err := player.Seek(tick); err != nil {
			return 0, err
		}
		if o, ok := player.Frame().Find(id); !ok || o.At.Dist(end) > about {
			since = min(tick+every, last)
		}
	}
	return since, player.Seek(last)
}

// whereabouts says what an object is doing, and reports whether something keeps it from its goal.
func whereabouts(f sandbox.Frame, o sandbox.Object, since int) (text string, heldUp bool) {
	const patience, there = 3 * ai.TickRate, 0.2 // ticks, metres
	id, place, order := o.Spec.ID, figure.Place(o.At), o.Mind.Order
	doing := fmt.Sprintf("%s's behaviour is %q", id, o.Mind.Mode)
	if target := f.Name(o.Target); target != "" {
		doing += ", and its target is " + target
	}
	switch {
	case o.Driven:
		return fmt.Sprintf("%s is at %s, where it has been driven", id, place), false
	case len(o.Spec.Path) > 0 && !o.OffPath:
		return fmt.Sprintf("%s is at %s, on its path", id, place), false
	case f.Scene().Pinned:
		return fmt.Sprintf("%s: it is at %s, and does not walk in a pinned scene", doing, place), false
	case o.Spec.Speed == 0:
		return fmt.Sprintf("%s: it is at %s, and has no speed to walk with", doing, place), false
	}
	gap, status := o.At.Dist(order.Goal), o.Walker.Status
	goal := fmt.Sprintf("%s m from its goal at %s", figure.Number(gap), figure.Place(order.Goal))
	stopped := fmt.Sprintf("%s: it has been about %s since %s", doing, place, figure.Time(since))
	switch {
	case !order.Walk || gap <= order.Within+there || o.Mind.Intent().Attack:
		return stopped + ", which is where it means to be", false
	case status == nav.Walking && o.Walker.Waiting():
		return fmt.Sprintf("%s: it is at %s, %s, and is waiting for its path to be found", doing, place, goal), false
	case status == nav.Unreachable:
		return fmt.Sprintf("%s, %s, to which it finds no path", stopped, goal), true
	case status == nav.Arrived:
		return fmt.Sprintf("%s, %s, and takes that to be as near as it can get%s", stopped, goal, neighbours(f, o)), true
	case f.Tick()-since >= patience && o.Spec.Speed*ai.Seconds(patience) > 2:
		return fmt.Sprintf("%s, %s, and makes no headway%s", stopped, goal, neighbours(f, o)), true
	}
	text = fmt.Sprintf("%s: it is at %s, still %s", doing, place, goal)
	if way := length(o.At, o.Walker.Path); way > 1.5*gap {
		text += fmt.Sprintf(", and the way round that it takes has %s m to go", figure.Number(way))
	}
	return text, false
}

// length returns how long a route is from a place.
func length(from geom.Vec, route []geom.Vec) (metres float64) {
	for _, corner := range route {
		metres += from.Dist(corner)
		from = corner
	}
	return metres
}

// neighbours names the solid things that an object is up against, as the end of a sentence.
func neighbours(f sandbox.Frame, o sandbox.Object) string {
	const margin = 0.3 // metres
	var names []string
	around := geom.NewCircle(o.Spec.Radius() + margin)
	for _, part := range f.Physics().AppendOverlaps(nil, around, o.Pose, physics2d.Filter{Mask: physics2d.AllLayers}) {
		if other, ok := f.Object(part.Body); ok && other.Body != o.Body && other.Spec.Solid {
			names = append(names, other.Spec.ID)
		}
	}
	if len(names) == 0 {
		return ""
	}
	slices.Sort(names)
	return "; it is up against " + strings.Join(slices.Compact(names), ", ")
}

// turningPoints returns the latest events up to a tick that sent an object elsewhere.
func turningPoints(recording *replay.Recording, id string, last int) (lines []string) {
	const window, shown, restless = 30 * ai.TickRate, 3, 4
	kinds := []scenes.EventKind{scenes.TargetChanged, scenes.LeashBroken, scenes.Returned, scenes.Unreachable, scenes.Respawned}
	first, switches := max(recording.First(), last-window), 0
	for _, e := range slices.Backward(recording.AppendEvents(nil, first, last)) {
		if e.Object != id || !slices.Contains(kinds, e.Kind) {
			continue
		}
		if e.Kind == scenes.TargetChanged {
			switches++
		}
		if len(lines) < shown {
			lines = append(lines, fmt.Sprintf("  %7.2f s  %s", e.Time, e))
		}
	}
	if switches >= restless {
		lines = slices.Insert(lines, 0, fmt.Sprintf("  It has changed its target %d times since %s.", switches, figure.Time(first)))
	}
	return lines
}
