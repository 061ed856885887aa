package level

import (
	"fmt"

	"sightline/ai/setting"
	"sightline/ai/stealth"
	"sightline/physics2d/geom"
	"sightline/scenes/level/internal/actors"
	"sightline/scenes/level/internal/solid"
	"sightline/scenes/level/internal/tilemap"
)

// maxLights leaves a scene room for as many again of its own.
const maxLights = 5000

// addLight makes a light of an actor. A shape larger than a tile is how far it reaches.
func (b *builder) addLight(id string, a *actors.Actor) {
	if len(b.lights) == maxLights {
		b.notes.add("lights", fmt.Sprintf("the light %s is left out, as it is past the limit of %d", id, maxLights))
		return
	}
	var f fields
	f.text("id", id)
	f.pose(geom.Pose{At: solid.RoundVec(a.At), Facing: solid.Round(a.Facing)})
	o := a.Object
	if across := max(o.Size.X, o.Size.Y); o.Kind != tilemap.TileObject && across > a.Layer.CellSize.X {
		f.add("radius", setting.NumberValue(min(solid.Round(across/2/b.m.Unit), 10_000)))
	}
	if b.link.Layer != "" {
		f.add("blocked_by", texts(b.link.Layer))
	}
	rules := rulesFor(setting.Of[stealth.Light](), []string{b.wallLayer(), "glass"}, "id", "at")
	result := rules.Apply(f.value(), b.properties(o.Label, a.Layer, usedBy(a)))
	if blockers, _ := result.Value.Get("blocked_by"); blockers.Form != setting.IsNull {
		b.useLayer("glass")
	}
	reasons := map[string]string{}
	for _, r := range result.Refused {
		reasons[r.Name] = ": " + r.Reason
	}
	for _, p := range result.Rest {
		b.notes.add("light "+p.Name, fmt.Sprintf("the %s of the light %s is left out, since a light cannot take it%s", p.Name, id, reasons[p.Name]))
	}
	b.Report.countSettings("lights.", result.Settings)
	b.lights = append(b.lights, result.Value)
}

func (l *Level) addLights(lights []setting.Value) {
	l.settings.add("lights", setting.ListValue(lights...))
	for _, light := range lights {
		l.Report.Lights = append(l.Report.Lights, wordAt(light, "id"))
	}
}
