package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"sightline/engines"
	"sightline/internal/atomicfile"
)

type addonCommand struct {
	Project string `arg:"" help:"The folder of a Godot or Unity project."`
	Force   bool   `help:"Replace files of the addon that differ, as when upgrading it."`
}

func (c *addonCommand) Run(e *env) error {
	what, files, err := addonFor(c.Project)
	if err != nil {
		return err
	}
	names := slices.Sorted(maps.Keys(files))
	for _, name := range names {
		path := filepath.Join(c.Project, name)
		if old, err := os.ReadFile(path); err == nil && string(old) != files[name] && !c.Force {
			return fmt.Errorf("%s has been edited, or is from another version; give --force to replace it", path)
		}
	}
	for _, name := range names {
		path := filepath.Join(c.Project, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return err
		}
		if err := atomicfile.Write(path, []byte(files[name])); err != nil {
			return err
		}
	}
	fmt.Fprintf(e.stdout, "installed in %s: %s\n", c.Project, what)
	return nil
}

// godot3Project matches the project file of Godot 3, whose format is 4 at most. Godot 4's is 5.
var godot3Project = regexp.MustCompile(`(?m)^\x{FEFF}?config_version\s*=\s*[0-4]\s*$`)

// addonFor tells a project's engine by its files, and returns what to install there.
func addonFor(project string) (what string, files map[string]string, err error) {
	const enable = "; enable it under Project Settings > Plugins"
	settings, err := os.ReadFile(filepath.Join(project, "project.godot"))
	switch {
	case err == nil && godot3Project.Match(settings):
		return "addons/sightline for Godot 3" + enable, engines.Godot3(), nil
	case err == nil:
		return "addons/sightline for Godot 4" + enable, engines.Godot4(), nil
	case errors.Is(err, fs.ErrPermission):
		return "", nil, err
	}
	if _, err := os.Stat(filepath.Join(project, "ProjectSettings")); err != nil {
		return "", nil, fmt.Errorf("%s is not the folder of a project: it holds neither Godot's project.godot nor Unity's ProjectSettings", project)
	}
	return "Packages/com.sightline.link for Unity", engines.Unity(), nil
}
