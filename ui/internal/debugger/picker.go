package debugger

import (
	"slices"
	"strconv"
	"strings"

	"sightline/ai/setting"
	"sightline/scenes"
	"sightline/ui/imui"
)

// wholeScene stands for the scene's own settings among the owners.
const wholeScene = "(scene)"

// picker chooses one setting and a value for it.
type picker struct {
	owner, field string
	offered      string // the field that was last chosen for the user

	scene          *scenes.Scene // that the lists are of
	listed         string        // the owner that fields is of
	followed       string        // the selection when the owner last followed it
	owners, fields []string
}

// show reports a change when a value has been entered.
func (p *picker) show(c *imui.Context, s *session) (change setting.Named[setting.Value], entered bool) {
	p.refresh(s)
	c.Property("Of", imui.PropertyOptions{Help: "An object, an archetype or the scene."}, func() { choose(c, "", &p.owner, p.owners) })
	c.Property("Setting", imui.PropertyOptions{}, func() { choose(c, "", &p.field, p.fields) })
	change.Name = p.scene.Path(p.root(), p.field)
	found, err := p.scene.Lookup(change.Name)
	if err != nil {
		return change, false
	}
	label := "Value"
	if found.Decl.Unit != "" {
		label += " (" + found.Decl.Unit + ")"
	}
	c.Property("Value", imui.PropertyOptions{Label: label, Help: found.Decl.Help}, func() { change.Value, entered = valueField(c, s, change.Name, found.Value) })
	return change, entered
}

func (p *picker) root() string {
	if p.owner == wholeScene {
		return ""
	}
	return p.owner
}

func (p *picker) refresh(s *session) {
	scene := s.Stage.Scene()
	if scene != p.scene {
		p.scene, p.listed, p.owners = scene, "", []string{wholeScene}
		for _, name := range scene.Archetypes() {
			p.owners = append(p.owners, "archetypes."+name)
		}
		p.owners = append(p.owners, s.cast.objects...)
	}
	if picked := s.Selection.Primary(); picked != p.followed && slices.Contains(p.owners, picked) {
		p.owner, p.followed = picked, picked
	}
	if p.owner == "" || (p.owner != p.listed && !slices.Contains(p.owners, p.owner)) {
		p.owner = s.agent
		if p.owner == "" {
			p.owner = wholeScene
		}
	}
	if p.owner == p.listed {
		return
	}
	p.listed, p.fields = p.owner, nil
	if found, err := scene.Lookup(scene.Path(p.root(), "")); err == nil {
		p.fields = appendLeaves(nil, "", found.Decl, found.Value)
	}
	// What is most often tried comes first.
	rank := func(path string) int {
		return -slices.IndexFunc([]string{"layer", "alert.", "sensors."}, func(start string) bool { return strings.HasPrefix(path, start) })
	}
	slices.SortStableFunc(p.fields, func(a, b string) int { return rank(a) - rank(b) })
	// A setting that was only offered does not carry over from a wall to a guard.
	if (p.field == p.offered || !slices.Contains(p.fields, p.field)) && len(p.fields) > 0 {
		p.field = likeliest(p.fields)
		p.offered = p.field
	}
}

// likeliest returns a sensor's range, or else a sensor's first setting, or else the layer.
func likeliest(fields []string) string {
	ofSensor := func(path string) bool { return strings.HasPrefix(path, "sensors.") }
	if i := slices.IndexFunc(fields, func(path string) bool { return ofSensor(path) && strings.HasSuffix(path, ".range") }); i >= 0 {
		return fields[i]
	}
	if !ofSensor(fields[0]) && slices.Contains(fields, "layer") {
		return "layer"
	}
	return fields[0]
}

// fixed are the settings that a fork can't change, or that change no outcome.
var fixed = []string{"id", "type", "sightline", "name", "caption", "layers", "notes", "hunt", "expect", "script", "on", "duration", "pinned", "color", "label"}

// appendLeaves appends the path of each single setting in a value.
func appendLeaves(paths []string, path string, d *setting.Decl, v setting.Value) []string {
	const mostItems = 16
	under := func(name string) string { return strings.TrimPrefix(path+"."+name, ".") }
	switch {
	case d.Kind == setting.KindGroup && v.Form == setting.IsMap:
		for _, field := range d.Fields {
			if value, _ := v.Get(field.Name); !slices.Contains(fixed, field.Name) || (path != "" && field.Name != "type" && field.Name != "id") {
				paths = appendLeaves(paths, under(field.Name), field, value)
			}
		}
	case d.Kind == setting.KindMap && len(v.Map) > 0:
		for _, entry := range v.Map {
			paths = appendLeaves(paths, under(entry.Key), d.Elem, entry.Value)
		}
	case d.Kind == setting.KindList && d.Elem.Kind == setting.KindGroup && len(d.Elem.Tuple) == 0 && len(v.List) > 0:
		for i, item := range v.List[:min(len(v.List), mostItems)] {
			paths = appendLeaves(paths, under(strconv.Itoa(i)), d.Elem, item)
		}
	default:
		paths = append(paths, path)
	}
	return paths
}

// valueField edits a value as a scene file writes it, and reports a new one that the scene takes.
func valueField(c *imui.Context, s *session, path string, old setting.Value) (setting.Value, bool) {
	text := old.String()
	if !c.TextField("", &text, imui.TextOptions{Mono: true}).Changed {
		return old, false
	}
	value, err := scenes.ParseValue(text)
	if err == nil {
		_, err = s.Stage.Scene().Set(path, value)
	}
	return value, s.Report(err)
}
