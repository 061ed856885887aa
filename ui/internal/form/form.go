// Package form shows settings as controls, from their declarations alone, for one
// thing or for several at once. Changes go through the stage, so they reach the
// document or the run, and can be undone.
package form

import (
	"slices"
	"strings"

	"sightline/ai/setting"
	"sightline/assets"
	"sightline/physics2d/geom"
	"sightline/scenes"
	"sightline/ui/imui"
	"sightline/ui/internal/arrange"
	"sightline/ui/internal/desk"
	"sightline/ui/internal/model"
)

// Form edits the settings of some roots: objects, archetypes, lights or the scene.
type Form struct {
	// Search, unless it is empty, shows only the settings that match it, unfolded.
	Search string
	// EntryMenu, if set, adds items to the menu of an entry of a map.
	EntryMenu func(n Node)

	desk  *desk.Desk
	c     *imui.Context
	roots []string

	// These last as long as the scene does.
	scene *scenes.Scene
	found map[string]scenes.Found
	names map[string][]string

	unfolded map[string]bool // by path, where that differs from the default
	listed   map[string]int  // how many items of a long list show
	newKey   string          // being typed
	refused  refusal
}

type refusal struct {
	path, why string
	seen      bool
}

// New returns a form for a desk.
func New(d *desk.Desk) *Form {
	return &Form{desk: d, unfolded: map[string]bool{}, listed: map[string]int{}}
}

// Begin starts a frame, and returns the whole of the roots. A root is the start of
// a path, as in a selection; the scene's is "".
func (f *Form) Begin(c *imui.Context, roots []string) Node {
	if scene := f.desk.Stage.Scene(); scene != f.scene {
		f.scene, f.found, f.names = scene, map[string]scenes.Found{}, map[string][]string{}
	}
	if !slices.Equal(roots, f.roots) {
		f.roots, f.refused.path = slices.Clone(roots), ""
	}
	f.c = c
	n := Node{Decl: f.whole(roots[0]).Decl}
	for _, root := range roots {
		n.Values = append(n.Values, f.whole(root).Value)
	}
	return n
}

func (f *Form) lookup(path string) scenes.Found {
	found, ok := f.found[path]
	if !ok {
		// A path that leads nowhere is unset, which is all that a form needs to know of it.
		found, _ = f.scene.Lookup(path)
		f.found[path] = found
	}
	return found
}

func (f *Form) whole(root string) scenes.Found { return f.lookup(f.scene.Path(root, "")) }

// Found describes a setting of the first root.
func (f *Form) Found(n Node) scenes.Found { return f.lookup(f.scene.Path(f.roots[0], n.Path)) }

// Overridden reports whether any root sets the setting itself.
func (f *Form) Overridden(n Node) bool {
	const enough = 20 // of a great many roots
	return slices.ContainsFunc(f.roots[:min(len(f.roots), enough)], func(root string) bool { return f.lookup(f.scene.Path(root, n.Path)).Overridden })
}

// click is the Edit of a change that is made all at once.
var click = imui.Edit{Changed: true, Began: true, Ended: true}

// Set gives a setting of every root one value, as one undo step. A refusal shows beneath it.
func (f *Form) Set(n Node, v setting.Value) bool { return f.edit(click, n, v) }

func (f *Form) edit(e imui.Edit, n Node, v setting.Value) bool {
	return f.change(e, n, func(root string, _ int) model.Tunings {
		return model.Tunings{{Name: f.scene.Path(root, n.Path), Value: v}}
	})
}

// change carries out an edit of a setting, and reports whether it was taken. values gives the changes for a root.
func (f *Form) change(e imui.Edit, n Node, values func(root string, i int) model.Tunings) bool {
	if e == (imui.Edit{}) {
		return false
	}
	err := f.desk.Gesture(e, "Set "+f.scene.Path(f.roots[0], n.Path), func() error {
		var all model.Tunings
		for i, root := range f.roots {
			own := values(root, i)
			all = append(append(all, f.carried(root, n, own)...), own...)
		}
		f.refused.path = ""
		return f.desk.Stage.SetAll(all)
	})
	if err != nil {
		f.refuse(n, err)
	}
	return err == nil
}

// carried returns what goes along when an object's position or facing is changed, as it does when the object is dragged.
func (f *Form) carried(root string, n Node, own model.Tunings) model.Tunings {
	i, isObject := f.scene.Index(root)
	if !isObject || len(own) != 1 {
		return nil
	}
	o, to := f.scene.Objects[i], own[0].Value
	switch {
	case n.Path == "at" && len(to.List) == 2:
		return arrange.Slide(geom.V(to.List[0].Number, to.List[1].Number).Sub(o.At)).Carried(o)
	case n.Path == "facing" && to.Form == setting.IsNumber:
		return arrange.Motion{Turns: true, Turn: to.Number - o.Facing}.Carried(o)
	}
	return nil
}

func (f *Form) refuse(n Node, err error) {
	f.refused = refusal{path: n.Path, why: desk.Cause(err)}
}

// ShowRefusal says why the last change to a setting was refused, if it was, and scrolls to that once.
func (f *Form) ShowRefusal(n Node) {
	if why := f.refusal(n); why != "" {
		if f.c.Paragraph(why, imui.Style{Color: assets.Error, Size: 12}); !f.refused.seen {
			f.refused.seen = true
			f.c.Reveal()
		}
	}
}

func (f *Form) refusal(n Node) string {
	if f.refused.path != n.Path || n.Path == "" {
		return ""
	}
	return f.refused.why
}

// Matches reports whether the search finds a setting or anything in it.
func (f *Form) Matches(n Node) bool {
	if f.Search == "" {
		return true
	}
	text := strings.ToLower(strings.NewReplacer("_", " ", ".", " ").Replace(n.Path) + " " + n.Path + " " + n.Label())
	if n.Decl.Kind != setting.KindGroup {
		text += " " + strings.ToLower(n.Decl.Help)
	}
	if !slices.ContainsFunc(strings.Fields(strings.ToLower(f.Search)), func(word string) bool { return !strings.Contains(text, word) }) {
		return true
	}
	return slices.ContainsFunc(n.children(mostSearched), f.Matches)
}

// mostSearched is how many items of a list the search looks into.
const mostSearched = 50

// Show describes the controls for a setting, whatever its kind.
func (f *Form) Show(n Node) {
	if n.Decl == nil || !f.Matches(n) {
		return
	}
	switch d := n.Decl; {
	case d.Kind == setting.KindGroup:
		f.group(n)
	case d.Kind == setting.KindList && d.Elem.Kind == setting.KindText && d.Elem.Ref != "":
		f.row(n, func() { f.nameList(n) })
	case d.Kind == setting.KindList || d.Kind == setting.KindMap:
		f.collection(n)
	case d.Kind == setting.KindShape:
		f.shape(n)
	case d.Kind == setting.KindCurve:
		f.curve(n)
	default:
		f.row(n, func() { f.optional(n) })
	}
}

// Contents shows what a group, list or map holds, with no heading.
func (f *Form) Contents(n Node) {
	switch n.Decl.Kind {
	case setting.KindGroup:
		f.fields(n)
	case setting.KindList, setting.KindMap:
		f.items(n)
		f.c.Row(func() { f.adder(n, false) })
		f.ShowRefusal(n)
	default:
		f.Show(n)
	}
}
