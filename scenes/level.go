package scenes

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"sightline/ai/setting"
	"sightline/scenes/level"
)

// levelSettings are the top-level settings that name a level. Loading replaces them with what the level holds, so
// that a bundle never reads one.
type levelSettings struct {
	Level *level.Link `shorthand:"file" help:"A Tiled or LDtk level, or a scene that an engine dumped, whose walls, characters and art join the scene each time it loads."`
	Art   *artLink    `shorthand:"file" help:"A Tiled or LDtk level whose art alone is drawn under the scene. A missing one is no error."`
}

// artLink names a level for its art.
type artLink struct {
	level.Source
	TileSize float64 `unit:"m" min:"0" max:"1000" soft:"0.25,4" help:"The width of a tile. Unset, it is 1."`
}

var levelDecl = setting.Of[levelSettings]()

// levelReader reads the levels that a scene names. It keeps the last, so that resolving again after an edit does not
// merge the walls or decode the images again.
type levelReader struct {
	dir  string
	read level.ReadFunc // nil for the disk

	last      *level.Level
	files     []string // what the last level was, or would have been, read from
	art       *level.Art
	artSource artLink
}

func (lr *levelReader) open(link level.Link, archetypes setting.Value) (*level.Level, error) {
	link.Source = link.In(lr.dir)
	if lr.last == nil || !lr.last.CurrentUnder(link, archetypes) {
		l, err := level.OpenUnder(link, archetypes, lr.read)
		if failed, ok := errors.AsType[*level.Error](err); ok {
			lr.files = failed.Files
			return nil, err
		}
		lr.last = l
	}
	lr.files = lr.last.Files()
	return lr.last, nil
}

func (lr *levelReader) openArt(a artLink) *level.Art {
	a.Source = a.In(lr.dir)
	if lr.art == nil || a != lr.artSource {
		lr.art, lr.artSource = level.Link{Source: a.Source, TileSize: a.TileSize}.OpenArt(lr.read), a
	}
	return lr.art
}

// levelReader returns the reader that the options call for, or nil if they allow no files.
func (o Options) levelReader() *levelReader {
	if o.levels == nil && o.ReadFile != nil {
		return &levelReader{read: o.ReadFile}
	}
	return o.levels
}

// levelReader returns the reader for levels beside the document, or nil if it has no place on disk.
func (d *Document) levelReader() *levelReader {
	if d.IsShipped() {
		return nil
	}
	d.levels.dir = filepath.Dir(d.Name())
	return &d.levels
}

// LevelFiles lists the files to watch for changes to the linked level: its map, tilesets, templates and level files,
// as of the last [Document.Resolve]. If that failed, they include the file that was missing or faulty.
func (d *Document) LevelFiles() []string {
	files := make([]string, len(d.levels.files))
	for i, file := range d.levels.files {
		files[i] = filepath.FromSlash(file)
	}
	return files
}

// withLevel returns source with its level written out in it. It is not ok when the level cannot be read, as then
// every mention of the level's objects would be reported too.
func (r *resolver) withLevel(source setting.Value, s *Scene) (_ setting.Value, ok bool) {
	var named levelSettings
	at, reader := field(source, "level").Pos, r.options.levelReader()
	fields := []setting.Entry{{Key: "level", Value: field(source, "level")}, {Key: "art", Value: field(source, "art")}}
	if r.report(owner{}, setting.DecodeFields(levelDecl, fields, setting.Names{}, &named)...); r.faults > 0 {
		return source, false
	}
	source = source.Without([]string{"level"}).Without([]string{"art"})
	if reader != nil {
		reader.files = nil
		if named.Art != nil {
			s.Art = reader.openArt(*named.Art)
		}
	}
	if named.Level == nil {
		return source, true
	} else if reader == nil {
		r.refuse(owner{}, at, "level", "the level %q is not part of this scene", named.Level.File)
		return source, false
	}
	if view := field(source, "view").Text; view == level.SideView || view == level.TopView {
		named.Level.View = view
	}
	l, err := reader.open(*named.Level, field(source, "archetypes"))
	if err != nil {
		r.refuse(owner{}, at, "level", "%v", err)
		return source, false
	}
	if named.Level.Layer == "" {
		source = withLayers(source, []setting.Value{setting.TextValue("wall")}, false)
	}
	l = withProperties(l, source, r.options)
	s.Level, s.Art = l, cmp.Or(s.Art, l.Art)
	s.Warnings = append(levelWarnings(l, source, at), r.checkStrays(source, l)...)
	return underlay(source, l, at), r.checkNoScripts(l) && r.faults == 0
}

func levelWarnings(l *level.Level, source setting.Value, at setting.Pos) (warnings setting.Problems) {
	report := l.Report
	messages := slices.Clip(report.Warnings)
	if len(report.Matches) == 0 && !l.IsDump() {
		messages = append(messages, "nothing in the level is marked as a wall; name its wall layers under walls. Its layers are:\n"+report.LayerList())
	}
	known := slices.Concat(settingsDecl.Field("layers").Default.List, field(source, "layers").List)
	for _, layer := range field(l.Settings(), "layers").List {
		if !l.IsDump() && !slices.ContainsFunc(known, layer.Equal) {
			messages = append(messages, fmt.Sprintf("the level puts things on the new layer %s, which blocks no sight until a sensor is obstructed_by it; list it under layers", layer))
		}
	}
	for _, message := range messages {
		warnings = append(warnings, setting.Problem{Pos: at, Path: "level", Message: message, Warning: true})
	}
	return warnings
}

// openLevel returns a new scene that links the level at path. It is named for a file beside the level that does not
// exist yet, so that saving it overwrites neither the level nor another scene.
func openLevel(path string) (*Document, error) {
	dir := filepath.Dir(path)
	l, err := level.Open(level.Link{Source: level.Source{File: filepath.Base(path)}.In(dir)}, nil, nil)
	if err != nil {
		return nil, err
	}
	stem := strings.TrimSuffix(path, filepath.Ext(path))
	name := stem + ".yaml"
	for n := 2; exists(name); n++ {
		name = fmt.Sprintf("%s-%d.yaml", stem, n)
	}
	d, err := ParseDocument(name, Format(l.Scene(dir, true)))
	if err == nil {
		d.levels.last = l
	}
	return d, err
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// maxTileCells bounds the cells of all the tiles settings of a scene.
const maxTileCells = 64 << 20

// mergeTiles works out the colliders of an object's tiles.
func (r *resolver) mergeTiles(o *Object, w owner, at setting.Pos) {
	o.tileParts = nil
	if o.Tiles == nil {
		return
	}
	width := 0
	for _, row := range o.Tiles.Rows {
		width = max(width, utf8.RuneCountInString(row))
	}
	r.tileCells += int(min(int64(width)*int64(len(o.Tiles.Rows)), maxTileCells/2))
	if !r.within(at, r.tileCells, maxTileCells, "cells of tiles") {
		return
	}
	var err error
	if o.tileParts, err = o.Tiles.Colliders(); err != nil {
		r.fail(w, at, "tiles", "tiles: %v", err)
	}
}
