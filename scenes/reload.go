package scenes

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"sightline/ai/sensor"
	"sightline/ai/setting"
	"sightline/scenes/internal/script"
)

const scriptPrefix = script.Type + ":" // of a kindKey

// scriptKind compiles the script that a sensor names. Only kindOf calls it, once it has settled the matter of trust.
func (r *resolver) scriptKind(v setting.Value) (*sensor.Kind, error) {
	given := field(v, "file")
	name, _ := given.Word()
	if name == "" {
		return nil, setting.Problem{Pos: v.Pos, Path: "file", Message: "a script sensor needs a file, such as file: nearest.star"}
	}
	if err := r.failedScripts[name]; err != nil {
		return nil, err
	}
	text, err := r.file(name)
	if err != nil {
		return nil, setting.Problem{Pos: given.Pos, Path: "file", Message: err.Error()}
	}
	kind, err := script.Compile(name, text)
	if err == nil && r.replaying {
		kind = new(*kind)
		kind.Settings = r.withRecordedAlerts(kind.Settings, scriptPrefix+name)
	}
	if err != nil {
		if r.failedScripts == nil {
			r.failedScripts = map[string]error{}
		}
		r.failedScripts[name] = err
	}
	return kind, err
}

// Scripts returns what each of the scene's script sensors declares, by its file as the scene names it.
func (s *Scene) Scripts() setting.Map[sensor.Declaration] {
	var scripts setting.Map[sensor.Declaration]
	for _, key := range slices.Sorted(maps.Keys(s.kinds)) {
		if file, ok := strings.CutPrefix(key, scriptPrefix); ok {
			scripts = append(scripts, setting.Named[sensor.Declaration]{Name: file, Value: s.kinds[key].Declaration})
		}
	}
	return scripts
}

// Reload returns a scene in which a script has another text. It is refused, with a [setting.Problems], if the text
// does not load or no longer fits the settings and wires that the scene gives it.
//
// In a scene from a bundle that is not trusted, the text is kept but never run. declared, if it is not nil, then says
// what the text declares, so that what it recorded can be viewed.
func (s *Scene) Reload(c Reload, declared *sensor.Declaration) (*Scene, error) {
	key := scriptPrefix + c.File
	r := s.editor()
	r.replaying = s.recorded != nil && declared != nil
	r.stale = s.kinds[key]
	if r.stale == nil {
		return nil, asProblems(unknown("script", c.File, s.Scripts().Names()))
	}
	if len(c.Source) > maxFileBytes {
		return nil, asProblems(fmt.Errorf("the script %q is larger than the limit of %d bytes", c.File, maxFileBytes))
	}
	now := r.scene
	now.Files, now.kinds = map[string]string{}, maps.Clone(s.kinds)
	maps.Copy(now.Files, s.Files)
	now.Files[c.File] = c.Source
	delete(now.kinds, key)
	if s.recorded != nil && declared != nil {
		now.recorded = new(*s.recorded)
		now.recorded.kinds = map[string]sensor.Declaration{}
		maps.Copy(now.recorded.kinds, s.recorded.kinds)
		now.recorded.kinds[key] = *declared
	}
	if _, err := r.kindOf(setting.MapValue(setting.Entry{Key: "type", Value: setting.TextValue(script.Type)},
		setting.Entry{Key: "file", Value: setting.TextValue(c.File)})); err != nil {
		return nil, asProblems(err)
	}
	now.Absent = slices.Compact(now.Absent)

	now.archetypes.byName = map[string]*archetype{}
	for name, a := range s.archetypes.byName {
		now.archetypes.byName[name] = &archetype{name: name, source: a.source, object: a.object}
	}
	r.buildArchetypes()
	for _, o := range s.Objects {
		if len(r.problems) == 0 && o.Rig != nil && slices.ContainsFunc(o.Rig.Sensors, func(c *sensor.Config) bool { return c.Kind == r.stale }) {
			r.setObject(o, o.source, "sensors")
		}
	}
	if r.rewired && len(r.problems) == 0 {
		r.overlookable(func() { r.checkExpects(nil) })
	}
	if err := r.err(); err != nil {
		return nil, err
	}
	return now, nil
}

// checkReload tries a reload command. One that is sure to run changes r.scene, since later lines may rely on it.
func (r *resolver) checkReload(w owner, c Reload, source setting.Value, inRule bool) {
	if len(r.problems) > 0 {
		return // a scene with problems can't be rebuilt
	}
	scene, err := r.scene.Reload(c, nil)
	if err == nil && !inRule {
		r.scene, r.sharesObjects = scene, true
	}
	if err == nil {
		return
	}
	for _, p := range asProblems(err) {
		if at := posOf(source, "reload"); at.Line > 0 {
			p = setting.Problem{Pos: at, Message: p.Error()}
		}
		r.report(w, p)
	}
}

// ScriptPaths returns where on disk the scene's scripts are, for a watcher. A shipped scene has none.
func (d *Document) ScriptPaths(s *Scene) []string {
	if d.IsShipped() {
		return nil
	}
	var paths []string
	for _, name := range s.Scripts().Names() {
		paths = append(paths, besideScene(filepath.Dir(d.Name()), d.scriptName(name)))
	}
	return paths
}

// besideScene returns the path of a file that a scene in a folder names.
func besideScene(dir, name string) string {
	file := filepath.FromSlash(strings.ReplaceAll(name, `\`, "/"))
	if filepath.IsAbs(file) {
		return file
	}
	return filepath.Join(dir, file)
}

// Reloads reads the scene's scripts afresh, and returns a reload command for each whose text has changed. The error
// lists those that could not be read.
func (d *Document) Reloads(s *Scene) ([]Command, error) {
	r := resolver{scene: &Scene{}, options: d.options()}
	var commands []Command
	var failures []error
	for _, name := range s.Scripts().Names() {
		if text, err := r.file(d.scriptName(name)); err != nil {
			failures = append(failures, err)
		} else if text != s.Files[name] {
			commands = append(commands, Command{Reload: &Reload{File: name, Source: text}})
		}
	}
	return commands, errors.Join(failures...)
}
