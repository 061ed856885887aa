package excerpt

import (
	"math"
	"slices"

	"sightline/ai"
	"sightline/ai/setting"
	"sightline/ai/stealth"
	"sightline/internal/figure"
	"sightline/physics2d/geom"
	"sightline/scenes"
)

// object rewrites what the scene says of an object, so that it repeats its track.
func (t *taking) object(r *role, v setting.Value) setting.Value {
	spec := r.spec
	inherited, ok := t.scene.Archetype(spec.Archetype)
	if !ok {
		inherited = &scenes.Object{Present: true, Health: scenes.Unlimited}
	}
	moves := slices.ContainsFunc(r.track, func(p geom.Pose) bool { return p != r.track[0] })
	untouched := !moves && r.track[0] == geom.Pose{At: spec.At, Facing: spec.Facing}
	v.Map = slices.DeleteFunc(slices.Clone(v.Map), func(e setting.Entry) bool {
		if untouched && (e.Key == "at" || e.Key == "facing") {
			return false
		}
		return slices.Contains(staged, e.Key) || (r.parts != nil && (e.Key == "shape" || e.Key == "tiles" || e.Key == "colliders"))
	})
	set := func(value setting.Value, path ...string) { v = v.With(path, value) }
	if r.parts != nil {
		set(t.colliders(r), "colliders")
	}
	if r.first.Present != inherited.Present {
		set(setting.BoolValue(r.first.Present), "present")
	}
	if r.first.Stance != inherited.Stance {
		set(setting.TextValue(r.first.Stance.String()), "stance")
	}
	if inherited.Health != scenes.Unlimited {
		set(setting.TextValue("unlimited"), "health") // the script removes whoever dies
	}
	if spec.Door != nil && spec.Door.Open != r.first.Open {
		set(setting.MapValue(setting.Entry{Key: "open", Value: setting.BoolValue(r.first.Open)}), "door")
	}
	if t.Steps && moves {
		for _, stance := range stealth.Walk.Options() {
			set(setting.NumberValue(0), "stances", stance, "footsteps")
		}
	}
	t.keepPhases(spec, set)
	switch {
	case moves || len(inherited.Path) > 0 || inherited.Pan != nil:
		if spec.Body == scenes.Static {
			set(setting.TextValue("kinematic"), "body")
		}
		set(t.path(r), "path")
	case !untouched:
		set(setting.VecValue(geom.V(t.round(r.track[0].At.X), t.round(r.track[0].At.Y))), "at")
		set(setting.NumberValue(t.roundAngle(r.track[0].Facing)), "facing")
	}
	return v
}

// keepPhases makes each sensor pulse on the ticks that it did, though time starts later.
func (t *taking) keepPhases(spec *scenes.Object, set func(setting.Value, ...string)) {
	if spec.Rig == nil {
		return
	}
	for _, config := range spec.Rig.Sensors {
		first, period := config.Schedule(spec.ID)
		if period == 0 {
			continue
		}
		phase := first - t.start
		if phase < 0 {
			phase = (phase%period + period) % period
		}
		if phase != first {
			set(setting.NumberValue(figure.Round(ai.Seconds(phase), 2)), "sensors", config.Name, "phase")
		}
	}
}

// decimals returns enough of them to keep within a fifth of the tolerance.
func (t *taking) decimals() int { return int(math.Ceil(-math.Log10(t.Tolerance/2.5) - 1e-9)) }

func (t *taking) round(x float64) float64      { return figure.Round(x, t.decimals()) }
func (t *taking) roundAngle(x float64) float64 { return figure.Round(x, t.decimals()-1) }

// path writes a role's track with as few points as keep it within the tolerance.
func (t *taking) path(r *role) setting.Value {
	round := len(r.spec.Parts) == 1 && r.spec.Parts[0].Shape.Kind == geom.Circle && r.spec.Parts[0].Offset.At.IsZero()
	faces := r.spec.IsAgent() || !round
	lever := 0.0
	if faces {
		lever = 0.7 // metres, which makes 5 cm as much as 3 degrees
	}
	var points []setting.Value
	for _, tick := range simplify(r.track, t.Tolerance*0.7, lever) {
		pose := r.track[tick]
		// Five decimals put a point on its tick.
		point := []setting.Value{setting.NumberValue(figure.Round(ai.Seconds(tick), 5)), setting.NumberValue(t.round(pose.At.X)), setting.NumberValue(t.round(pose.At.Y))}
		if faces {
			point = append(point, setting.NumberValue(t.roundAngle(pose.Facing)))
		}
		points = append(points, setting.ListValue(point...))
	}
	return setting.ListValue(points...)
}

// simplify returns the ticks of a track to keep, so that moving steadily from
// one to the next is never farther than a tolerance from the track at the same
// tick. An error in facing counts as the arc that it makes at the end of a lever.
func simplify(track []geom.Pose, tolerance, lever float64) []int {
	kept, pending := []int{0}, []int{len(track) - 1}
	for len(pending) > 0 && len(track) > 1 {
		from, to := kept[len(kept)-1], pending[len(pending)-1]
		worst, most := -1, tolerance
		for tick := from + 1; tick < to; tick++ {
			a, b, share := track[from], track[to], float64(tick-from)/float64(to-from)
			turn := geom.Wrap(a.Facing + geom.Wrap(b.Facing-a.Facing)*share - track[tick].Facing)
			if miss := max(a.At.Lerp(b.At, share).Dist(track[tick].At), math.Abs(turn)*math.Pi/180*lever); miss > most {
				worst, most = tick, miss
			}
		}
		// Every third tick has a time with two decimals, which reads better.
		switch even := (worst + 1) / 3 * 3; {
		case worst < 0:
			kept, pending = append(kept, to), pending[:len(pending)-1]
		case even > from && even < to:
			pending = append(pending, even)
		default:
			pending = append(pending, worst)
		}
	}
	return kept
}
