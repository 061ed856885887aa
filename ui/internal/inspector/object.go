package inspector

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"sightline/ai/setting"
	"sightline/scenes"
	"sightline/ui/imui"
	"sightline/ui/internal/form"
	"sightline/ui/internal/model"
)

type topic struct {
	name   string
	icon   imui.Icon
	fields []string
}

// sideTopic is left out from above, unless something in it is set.
const sideTopic = "Side view"

var (
	headFields = []string{"archetype", "extend", "at", "facing"}
	bodyTopic  = topic{"Body", imui.IconBox, []string{"shape", "layer", "height", "solid", "body", "present", "door", "hides", "colliders", "tiles"}}
	topics     = []topic{
		{"Alert", imui.IconWarning, []string{"alert", "shout", "memory", "threat", "notices", "evidence"}},
		{"Movement", imui.IconPatrol, []string{"speed", "turn_speed", "turn", "patrol", "pan", "path", "opens_doors", "closes_doors"}},
		{sideTopic, imui.IconLadder, []string{"jump", "footing", "climb_pace", "max_slope", "step_height", "flies", "one_way", "ladder"}},
		{"Behavior", imui.IconLeash, []string{"behavior", "leash", "attack", "health", "corpse", "threat_factor"}},
		{"Team and party", imui.IconParty, []string{"team", "tags", "party", "buff", "pack"}},
		{"Keys", imui.IconDecay, []string{"keys"}},
		{"Stealth", imui.IconEyeOff, []string{"stealth", "stance", "stances", "disguise"}},
	}
)

// object shows an object or an archetype: an agent's sensors first, and anything else's body.
func (in *inspector) object(whole form.Node) {
	sensors := whole.Child("sensors")
	agent := len(sensors.Decl.Fields) > 0
	in.fields(whole, "archetype", "extend")
	in.pose(whole)
	all := append(slices.Clone(topics), bodyTopic)
	if !agent {
		in.group(whole, bodyTopic.name, imui.SectionOptions{Icon: bodyTopic.icon}, bodyTopic.fields...)
	}
	in.sensors(sensors)
	shown := append([]string{"id", "sensors", "properties", "packed_path"}, headFields...)
	for _, t := range all {
		idle := t.name == sideTopic && in.Stage.Scene().View != scenes.SideView && in.overrides(whole, t.fields) == ""
		shown = append(shown, t.fields...)
		if !idle && (agent || t.name != bodyTopic.name) {
			in.group(whole, t.name, imui.SectionOptions{Icon: t.icon, Closed: t.name != "Alert" || !agent, Detail: in.overrides(whole, t.fields)}, t.fields...)
		}
	}
	in.properties(whole)
	rest := slices.DeleteFunc(whole.Decl.FieldNames(), func(name string) bool { return slices.Contains(shown, name) })
	in.group(whole, "Look", imui.SectionOptions{Icon: imui.IconLabel, Closed: true, Detail: in.overrides(whole, rest)}, rest...)
}

// overrides lists which of some settings are set here, so that a folded section still tells.
func (in *inspector) overrides(holder form.Node, names []string) string {
	var set []string
	for _, name := range names {
		if n := holder.Child(name); n.Decl != nil && in.form.Overridden(n) {
			set = append(set, strings.ToLower(n.Label()))
		}
	}
	if len(set) == 0 {
		return ""
	}
	return "set: " + strings.Join(set, ", ")
}

var propertyTypes = setting.Map[setting.Value]{
	{Name: "Number", Value: setting.NumberValue(0)}, {Name: "Yes or no", Value: setting.BoolValue(false)},
	{Name: "Text", Value: setting.TextValue("")}, {Name: "Vector", Value: setting.ListValue(setting.NumberValue(0), setting.NumberValue(0))},
}

func (in *inspector) properties(whole form.Node) {
	c, n := in.c, whole.Child("properties")
	in.section("Properties", imui.SectionOptions{Icon: imui.IconFlag, Closed: true, Detail: countOf(n)}, []form.Node{n}, func() {
		for _, name := range n.Decl.FieldNames() {
			if property := n.Child(name); !slices.ContainsFunc(property.Values, setting.Value{}.Equal) {
				in.form.Show(property)
			}
		}
		in.addMenu("Add a property", func() {
			for _, t := range propertyTypes {
				c.MenuItem(imui.Command{Name: t.Name, Run: func() {
					roots := in.roots
					in.Dialogs.AskText("New property", "", func(name string) error {
						if _, taken := n.Value().Get(name); taken {
							return fmt.Errorf("there is already a property called %q", name)
						}
						return in.setEach(roots, "properties", func(own setting.Value) setting.Value { return own.With([]string{name}, t.Value) })
					})
				}})
			}
		})
	})
}

// setEach changes what each root itself says of one of its top settings.
func (in *inspector) setEach(roots []string, name string, change func(own setting.Value) setting.Value) error {
	scene := in.Stage.Scene()
	source := scene.Source()
	var values model.Tunings
	for _, root := range roots {
		own, _ := source.Get(append(placeOf(scene, root), name)...)
		values = append(values, setting.Named[setting.Value]{Name: scene.Path(root, name), Value: change(own)})
	}
	return in.Stage.SetAll(values)
}

// placeOf returns where an object, an archetype or the scene is in the file.
func placeOf(scene *scenes.Scene, root string) []string {
	if i, ok := scene.Index(root); ok {
		return []string{"objects", strconv.Itoa(scene.Objects[i].Entry)}
	}
	return strings.FieldsFunc(root, func(r rune) bool { return r == '.' })
}

// addMenu is a button that opens a menu.
func (in *inspector) addMenu(name string, items func()) {
	if in.form.Search != "" {
		return
	}
	if in.c.ButtonWith(name, imui.ButtonStyle{Icon: imui.IconPlus}) {
		in.c.OpenPopup(name)
	}
	in.c.Popup(name, 0, items)
}

func countOf(n form.Node) string {
	if size := len(n.Value().List) + len(n.Value().Map); size > 0 {
		return strconv.Itoa(size)
	}
	return ""
}

// extract moves all that an object says, but for where it is and goes, to a new archetype.
func extract(doc *scenes.Document, scene *scenes.Scene, id, name string) error {
	if err := scenes.CheckID(name); err != nil {
		return fmt.Errorf("%q can't be a name: %w", name, err)
	} else if slices.Contains(scene.Archetypes(), name) {
		return fmt.Errorf("there is already an archetype called %q", name)
	}
	i, _ := scene.Index(id)
	entry := strconv.Itoa(scene.Objects[i].Entry)
	own, written := doc.Value().Get("objects", entry)
	if !written {
		return fmt.Errorf("%s comes from the linked level", id)
	}
	archetype := setting.MapValue()
	for _, e := range own.Map {
		switch e.Key {
		case "id", "at", "facing", "patrol", "path", "party", "label":
		case "archetype":
			archetype.Map = append(archetype.Map, setting.Entry{Key: "extend", Value: e.Value})
		default:
			archetype.Map = append(archetype.Map, e)
			if err := doc.Delete([]string{"objects", entry, e.Key}); err != nil {
				return err
			}
		}
	}
	if err := doc.Set([]string{"archetypes", name}, archetype); err != nil {
		return err
	}
	return doc.Set([]string{"objects", entry, "archetype"}, setting.TextValue(name))
}
