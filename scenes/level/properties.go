package level

import (
	"fmt"
	"slices"
	"strings"

	"sightline/ai/setting"
	"sightline/scenes/level/internal/actors"
	"sightline/scenes/level/internal/custom"
	"sightline/scenes/level/internal/solid"
	"sightline/scenes/level/internal/tilemap"
	"sightline/scenes/level/internal/walls"
)

// pending is the custom properties of one of the level's objects, which wait for WithProperties.
type pending struct {
	object     int
	properties []custom.Property
}

// reserved is the settings of an object that come from the level's geometry and from its rules.
var reserved = []string{"id", "archetype", "at", "facing", "patrol", "path", "packed_path", "colliders", "tiles", "properties", "sensors", "keys"}

// WithProperties returns the level with the custom properties of its objects. Those that name a field of object become
// that setting, and the rest its properties. check says what is wrong with an object in the scene that it is to join;
// a value that it refuses is kept as a property, with a warning.
func (l *Level) WithProperties(object *setting.Decl, check func(setting.Value) setting.Problems) *Level {
	if len(l.pending) == 0 {
		return l
	}
	out := *l
	out.objects, out.pending = slices.Clone(l.objects), nil
	out.Report.Settings, out.Report.Warnings = slices.Clone(l.Report.Settings), slices.Clone(l.Report.Warnings)
	rules := custom.Rules{Decl: object, Reserved: reserved, Check: check}
	if !l.m.Side {
		rules.Withheld = sideSettings
	}
	var refused notes
	for _, p := range l.pending {
		o := l.objects[p.object]
		result := rules.Apply(o, p.properties)
		if tags, _ := result.Value.Get("tags"); tags.Form != setting.IsNull && wordAt(o, "archetype") == actors.Player {
			result.Value = result.Value.With([]string{"tags"}, withPlayerTag(object.Field("tags").Expand(tags)))
		}
		out.objects[p.object] = custom.Keep(result.Value, result.Rest)
		out.Report.countSettings("", result.Settings)
		for _, r := range result.Refused {
			refused.add(r.Name, fmt.Sprintf("the %s of %s is kept as a property, since it cannot be that setting: %s", r.Name, wordAt(o, "id"), r.Reason))
		}
	}
	out.Report.Warnings = append(out.Report.Warnings, refused.list()...)
	return &out
}

// withPlayerTag keeps the tag by which the window knows the player.
func withPlayerTag(tags setting.Value) setting.Value {
	if tag := setting.TextValue("player"); !slices.ContainsFunc(tags.List, tag.Equal) {
		tags.List = append(slices.Clip(tags.List), tag)
	}
	return tags
}

// notes keeps the first warning on each subject, so that a mistake in a template is not told a thousand times.
type notes struct {
	first  setting.Map[string]
	counts map[string]int
}

func (n *notes) add(subject, message string) {
	const most = 20
	if n.counts == nil {
		n.counts = map[string]int{}
	}
	n.counts[subject]++
	if n.counts[subject] == 1 && len(n.first) < most {
		n.first = append(n.first, setting.Named[string]{Name: subject, Value: message})
	}
}

func (n *notes) list() (messages []string) {
	for _, e := range n.first {
		if more := n.counts[e.Name] - 1; more > 0 {
			e.Value += fmt.Sprintf(" (and %d more like it)", more)
		}
		messages = append(messages, e.Value)
	}
	return messages
}

// maxCarried bounds the custom properties of all objects together, which a template can multiply.
const maxCarried = 200_000

// properties lists a label's properties in force, less those that are unset or used.
func (b *builder) properties(label tilemap.Label, layer *tilemap.Layer, used func(tilemap.Property) bool) (all []custom.Property) {
	if b.carried > maxCarried {
		b.notes.add("properties", fmt.Sprintf("the level has more than the limit of %d custom properties, so those of later objects are left out", maxCarried))
		return nil
	}
	for _, p := range label.InForce() {
		v := b.value(p, layer)
		if v.Form == setting.IsNull || p.Path() == "" || used(p) || strings.EqualFold(p.Path(), "name") && p.Value == label.Name {
			continue
		}
		plain := slices.Contains(label.Tags, p.Name)
		if p.Type == tilemap.Ordinal {
			plain = true
			b.notes.add("enum "+p.Path(), fmt.Sprintf("%s is an enum that is saved as a number, and stays a number among the properties; %s",
				p.Path(), actors.KeepProject))
		}
		if strings.EqualFold(p.Path(), "layer") {
			plain = plain || !walls.IsLayerName(p.Value)
			if !plain {
				v = setting.TextValue(b.useLayer(walls.LayerName(p.Value)))
			}
		}
		all = append(all, custom.Property{Name: p.Path(), Value: v, Plain: plain})
	}
	b.carried += len(all)
	return all
}

// value is null for a property that is empty, or that refers to something that is not an object of the scene.
func (b *builder) value(p tilemap.Property, layer *tilemap.Layer) setting.Value {
	yes, isFlag := tilemap.Truth(p.Value)
	switch {
	case p.Type == tilemap.Spot:
		return setting.VecValue(solid.RoundVec(b.m.ToMetres().Apply(p.At.Add(layer.Offset))))
	case p.Type == tilemap.List:
		var items []setting.Value
		for _, item := range p.Items {
			if v := b.value(item, layer); v.Form != setting.IsNull {
				items = append(items, v)
			}
		}
		if items == nil {
			return setting.Value{}
		}
		return setting.ListValue(items...)
	case p.Value == "" || p.Type == tilemap.Ref && b.byEditorID[p.Value] == "":
		return setting.Value{}
	case p.Type == tilemap.Ref:
		return setting.TextValue(b.byEditorID[p.Value])
	case p.Type == tilemap.Bool && isFlag:
		return setting.BoolValue(yes)
	case p.Type == tilemap.Colour && len(p.Value) == len("#aarrggbb"):
		return setting.TextValue("#" + p.Value[3:])
	case p.Type == tilemap.Number || p.Type == tilemap.Untyped || p.Type == tilemap.Ordinal:
		return custom.Number(p.Value)
	}
	return setting.TextValue(p.Value)
}

// usedBy reports which properties an actor's archetype, pose, route or state has come from.
func usedBy(a *actors.Actor) func(tilemap.Property) bool {
	return func(p tilemap.Property) bool {
		name := strings.ToLower(p.Path())
		if kind := tilemap.SideKindOf(name, true); a.Outlined && slices.Contains(sideScenery, a.Archetype) && (kind != "" || walls.IsMark(p) && name != "layer") {
			return true
		}
		return name == "archetype" || name == "facing" || name == "open" && a.Archetype == actors.Door || len(a.Route) > 1 && actors.NamesRoute(p.Name)
	}
}

// mapSettings is the settings of a scene that the properties of a whole map can give.
type mapSettings struct {
	AmbientLight float64 `min:"0" max:"1" help:"The light everywhere."`
}

// sideMapSettings is those of a side view.
type sideMapSettings struct {
	mapSettings
	Gravity float64 `unit:"m/s²" above:"0" max:"1000" help:"How fast bodies fall."`
}

// rulesFor checks values against a declaration alone.
func rulesFor(d *setting.Decl, layers []string, reserved ...string) custom.Rules {
	return custom.Rules{Decl: d, Reserved: reserved, Check: func(v setting.Value) setting.Problems {
		return setting.Decode(d, v, setting.Names{Layers: layers}, new(setting.Value))
	}}
}

// addMapProperties gives the scene the properties of the map itself.
func (b *builder) addMapProperties() {
	decl := setting.Of[mapSettings]()
	if b.m.Side {
		decl = setting.Of[sideMapSettings]()
		b.settings.text("view", SideView)
	}
	properties := b.properties(b.m.Label, &tilemap.Layer{}, saysSide)
	result := rulesFor(decl, nil).Apply(setting.MapValue(), properties)
	for _, r := range result.Refused {
		b.notes.add(r.Name, fmt.Sprintf("the map's %s is kept as a property, since it cannot be that setting: %s", r.Name, r.Reason))
	}
	b.Report.countSettings("", result.Settings)
	b.settings = append(b.settings, custom.Keep(result.Value, result.Rest).Map...)
}
