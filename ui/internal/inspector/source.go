package inspector

import (
	"path/filepath"
	"slices"

	"sightline/scenes"
	"sightline/ui/imui"
)

// sharing caches which included file defines an archetype.
type sharing struct {
	scene           *scenes.Scene
	archetype, file string
}

// sharedIn returns the name of the included file that defines an archetype, or "".
func (in *inspector) sharedIn(archetype string) string {
	draft := in.Stage.Draft()
	if in.shared.scene == draft.Written() && in.shared.archetype == archetype {
		return in.shared.file
	}
	in.shared = sharing{scene: draft.Written(), archetype: archetype}
	if file := draft.Document().SharedIn(archetype); file != "" {
		in.shared.file = filepath.Base(file)
	}
	return in.shared.file
}

// source says which file the selection's archetype is in, and where an edit goes.
func (in *inspector) source() {
	c, draft, root := in.c, in.Stage.Draft(), in.roots[0]
	if variant := draft.Variant(); variant != "" && draft.ToVariant {
		c.Paragraph("Changes go to the variant "+variant+".", imui.Small)
	} else if variant != "" {
		c.Paragraph("A value that "+variant+" changes is edited in that variant.", imui.Small)
	}
	if o, ok := in.Stage.Frame().Find(root); ok && len(in.roots) == 1 && in.sharedIn(o.Spec.Archetype) != "" {
		item := imui.ItemOptions{Label: o.Spec.Archetype, Detail: "in " + in.shared.file, Icon: imui.IconFile}
		if c.Item("Shared archetype", item).Clicked {
			in.Selection.Set("archetypes." + o.Spec.Archetype)
		}
		c.Tip("Edit " + o.Spec.Archetype + " for every level")
	}
	if sortOf(root) != "archetypes" {
		return
	}
	i := slices.IndexFunc(in.roots, func(root string) bool { return in.sharedIn(nameOf(root)) != "" })
	if i < 0 {
		return
	}
	doc := draft.Document()
	fixed := doc.Reader() != nil || doc.IsShipped() // it has no files to write to
	local := draft.Local() || fixed
	if local {
		c.Paragraph("Shared from "+in.shared.file+". Changes go to this level, as overrides.", imui.Small)
	} else {
		c.Paragraph("Shared from "+in.shared.file+". Changes go to the file that gives the value, and so to every level that includes it.", imui.Small)
	}
	if !fixed && c.Checkbox("Change it in this level only", &local).Changed {
		draft.EditLocally(local)
	}
}
