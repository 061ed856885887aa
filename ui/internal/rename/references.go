package rename

import (
	"strings"

	"sightline/scenes"
)

// Reference is a place where a document names an object or a light.
type Reference struct {
	Path []string // in the document
	// Root is the object's id, or "lights.ID" or "lights.INDEX" as the document has it.
	Root string
}

// References lists them all. The scene is what the document resolves to.
func References(doc *scenes.Document, scene *scenes.Scene) (found []Reference) {
	for _, m := range mentionsIn(doc.Value(), scene) {
		root := ""
		switch steps := strings.Split(m.name, "."); m.ref {
		case "object", "part", "pulse":
			root, _, _ = strings.Cut(steps[0], "/")
		case "path":
			var rest string
			root, rest = splitPath(scene, m.name)
			steps = strings.Split(rest, ".")
			if root == "" && steps[0] == "lights" && len(steps) > 1 {
				root = "lights." + steps[1]
			}
		}
		if root != "" {
			found = append(found, Reference{m.path, root})
		}
	}
	return found
}
