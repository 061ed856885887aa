package trace

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"sightline/ai"
	"sightline/ai/blackboard"
	"sightline/ai/setting"
	"sightline/physics2d/geom"
	"sightline/sandbox/replay"
	"sightline/scenes"
)

// loggedValues is the room that a recording has for what a game logged, in numbers and words.
const loggedValues = 1_200_000

// stream is one logged value of one object.
type stream struct {
	object, name string
	kind         blackboard.Type
	marks        []mark
}

// series returns what the game logged, in Sightline's units. ids gives the scene's ids by their folded forms.
func (l *log) series(scene *scenes.Scene, ids map[string]string) (series []replay.Series) {
	var streams []stream
	var senseless []string
	for _, a := range l.actors {
		index, _ := scene.Index(a.ID)
		a.Logged = []string{}
		for _, name := range slices.Sorted(maps.Keys(a.logged)) {
			if o := scene.Objects[index]; !o.IsAgent() || name != tierName && !hasOutput(o, name) {
				senseless = append(senseless, name+" of "+a.ID)
				continue
			}
			kind, _ := l.columns.outputs.Get(name)
			a.Logged, streams = append(a.Logged, name), append(streams, stream{a.ID, name, kind, a.logged[name]})
		}
	}
	if len(senseless) > 0 {
		l.warn("these are logged, but the object has no such sensor in the scene: %s", list(senseless))
	}
	every := 1
	for size(streams, every) > loggedValues {
		every += 1 + every/4
	}
	if every > 1 {
		l.warn("to fit in a recording, one logged value in %d is kept, with the changes of tiers, flags and targets", every)
	}
	for _, s := range streams {
		out := replay.Series{Object: s.object, Name: s.name}
		for i, m := range s.marks {
			if s.keeps(i, every) {
				out.Ticks, out.Values = append(out.Ticks, ai.Ticks(m.time)), append(out.Values, l.convert(s, m, ids))
			}
		}
		series = append(series, out)
	}
	return series
}

func hasOutput(o *scenes.Object, name string) bool {
	_, _, ok := locate(o, name)
	return ok
}

// keeps reports whether a mark is stored, when one in every so many is.
func (s stream) keeps(i, every int) bool {
	const hopeless = 1000 // by when the changes alone must be what does not fit
	differs := func(j int) bool {
		return j < 0 || j >= len(s.marks) || s.marks[j].Vec != s.marks[i].Vec || s.marks[j].text != s.marks[i].text
	}
	if i+1 < len(s.marks) && ai.Ticks(s.marks[i+1].time) == ai.Ticks(s.marks[i].time) {
		return false // the last of a tick stands
	}
	return i%every == 0 || s.kind != blackboard.Float && s.kind != blackboard.Vector && every < hopeless && (differs(i-1) || differs(i+1))
}

func size(streams []stream, every int) (values int) {
	for _, s := range streams {
		for i, m := range s.marks {
			if s.keeps(i, every) && (i > 0 || every == 1) {
				if values += 2 + len(m.text)/16; s.kind == blackboard.Vector {
					values += 2
				}
			}
		}
	}
	return values
}

// convert returns a logged value as computed would. Distances and points are scaled, and directions only flipped.
func (l *log) convert(s stream, m mark, ids map[string]string) setting.Value {
	switch at := l.point(m.X, m.Y); {
	case s.kind == blackboard.Bool:
		return setting.BoolValue(m.X != 0)
	case s.kind == blackboard.Object && m.text == "":
		return setting.Value{}
	case s.kind == blackboard.Object:
		return setting.TextValue(cmp.Or(ids[fold(m.text)], m.text))
	case s.kind == blackboard.String:
		return setting.TextValue(m.text)
	case s.kind == blackboard.Vector && strings.HasSuffix(s.name, ".normal"):
		return setting.VecValue(at.Unit())
	case s.kind == blackboard.Vector:
		return setting.VecValue(geom.V(bounded(at.X), bounded(at.Y)))
	case strings.HasSuffix(s.name, ".distance"):
		return setting.NumberValue(bounded(m.X / l.Scale))
	}
	return setting.NumberValue(m.X)
}

// bounded keeps the largest float, which some games log for "nothing", finite when it is scaled.
func bounded(x float64) float64 { return min(max(x, -setting.MaxNumber), setting.MaxNumber) }
