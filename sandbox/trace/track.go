package trace

import (
	"cmp"
	"math"
	"slices"

	"sightline/ai"
	"sightline/ai/setting"
	"sightline/physics2d/geom"
	"sightline/sandbox"
	"sightline/scenes"
)

// A game that is still running has no paths yet. Its poses wait here until the ticks between them can be played.

// track is the poses of one object, in the run's time and units.
type track struct {
	*Object
	archetype string
	recent    []sample   // the last three, by which a teleport is known
	ahead     []waypoint // not yet reached
	from      waypoint   // the last that was reached
	entered   bool       // its first row has been played
	jump      bool       // its next pose does not follow from where it is
	flips     bool       // it changes sides on a row, with no turn on the way there
	doubted   bool       // it has been in two places at once
	put       geom.Vec   // where it was last placed
}

type waypoint struct {
	sample
	jump bool // it is got to in one tick
}

// tracks is every object that a game moves.
type tracks struct {
	all        []*track
	byID       map[string]*track
	placements []sandbox.Placement
}

// cut makes an object go straight to its next pose.
func (ts *tracks) cut(id string) {
	if t := ts.byID[id]; t != nil {
		t.jump = true
	}
}

// interval returns the time between the last two rows, or 0 if there is only one.
func (t *track) interval() float64 {
	if n := len(t.recent); n > 1 {
		return t.recent[n-1].time - t.recent[n-2].time
	}
	return 0
}

// add takes in a pose. One that is no later than the last takes its place.
func (t *track) add(s sample, rows *reader) {
	if n := len(t.recent); n > 0 {
		last := t.recent[n-1]
		if math.IsNaN(float64(s.facing)) {
			s.facing = last.facing
		}
		if s.time <= last.time {
			s.time, t.recent = last.time, t.recent[:n-1]
			t.ahead = t.ahead[:max(len(t.ahead)-1, 0)]
			t.Positions--
		}
	}
	usual := t.interval()
	t.recent = append(slices.Delete(t.recent, 0, max(len(t.recent)-2, 0)), s)
	next := waypoint{sample: s}
	if gap := cmp.Or(rows.MaxGap, max(1, 5*usual)); (usual > 0 || rows.MaxGap > 0) && t.interval() > gap+1e-6 {
		next.jump = true
		t.Gaps++
	} else if len(t.recent) > 1 && rows.leaps(t.recent, len(t.recent)-1) {
		next.jump = true
		t.Teleports++
	}
	t.ahead = append(t.ahead, next)
	t.Positions++
}

// horizon returns the time up to which every pose is known, when all rows up to a time have come. That is earlier
// while the next row of an object that is sent less often is still to be expected.
func (ts *tracks) horizon(now float64) float64 {
	const first, longest = 0.25, 0.5 // seconds
	horizon := now
	for _, t := range ts.all {
		last, usual := t.recent[len(t.recent)-1].time, t.interval()
		if patience := cmp.Or(min(1.5*usual, longest), first); usual <= longest && now < last+patience {
			horizon = min(horizon, last)
		}
	}
	return horizon
}

// pose returns where the object is on a tick, and whether it moves there or stays wherever it is.
func (t *track) pose(tick int) (at geom.Vec, facing float64, moves bool) {
	now, reached := ai.Seconds(tick), 0
	for _, next := range t.ahead {
		if next.time > now && (!t.jump && !next.jump || ai.Ticks(next.time) > tick) {
			break
		}
		t.from, t.jump, reached = next, t.jump || next.jump, reached+1
	}
	t.ahead = slices.Delete(t.ahead, 0, reached)
	at, facing = t.from.at, float64(t.from.facing)
	if len(t.ahead) == 0 || t.ahead[0].jump || t.from.time >= now {
		t.from.time = max(t.from.time, now)
		return at, facing, reached > 0 || t.jump
	}
	next := t.ahead[0]
	share := (now - t.from.time) / (next.time - t.from.time)
	if t.flips && changesSides(t.from.facing, next.facing) {
		next.facing = t.from.facing
	}
	return at.Lerp(next.at, share), geom.Wrap(facing + float64(geom.Wrap(float64(next.facing)-facing)*share)), true
}

// enter returns the commands for an object's first position after tick 0.
func (r *Run) enter(c change) []scenes.Command {
	t := r.tracks.byID[c.id]
	if t.entered {
		return nil
	}
	t.entered, t.jump, t.Enters = true, true, ai.Seconds(r.session.Frame().Tick()+1)
	o := r.state(c.id)
	if o == nil {
		r.spawned[c.id] = r.session.Frame().Tick() + 1
		return []scenes.Command{{Spawn: &scenes.Spawn{ID: c.id, Archetype: t.archetype, At: t.ahead[0].at}}}
	}
	_, gone := r.gone[c.id]
	return commandIf(!o.Present && !gone, scenes.Command{Respawn: c.id})
}

// place hands the poses of a tick to the run.
func (r *Run) place(tick int) {
	placements := r.tracks.placements[:0]
	for _, t := range r.tracks.all {
		if !t.entered {
			continue
		}
		at, facing, moves := t.pose(tick)
		o, ok := r.session.Frame().Find(t.ID)
		if !ok || !o.Present {
			continue
		}
		p := sandbox.Placement{Body: o.Body, Pose: o.Pose, Faced: !math.IsNaN(facing)}
		if moves {
			p.At = at.Snap()
		}
		if moves && p.Faced {
			p.Facing = geom.Snap(facing)
		}
		// A jump is a teleport, so that it makes no footstep, and it ends any path that the scene gives.
		jumps := (t.jump || o.At != t.put) && (p.At != o.At || len(o.Spec.Path) > 0 && !o.OffPath)
		commands := commandIf(jumps, scenes.Command{Teleport: &scenes.Teleport{Object: t.ID, To: p.At}})
		if o.Spec.BodyKind() == scenes.Static && (o.At.Snap() != p.At.Snap() || geom.Snap(o.Facing) != geom.Snap(p.Facing)) {
			commands = append(commands, scenes.Command{Set: one(objectPath(t.ID, "body"), setting.TextValue("kinematic"))})
		}
		for _, command := range commands {
			if err := r.session.Apply(command); err != nil {
				r.refuse(int(t.from.line), err)
			}
		}
		t.jump, t.put = false, p.At
		placements = append(placements, p)
	}
	r.tracks.placements = placements
	r.session.Place(placements)
}

// opens reports whether the object has a pose on tick 0.
func (t *track) opens() bool { return ai.Ticks(t.ahead[0].time) == 0 }

// open returns an object's source with that pose.
func (t *track) open(o setting.Value) setting.Value {
	t.entered, t.jump = true, true
	at, facing, _ := t.pose(0)
	t.jump, t.put = false, at.Snap()
	if !math.IsNaN(facing) {
		o = with(o, setting.NumberValue(geom.Snap(facing)), "facing")
	}
	return with(with(o, setting.VecValue(t.put), "at"), setting.BoolValue(true), "present")
}
