package main

import (
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// tiers lists the top-level folders. Each may import those before it.
var tiers = []string{"internal", "physics2d", "ai", "scenes", "sandbox", "assets", "engines", "render", "ui"}

// confined lists the libraries that only some folders may import.
var confined = map[string][]string{
	"github.com/jakecoffman/cp":     {"physics2d", "examples/library"},
	"github.com/hajimehoshi/ebiten": {"render/gpu", "ui/internal/shell", "examples/library"},
	"C":                             {},
}

func under(path, folder string) bool { return path == folder || strings.HasPrefix(path, folder+"/") }

// mayImport reports whether a file in a folder may import a package.
func mayImport(folder, imported string) bool {
	for library, folders := range confined {
		if under(imported, library) {
			return slices.ContainsFunc(folders, func(allowed string) bool { return under(folder, allowed) })
		}
	}
	own, ok := strings.CutPrefix(imported, "sightline/")
	tier := func(path string) int {
		if under(path, "internal/surface") {
			path = "ai" // it is one of those systems, and is only kept out of the public API
		}
		if under(path, "internal/boxtree") {
			path = "physics2d" // likewise
		}
		return slices.IndexFunc(tiers, func(t string) bool { return under(path, t) })
	}
	return !ok || tier(folder) < 0 || (tier(own) >= 0 && tier(own) <= tier(folder))
}

func TestImportsPointOneWay(t *testing.T) {
	files := 0
	err := filepath.WalkDir(".", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		files++
		for _, spec := range file.Imports {
			if imported, _ := strconv.Unquote(spec.Path.Value); !mayImport(filepath.ToSlash(filepath.Dir(path)), imported) {
				t.Errorf("%s may not import %s", path, imported)
			}
		}
		return nil
	})
	if err != nil || files == 0 {
		t.Fatalf("read %d files: %v", files, err)
	}
}

func TestImportRuleRefusesTheWrongWay(t *testing.T) {
	for _, wrong := range [][2]string{
		{"ai/sensor", "sightline/scenes"},
		{"sandbox/replay", "sightline/render/draw"},
		{"internal/plain", "sightline/physics2d/geom"},
		{"ui", "sightline/examples/library"},
		{"ai/nav", "github.com/jakecoffman/cp/v2"},
		{"ui/imui", "github.com/hajimehoshi/ebiten/v2/text/v2"},
		{"physics2d", "C"},
	} {
		if mayImport(wrong[0], wrong[1]) {
			t.Errorf("%s is allowed to import %s", wrong[0], wrong[1])
		}
	}
}
