package scenes

import (
	"slices"
	"strconv"
	"strings"

	"sightline/ai/faction"
	"sightline/ai/setting"
)

// readLayers comes first, since every other setting may name a layer.
func (r *resolver) readLayers() {
	source := field(r.scene.source, "layers")
	if len(source.List) > maxLayers {
		r.within(source.List[maxLayers].Pos, len(source.List), maxLayers, "layers")
		return
	}
	// Decoding the settings as a whole reports any problem here.
	_ = setting.Decode(settingsDecl.Field("layers"), source, r.names(), &r.scene.Layers)
	taken := map[string]setting.Pos{}
	for _, item := range source.List {
		if name, ok := item.Word(); ok && (name == "" || name == "all" || name == "none") {
			r.fail(owner{}, item.Pos, "layers", "a layer can't be called %q", name)
		} else if ok {
			r.unique(owner{}, taken, "layer", name, item.Pos)
		}
	}
}

// checkSettings reports what decoding some of the scene's settings found, and applies the rules that their
// declarations can't state.
func (r *resolver) checkSettings(decoded setting.Problems, fields ...string) {
	s := r.scene
	unread := map[string]bool{} // such as script.3: lines about which nothing more should be said
	for _, p := range decoded {
		if p.Missing && p.Path == "sightline" {
			p.Message = `a scene must start with "sightline: ` + strconv.Itoa(Version) + `"`
		}
		r.report(owner{}, p)
		if steps := strings.SplitN(p.Path, ".", 3); len(steps) > 1 {
			unread[steps[0]+"."+steps[1]] = true
		}
	}
	if slices.Contains(fields, "attitudes") {
		s.attitudes = faction.NewTable(s.Attitudes)
	}
	if slices.Contains(fields, "properties") {
		s.Properties = r.checkProperties(owner{}, s.Properties)
	}
	if lights := field(s.source, "lights"); slices.Contains(fields, "lights") && r.within(lights.Pos, len(s.Lights), maxLights, "lights") {
		taken := map[string]setting.Pos{}
		for i, light := range s.Lights {
			if light.ID != "" {
				r.claim(owner{}, taken, "light id", light.ID, posOf(lights, strconv.Itoa(i), "id"))
			}
		}
	}
	if slices.Contains(fields, "expect") {
		r.overlookable(func() { r.checkExpects(unread) })
	}
	if slices.Contains(fields, "script") || slices.Contains(fields, "on") {
		r.overlookable(func() { r.checkCommands(unread) })
	}
}

func topOf(path string) string {
	top, _, _ := strings.Cut(path, ".")
	return top
}
