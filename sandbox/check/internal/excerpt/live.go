package excerpt

import (
	"slices"

	"sightline/ai"
	"sightline/ai/setting"
	"sightline/scenes"
)

// live returns the whole scene, and puts the run's commands in the script.
func (t *taking) live() (setting.Value, error) {
	t.scene = t.changedEarly(t.scene)
	for _, e := range t.Run.AppendCommands(nil, 0, t.To) {
		if len(e.Command.Set) == 0 || !t.isChange(e.Tick, e.Command.Set[0].Name) {
			t.script = append(t.script, scenes.Line{At: t.seconds(e.Tick), Command: e.Command})
		}
	}
	out := t.heading()
	for _, e := range t.scene.Source().Map {
		// A check is about these values alone. An applied variant stays, since it bears on those who spawn.
		unwanted := e.Key == "expect" || e.Key == "notes" || e.Key == "variants" && t.scene.AppliedVariant == ""
		if _, written := setting.MapValue(out...).Get(e.Key); !written && !unwanted {
			out = append(out, e)
		}
	}
	source := setting.MapValue(out...)
	if t.changesAny("script") {
		return source, nil // its lines must keep their numbers
	}
	script, _ := source.Get("script")
	var lines []setting.Value
	for i, line := range t.scene.Script {
		ran, err := t.ran(line)
		if err != nil {
			return source, err
		}
		if ran {
			lines = append(lines, script.List[i])
		}
	}
	return source.With([]string{"script"}, setting.ListValue(lines...)), nil
}

// ran reports whether a line of the scene's own script has run by the end. A
// stance or a throw has not if a player had taken its object off its path.
func (t *taking) ran(line scenes.Line) (bool, error) {
	tick, id := ai.Ticks(line.At), ""
	switch {
	case tick > t.To:
		return false, nil
	case line.Stance != nil:
		id = line.Stance.Object
	case line.Throw != nil:
		id = line.Throw.Object
	default:
		return true, nil
	}
	f, err := t.seek(tick)
	if err != nil {
		return false, err
	}
	o, ok := f.Find(id)
	scripted := slices.ContainsFunc(t.scene.Script, func(l scenes.Line) bool { return l.Drive != nil && l.Drive.Object == id })
	return !ok || !o.Driven || !o.OffPath || scripted, nil
}
