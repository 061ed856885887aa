package analyst

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"sightline/ai/setting"
	"sightline/scenes"
	"sightline/ui/imui"
)

// ofScene stands for the scene's own settings among the owners.
const ofScene = "the scene"

// chooser picks a setting: first whose, and then which.
type chooser struct {
	owner, name string
	values      string // as typed

	scene  *scenes.Scene // that the lists are of
	owners []string
	listed string // the owner that names is of
	names  []string
}

func (h *chooser) root() string {
	if h.owner == ofScene {
		return ""
	}
	return h.owner
}

// path returns the setting's path, or "" before the chooser has been shown.
func (h *chooser) path() string {
	if h.scene == nil {
		return ""
	}
	return h.scene.Path(h.root(), h.name)
}

// text returns the setting and its values, as the command line takes them.
func (h *chooser) text() string { return h.path() + "=" + h.values }

// refresh lists what there is to choose, and keeps the choice within that.
func (h *chooser) refresh(scene *scenes.Scene, selected string, numbersOnly bool) {
	if scene != h.scene || (selected != "" && !slices.Contains(h.owners, selected)) {
		h.scene, h.listed, h.owners = scene, "", ownersIn(scene, selected, h.owner)
	}
	if !slices.Contains(h.owners, h.owner) {
		h.owner = cmp.Or(selected, h.owners[0])
	}
	if h.listed == h.owner {
		return
	}
	h.listed, h.names = h.owner, nil
	if found, err := scene.Lookup(scene.Path(h.root(), "")); err == nil {
		h.list(found.Decl, found.Value, "", numbersOnly)
	}
	if !slices.Contains(h.names, h.name) && len(h.names) > 0 {
		likely := slices.IndexFunc(h.names, func(name string) bool { return strings.HasSuffix(name, ".range") || name == "seed" })
		h.name = h.names[max(likely, 0)]
	}
}

// ownersIn lists the agents, what moves and what is asked for, then the agents' archetypes, and the scene.
func ownersIn(scene *scenes.Scene, wanted ...string) []string {
	var agents, others, archetypes []string
	for _, o := range scene.Objects {
		if o.IsAgent() && o.Team != "" {
			agents = append(agents, o.ID)
		} else if o.IsAgent() || o.BodyKind() != scenes.Static || slices.Contains(wanted, o.ID) {
			others = append(others, o.ID)
		}
		if name := "archetypes." + o.Archetype; o.IsAgent() && o.Archetype != "" && !slices.Contains(archetypes, name) {
			archetypes = append(archetypes, name)
		}
	}
	return slices.Concat(agents, others, archetypes, []string{ofScene})
}

// list adds the paths of the plain settings in a value.
func (h *chooser) list(d *setting.Decl, v setting.Value, prefix string, numbersOnly bool) {
	const longest = 12 // items of a list
	switch {
	case d == nil || slices.Contains([]string{"sightline.", "path.", "script.", "on.", "expect.", "notes."}, prefix):
	case d.Kind == setting.KindFloat || d.Kind == setting.KindInt || (!numbersOnly && (d.Kind == setting.KindBool || d.Kind == setting.KindChoice)):
		h.names = append(h.names, strings.TrimSuffix(prefix, "."))
	case d.Kind == setting.KindGroup || d.Kind == setting.KindMap:
		for _, entry := range v.Map {
			h.list(d.At(entry.Key), entry.Value, prefix+entry.Key+".", numbersOnly)
		}
	case d.Kind == setting.KindList:
		for i, item := range v.List[:min(len(v.List), longest)] {
			h.list(d.Elem, item, prefix+strconv.Itoa(i)+".", numbersOnly)
		}
	}
}

func (h *chooser) show(c *imui.Context, a *analyst, scene *scenes.Scene, numbersOnly bool, label, example string) {
	selected := ""
	if objects := a.Selection.Objects(); len(objects) > 0 {
		selected = objects[len(objects)-1]
	}
	if _, known := scene.Index(selected); !known {
		selected = ""
	}
	h.refresh(scene, selected, numbersOnly)
	pick := func(name string, chosen *string, options []string) {
		c.Property(name, imui.PropertyOptions{}, func() {
			if i := slices.Index(options, *chosen); c.Dropdown("", &i, options).Changed {
				*chosen = options[i]
			}
		})
	}
	pick("of", &h.owner, h.owners)
	h.refresh(h.scene, selected, numbersOnly)
	pick("setting", &h.name, h.names)
	c.Property(label, imui.PropertyOptions{Help: "Such as " + example + ". Left empty, it is the whole of the setting's slider."}, func() {
		c.TextField("", &h.values, imui.TextOptions{Placeholder: example, Live: true})
	})
}
