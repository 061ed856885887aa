// Package engines holds the Godot addon and the Unity package.
//
// The addon is written once, for Godot 4. Godot 3's is made from it: what differs only by a name is
// renamed, and godot3/engine.gd takes the place of the one file whose calls differ by more.
package engines

import (
	"embed"
	"io/fs"
	"path"
	"regexp"
	"strings"
)

//go:embed godot/addons godot3/engine.gd unity/Packages
var sources embed.FS

// Godot4 returns the addon's files, by their paths from the folder of a project.
func Godot4() map[string]string { return under("godot") }

// Unity returns the package's files, by their paths from the folder of a project.
func Unity() map[string]string { return under("unity") }

// Godot3 is as [Godot4], for Godot 3.2 and later.
func Godot3() map[string]string {
	files := Godot4()
	for name, text := range files {
		if path.Ext(name) == ".gd" {
			files[name] = forGodot3(text)
		}
	}
	files["addons/sightline/core/engine.gd"] = under("godot3")["engine.gd"]
	return files
}

func under(folder string) map[string]string {
	files := map[string]string{}
	err := fs.WalkDir(sources, folder, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := sources.ReadFile(name)
		files[strings.TrimPrefix(name, folder+"/")] = string(text)
		return err
	})
	if err != nil {
		panic(err) // the files are in the program
	}
	return files
}

// godot3Names gives Godot 3's word for each of Godot 4's that the addon uses.
var godot3Names = map[string]string{
	"@export":                   "export",
	"@tool":                     "tool",
	"CharacterBody2D":           "KinematicBody2D",
	"FileAccess":                "File",
	"PackedByteArray":           "PoolByteArray",
	"PackedStringArray":         "PoolStringArray",
	"PackedVector2Array":        "PoolVector2Array",
	"PhysicsDirectSpaceState2D": "Physics2DDirectSpaceState",
	"PhysicsServer2D":           "Physics2DServer",
	"_enable_plugin":            "enable_plugin",
	"is_ancestor_of":            "is_a_parent_of",
	"is_empty":                  "empty",
	"is_valid_int":              "is_valid_integer",
	"orthogonal":                "tangent",
	"queue_redraw":              "update",
	"scene_file_path":           "filename",
	"to_utf8_buffer":            "to_utf8",
}

var (
	word        = regexp.MustCompile(`@?\w+`)
	godot3Hints = strings.NewReplacer("@export_enum(", "export(String, ", "@export_file(", "export(String, FILE, ")
)

func forGodot3(script string) string {
	return word.ReplaceAllStringFunc(godot3Hints.Replace(script), func(w string) string {
		if renamed, ok := godot3Names[w]; ok {
			return renamed
		}
		return w
	})
}
