// Package preset holds ready-made archetypes.
package preset

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"sightline/ai/sensor"
	"sightline/ai/setting"
	"sightline/scenes"
)

// Preset is an archetype that can be added to any scene.
type Preset struct {
	Name, Help string
	source     string
}

// All lists the presets.
func All() []Preset {
	return []Preset{
		{"guard", "Walks, sees, hears, shouts for help and keeps near its post.", `{
			shape: {circle: 0.4}, layer: character, team: guards, speed: 1.5,
			sensors: {eyes: {type: optical, range: 10, fov: 90, interval: 0.1},
				ears: {type: auditory, range: 12, interval: 0.1, muffled_by: {wall: 0.7}}},
			alert: {time_to_detect: 1.5}, shout: 12, leash: 15}`},
		{"camera", "Stays put, pans a narrow cone, and follows what it notices.", `{
			team: guards, pan: {from: -45, to: 45, speed: 25, wait: 1, relative: true, follow: true},
			sensors: {eyes: {type: optical, range: 12, fov: 45, interval: 0.1}},
			alert: {time_to_detect: 1}, attack: {damage: 0}}`},
		{"dog", "Fast, with short sight, keen ears and a nose that works all round.", `{
			shape: {capsule: {radius: 0.25, length: 0.4}}, layer: character, team: guards, speed: 2.5,
			sensors: {eyes: {type: optical, range: 6, fov: 140, interval: 0.1},
				ears: {type: auditory, range: 20, interval: 0.1, muffled_by: {wall: 0.5}},
				nose: {type: sphere, radius: 2.5, interval: 0.25, alerts: {weight: 0.5, cap: alert}}},
			alert: {time_to_detect: 0.8}, behavior: {investigate_at: suspicious, chase_pace: 1.6}, leash: 20}`},
		{"sniper", "Stays put, and sees and shoots far down a thin cone.", `{
			shape: {circle: 0.4}, layer: character, team: guards, pan: {from: -20, to: 20, speed: 8, wait: 2, relative: true},
			sensors: {eyes: {type: optical, range: 35, fov: 14, interval: 0.1}},
			alert: {time_to_detect: 2.5}, attack: {damage: 50, range: 35, cooldown: 2.5}}`},
		{"player", "An intruder for you to drive.", `{
			shape: {circle: 0.4}, layer: character, team: intruders, tags: [player], speed: 2.5}`},
	}
}

// fromTheSide is what a side view changes in each preset.
var fromTheSide = map[string]string{
	"guard":  `{shape: {box: [0.6, 1.8]}, jump: 1.25, sensors.eyes.offset: [0, 0.65], sensors.eyes.fov: 60}`,
	"camera": `{pan.from: -70, pan.to: -20}`,
	"dog":    `{shape: {box: [1, 0.6]}, jump: 1.5, climb_pace: 0}`,
	"sniper": `{shape: {box: [0.6, 1.8]}, turn: mirror, pan: null, sensors.eyes.offset: [0, 0.65]}`,
	"player": `{shape: {box: [0.6, 1.8]}, speed: 4, jump: 2.25}`,
}

// walker is the preset that only a side view has.
var walker = Preset{"walker", "A guard who walks by a ledge probe and a wall probe, as in many platformers.", `{
	shape: {box: [0.6, 1.8]}, layer: character, team: guards, speed: 1.5, footing: {ledge: ledge, wall: wall},
	sensors: {eyes: {type: optical, range: 10, fov: 60, interval: 0.1, offset: [0, 0.65]},
		ledge: {type: ray, offset: [0.5, 0], direction: -90, length: 1.6, interval: 0.05, alerts: false},
		wall: {type: ray, offset: [0, -0.5], length: 0.6, min_slope: 50, interval: 0.05, alerts: false}},
	alert: {time_to_detect: 1.5}}`}

// For lists the presets that suit a scene's view.
func For(scene *scenes.Scene) []Preset {
	if scene.View == scenes.SideView {
		return slices.Insert(All(), 1, walker)
	}
	return All()
}

// value returns the preset's settings, for a scene's view.
func (p Preset) value(scene *scenes.Scene) (setting.Value, error) {
	v, err := scenes.ParseValue(strings.Join(strings.Fields(p.source), " "))
	if err != nil || scene.View != scenes.SideView || fromTheSide[p.Name] == "" {
		return v, err
	}
	changes, err := scenes.ParseValue(fromTheSide[p.Name])
	for _, e := range changes.Map {
		if path := strings.Split(e.Key, "."); e.Value.Form == setting.IsNull {
			v = v.Without(path)
		} else {
			v = v.With(path, e.Value)
		}
	}
	return v, err
}

// With returns a scene that has an archetype: this one if it does, and otherwise a scratch one with just that preset.
func With(scene *scenes.Scene, name string) (*scenes.Scene, error) {
	if _, ok := scene.Archetype(name); ok {
		return scene, nil
	}
	doc, err := scenes.ParseDocument("preset", []byte("sightline: 1\nview: "+scene.View.Options()[scene.View]+"\n"))
	if err != nil {
		return nil, err
	}
	layers := setting.Encode(setting.Of[scenes.Settings]().Field("layers"), &scene.Layers, setting.Names{})
	if err := cmp.Or(doc.Set([]string{"layers"}, layers), Add(doc, scene, name, name)); err != nil {
		return nil, err
	}
	return doc.Resolve()
}

// Ensure adds a preset as an archetype, with the layers that it needs, unless the
// scene has an archetype of that name. scene is what the document resolves to.
func Ensure(doc *scenes.Document, scene *scenes.Scene, name string) error {
	if _, ok := scene.Archetype(name); ok {
		return nil
	}
	return Add(doc, scene, name, name)
}

// Add adds a preset as an archetype called as, with the layers that it needs.
func Add(doc *scenes.Document, scene *scenes.Scene, name, as string) error {
	i := slices.IndexFunc(For(scene), func(p Preset) bool { return p.Name == name })
	if i < 0 {
		return fmt.Errorf("there is no preset called %q", name)
	}
	v, err := For(scene)[i].value(scene)
	if err != nil {
		return err
	}
	var layers []setting.Value
	for _, layer := range scene.Layers {
		layers = append(layers, setting.TextValue(layer))
	}
	for _, layer := range []string{WallLayer(scene), castLayer(scene)} {
		if !slices.Contains(scene.Layers, layer) {
			layers = append(layers, setting.TextValue(layer))
		}
	}
	if len(layers) > len(scene.Layers) {
		if err := doc.Set([]string{"layers"}, setting.ListValue(layers...)); err != nil {
			return err
		}
	}
	if _, bodied := v.Get("layer"); bodied {
		v = v.With([]string{"layer"}, setting.TextValue(castLayer(scene)))
	}
	sensors, _ := v.Get("sensors")
	for _, e := range sensors.Map {
		typeName, _ := e.Value.Get("type")
		kind, _ := sensor.Lookup(typeName.Text) // presets have only built-in kinds
		v = v.With([]string{"sensors", e.Key}, Sensor(scene, kind.Settings, e.Value))
		if _, isProbe := v.Get("footing", e.Key); isProbe {
			walls := setting.ListValue(setting.TextValue(WallLayer(scene)))
			v = v.With([]string{"sensors", e.Key, "detects"}, walls).With([]string{"sensors", e.Key, "obstructed_by"}, walls)
		}
	}
	if team := side(scene, name == "player"); team != "" {
		v = v.With([]string{"team"}, setting.TextValue(team))
	}
	return doc.Set([]string{"archetypes", as}, v)
}

// side returns the team that a scene already has for its player, or else for the
// agents against the player, or "". On any other team a newcomer would be everyone's enemy.
func side(scene *scenes.Scene, player bool) (team string) {
	if i := slices.IndexFunc(scene.Objects, func(o *scenes.Object) bool { return slices.Contains(o.Tags, "player") }); i >= 0 {
		team = scene.Objects[i].Team
	}
	if player {
		return team
	}
	for _, o := range scene.Objects {
		if o.IsAgent() && o.Team != "" && o.Team != team {
			return o.Team
		}
	}
	return ""
}
