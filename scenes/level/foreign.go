package level

import (
	"fmt"
	"path/filepath"
	"strings"
)

// Foreign returns an error that says what a file is and how to bring it in, if its extension is that of an engine's,
// an editor's or a game's file that is neither a scene nor a level. Otherwise it returns nil.
func Foreign(path string) error {
	const dump = "write it out with Sightline's dump script for %s (see docs/godot.md or docs/unity.md), then open the file that this " +
		"gives, or link it with level:"
	var what, how string
	switch strings.ToLower(filepath.Ext(path)) {
	case ".tscn", ".scn", ".escn", ".tres", ".godot":
		what, how = "a Godot file, which only Godot can read", fmt.Sprintf(dump, "Godot")
	case ".unity", ".prefab":
		what, how = "a Unity file, which only Unity can read", fmt.Sprintf(dump, "Unity")
	case ".csv", ".tsv", ".jsonl", ".ndjson":
		what = "a table or a game's trace, not a scene"
		how = fmt.Sprintf("make a recording of a trace with: sightline import %q --onto SCENE -o trace.slr", path)
	case ".tiled-project", ".tiled-session", ".tx", ".tj":
		what, how = "a Tiled project or template, which holds no map", "open one of the maps (.tmx, .tmj) or worlds (.world) that use it"
	default:
		return nil
	}
	return fmt.Errorf("%s is %s; %s", path, what, how)
}
