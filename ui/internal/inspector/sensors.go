package inspector

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"sightline/ai/sensor"
	"sightline/ai/setting"
	"sightline/physics2d/geom"
	"sightline/scenes"
	"sightline/ui/imui"
	"sightline/ui/internal/form"
	"sightline/ui/internal/live"
	"sightline/ui/internal/preset"
	"sightline/ui/internal/rename"
)

const scriptKind = "script"

// seldom are the settings that wait under More. Those of a custom kind all show at once.
var seldom = []string{
	"lose_range", "tags", "ignore", "only", "samples", "min_visibility", "distance_falloff", "angle_falloff", "stealth_range", "offset",
	"world_space", "detection_mode", "start_inside", "min_slope", "max_slope", "up", "height", "segments", "min_loudness", "phase", "alerts",
}

// usualNames are what a first sensor of a kind is called, where that is not the kind's own name.
var usualNames = map[string]string{"optical": "eyes", "auditory": "ears", "ray": "probe", "sphere": "nearby"}

func (in *inspector) sensors(all form.Node) {
	for _, name := range all.Decl.FieldNames() {
		n := all.Child(name)
		if kind := n.Child("type"); !kind.Mixed() && !slices.ContainsFunc(n.Values, setting.Value{}.Equal) {
			top := in.c.Remaining()
			in.c.Scope("sensors", func() { in.sensor(n, kind.Value().Text) })
			if name == in.adding {
				in.adding = ""
				in.c.RevealRect(geom.Rect{Min: top.Min, Max: in.c.Remaining().Min})
			}
		}
	}
	in.addMenu("Add a sensor", func() {
		for _, kind := range sensor.Kinds() {
			in.c.MenuItem(imui.Command{Name: kind.Name, Icon: live.SensorIcon(kind.Name), Run: func() { in.addSensor(all, kind) }})
			in.c.Tip(kind.Name + "\n" + kind.Help)
		}
		in.c.MenuItem(imui.Command{Name: "script…", Icon: imui.IconFile, Run: func() {
			in.chooseScript(func(stem string) string { return freeName(all, stem) })
		}})
		in.c.Tip("script\nA sensor that is written in Starlark, in a file beside the scene.")
	})
	if in.adding != "" && all.Decl.Field(in.adding) == nil {
		in.form.ShowRefusal(all.Child(in.adding))
	}
}

func (in *inspector) sensor(n form.Node, kind string) {
	c, f := in.c, in.form
	if n.Off() {
		in.section(n.Name, imui.SectionOptions{Icon: imui.IconMinus, Detail: "removed here", Trailing: func() {
			if c.IconButton("Restore", imui.IconReset) {
				f.Set(n, setting.Value{})
			}
		}}, nil, func() {})
		return
	}
	enabled := n.Child("enabled")
	menu := func() { in.sensorMenu(n) }
	o := imui.SectionOptions{Icon: live.SensorIcon(kind), Detail: kind, Menu: menu, Trailing: func() {
		on := enabled.Value().Bool
		c.Scope("enabled", func() {
			c.Mixed(enabled.Mixed(), func() {
				if c.Toggle("", &on).Changed {
					f.Set(enabled, setting.BoolValue(on))
				}
			})
			c.Tip("Enabled\n" + enabled.Decl.Help)
		})
		c.MenuButton("Options", imui.IconMore, menu)
	}}
	var note, fault string
	if agent, ok := in.Stage.Frame().Find(in.roots[0]); ok && len(in.roots) == 1 {
		note, fault = live.SensorNote(in.Stage.Frame(), agent, n.Name)
	}
	o.Detail += note
	in.section(n.Name, o, []form.Node{n}, func() {
		f.ShowRefusal(n)
		f.ShowRefusal(enabled)
		if fault != "" {
			c.Notice(imui.Error, fault, nil)
		}
		first, more := sortSettings(n)
		if kind == scriptKind {
			first = slices.DeleteFunc(first, func(name string) bool { return name == "file" })
			in.scriptFile(n)
		}
		in.fields(n, first...)
		if f.Search == "" || slices.ContainsFunc(more, func(name string) bool { return f.Matches(n.Child(name)) }) {
			f.Fold("More", n.Path+" more", false, imui.ItemOptions{Detail: in.overrides(n, more)}, nil, func() { in.fields(n, more...) })
		}
		in.outputs(n)
	})
}

// sortSettings sorts a sensor's settings: its own before those that all kinds have, and the seldom used apart.
func sortSettings(n form.Node) (first, more []string) {
	own := slices.DeleteFunc(n.Decl.FieldNames(), func(name string) bool { return setting.Of[sensor.Common]().Field(name) != nil })
	zones, _ := n.Value().Get("zones")
	kind, _ := n.Value().Get("type")
	for _, name := range append(own, "interval", "phase", "alerts") {
		later := slices.Contains(seldom, name)
		if kind.Text == "optical" {
			// Zones replace the range and the angle.
			later = later || name == "direction" || name == "zones" && len(zones.List) == 0 || (name == "range" || name == "fov") && len(zones.List) > 0
		}
		if later {
			more = append(more, name)
		} else {
			first = append(first, name)
		}
	}
	return first, more
}

// outputs lists each output of a sensor with the key that it is wired to.
func (in *inspector) outputs(n form.Node) {
	rig, wires := in.form.Subject().Rig, n.Child("outputs")
	if rig == nil || !in.form.Matches(wires) {
		return
	}
	i, ok := rig.Index(n.Name)
	if !ok {
		return
	}
	wired := ""
	if count := len(wires.Value().Map); count > 0 {
		wired = fmt.Sprint(count, " wired")
	}
	in.form.Fold("Outputs", wires.Path, false, imui.ItemOptions{Detail: wired}, nil, func() {
		for _, out := range rig.Sensors[i].Kind.Outputs {
			in.form.Wire(wires.Child(out.Name), n.Name+"."+out.Name, out)
		}
	})
}

func (in *inspector) sensorMenu(n form.Node) {
	c, root := in.c, in.roots[0]
	c.MenuItem(imui.Command{Name: "Rename…", Icon: imui.IconEdit, Disabled: len(in.roots) > 1, Run: func() {
		in.AskName("Rename "+n.Name, n.Name, func(doc *scenes.Document, scene *scenes.Scene, to string) error {
			return rename.Sensor(doc, scene, root, n.Name, to)
		})
	}})
	c.MenuItem(imui.Command{Name: "Remove", Icon: imui.IconTrash, Run: func() { in.form.Switch(n, false) }})
	c.MenuItem(imui.Command{Name: "Pulse now", Icon: imui.IconNoise, Disabled: in.Stage.Run() == nil || sortOf(root) != "", Run: func() {
		for _, id := range in.roots {
			in.Report(in.Stage.Do(scenes.Command{Pulse: id + "." + n.Name}))
		}
	}})
	c.Separator()
	in.form.Menu(n)
}

func (in *inspector) keyMenu(n form.Node) {
	if root := in.roots[0]; n.Path == "keys."+n.Name {
		in.c.MenuItem(imui.Command{Name: "Rename…", Icon: imui.IconEdit, Disabled: len(in.roots) > 1, Run: func() {
			in.AskName("Rename "+n.Name, n.Name, func(doc *scenes.Document, scene *scenes.Scene, to string) error {
				return rename.Key(doc, scene, root, n.Name, to)
			})
		}})
	}
}

// freeName returns a name that no root's sensors have.
func freeName(all form.Node, stem string) string {
	name := stem
	for n := 2; slices.ContainsFunc(all.Child(name).Values, func(v setting.Value) bool { return v.Form != setting.IsNull }); n++ {
		name = fmt.Sprint(stem, "-", n)
	}
	return name
}

func (in *inspector) addSensor(all form.Node, kind *sensor.Kind) {
	in.adding = freeName(all, cmp.Or(usualNames[kind.Name], kind.Name))
	n := all.Child(in.adding)
	n.Decl = kind.Settings
	v := setting.MapValue(setting.Entry{Key: "type", Value: setting.TextValue(kind.Name)})
	for _, field := range kind.Settings.Fields {
		if field.Required && field.Name != "type" {
			v = v.With([]string{field.Name}, in.form.Sample(n.Child(field.Name)))
		}
	}
	in.form.Set(n, preset.Sensor(in.Stage.Scene(), kind.Settings, v))
}

// scriptFile shows a script sensor's file. Only the document can take another, since a scene reads no files.
func (in *inspector) scriptFile(n form.Node) {
	file := n.Child("file")
	if !in.form.Matches(file) {
		return
	}
	in.c.Property("file", imui.PropertyOptions{Label: file.Label(), Help: file.Decl.Help}, func() {
		if in.c.Flex(1); in.c.ButtonWith("", imui.ButtonStyle{Icon: imui.IconOpen, Text: filepath.Base(file.Value().Text)}) {
			in.chooseScript(func(string) string { return n.Name })
		}
	})
}

// chooseScript asks for a file, and gives it to the sensor that nameFor names from the file's own name.
func (in *inspector) chooseScript(nameFor func(stem string) string) {
	roots := in.roots
	in.Dialogs.ChooseFile("Choose a script", []string{".star"}, func(path string) {
		file := path
		if dir, err := filepath.Abs(filepath.Dir(in.Stage.Draft().Document().Name())); err == nil && !in.Stage.Draft().Document().IsShipped() {
			if near, err := filepath.Rel(dir, path); err == nil {
				file = near
			}
		}
		name := nameFor(strings.ReplaceAll(strings.TrimSuffix(filepath.Base(path), ".star"), ".", "-"))
		in.adding = name
		in.Restructure("Use "+filepath.Base(path), func(doc *scenes.Document, scene *scenes.Scene) error {
			for _, root := range roots {
				place := slices.Clip(append(placeOf(scene, root), "sensors", name))
				if err := errors.Join(doc.Set(append(place, "type"), setting.TextValue(scriptKind)),
					doc.Set(append(place, "file"), setting.TextValue(filepath.ToSlash(file)))); err != nil {
					return err
				}
			}
			return nil
		})
	})
}
