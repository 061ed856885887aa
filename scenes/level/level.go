// Package level turns maps of the Tiled and LDtk editors into scenes.
//
// [Open] reads a level and decides what its walls and characters are; its [Report] says why. [Level.Scene] gives a
// scene file's contents, and [Level.Art] the pictures to draw under it. [Tiles] is the compact form of a large grid.
//
// A tile is one metre wide unless [Link.TileSize] says otherwise. The origin is the level's top left corner and Y is up,
// so the level lies below the X axis.
package level

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"sightline/ai/setting"
	"sightline/physics2d"
	"sightline/physics2d/geom"
	"sightline/scenes/level/internal/actors"
	"sightline/scenes/level/internal/ldtk"
	"sightline/scenes/level/internal/solid"
	"sightline/scenes/level/internal/source"
	"sightline/scenes/level/internal/tiled"
	"sightline/scenes/level/internal/tilemap"
	"sightline/scenes/level/internal/walls"
)

// Source names a level.
type Source struct {
	File  string `required:"true" help:"A Tiled map or world, an LDtk project or a dumped scene, from the scene file's folder."`
	Level string `help:"The level or world of an LDtk project, or one map of a Tiled world. Unset, it is the first world."`
}

// In returns the source that s means when it is written in a file in dir.
func (s Source) In(dir string) Source {
	s.File = source.Join(filepath.Join(dir, "scene"), s.File)
	return s
}

// From is the inverse of In: it returns s as a file in dir would write it, with forward slashes.
func (s Source) From(dir string) Source {
	if filepath.IsAbs(dir) != filepath.IsAbs(s.File) || strings.HasPrefix(filepath.Clean(dir), "..") {
		dir, s.File = absolute(dir), absolute(s.File)
	}
	if relative, err := filepath.Rel(dir, s.File); err == nil {
		s.File = relative
	}
	s.File = filepath.ToSlash(s.File)
	return s
}

func absolute(path string) string {
	if abs, err := filepath.Abs(path); err == nil {
		return abs
	}
	return path
}

// Link names a level and says how to read it. It is a scene's level setting.
type Link struct {
	Source
	Walls      []string            `ref:"map layer" help:"Layers of the level whose contents are all walls. Unset, the level's own marks decide."`
	Layer      string              `help:"The scene's layer for walls and doors. Unset, it is wall."`
	Archetypes setting.Map[string] `help:"The archetype for each class, name or layer of the level's objects, or none to leave them out."`
	Layers     setting.Map[string] `help:"The scene's layer for each class, name or layer of the level's objects and cells, which become walls on it."`
	TileSize   float64             `unit:"m" min:"0" max:"1000" soft:"0.25,4" help:"The width of a tile. Unset, it is 1."`
	// View is [TopView] or [SideView], and comes from the scene's own view. Unset, the map's property view decides.
	View string `name:"-"`
}

// ReadFunc returns the contents of a file, whose path has forward slashes. A missing file is an error that wraps
// fs.ErrNotExist. The nil ReadFunc reads the disk, and finds referenced files in any letter case.
type ReadFunc func(path string) ([]byte, error)

// Level is a level that has been read. It never changes.
type Level struct {
	Report Report
	Art    *Art

	link     Link
	host     host
	files    *source.Files
	m        *tilemap.Map
	walls    *walls.Walls
	cast     *actors.Cast
	objects  []setting.Value
	settings fields // the rest of what it gives a scene
	pending  []pending
	dump     bool
}

// Error is why a level cannot be read.
type Error struct {
	Files []string // the files read or looked for so far; a change to one may mend it
	err   error
}

// Error is the cause, after the file and line where they are known.
func (e *Error) Error() string { return e.err.Error() }

// Unwrap returns the cause, such as fs.ErrNotExist.
func (e *Error) Unwrap() error { return e.err }

// Detect reports whether a file is a level, by its extension or, for .json and .xml, by its contents.
func Detect(path string, read ReadFunc) bool {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".tmx", ".tmj", ".world", ".ldtk", ".ldtkl", ".tsx", ".tsj": // Open says what to do about the last three
		return true
	case ".json", ".xml":
		f, err := (&source.Files{Read: read}).Open(path)
		return err == nil && !strings.Contains(f.Text, `"sightline":`) && (ldtk.IsProject(f) || strings.Contains(f.Text, "tilewidth"))
	}
	return false
}

// Open reads the level at link.File. Objects whose class or name is one of archetypes become that archetype. An
// error is an [*Error]. A level in which no wall is found is no error: its Report has no Matches.
func Open(link Link, archetypes []string, read ReadFunc) (*Level, error) {
	return OpenUnder(link, named(archetypes), read)
}

// OpenUnder is [Open] for a scene with these archetypes, as its file has them. They say which objects keep their outline.
func OpenUnder(link Link, archetypes setting.Value, read ReadFunc) (*Level, error) {
	l := &Level{link: link, host: hostOf(archetypes), files: &source.Files{Read: read}}
	if err := l.read(); err != nil {
		return nil, &Error{l.files.Paths, err}
	}
	return l, nil
}

// Current reports whether [Open] would give the same level now. It reads the level's files again, which costs far
// less than understanding them.
func (l *Level) Current(link Link, archetypes []string) bool {
	return l.CurrentUnder(link, named(archetypes))
}

// CurrentUnder is [Level.Current] for [OpenUnder].
func (l *Level) CurrentUnder(link Link, archetypes setting.Value) bool {
	h, was := hostOf(archetypes), l.link
	return link.Source == was.Source && link.View == was.View && link.Layer == was.Layer && link.TileSize == was.TileSize && slices.Equal(link.Walls, was.Walls) &&
		slices.Equal(link.Archetypes, was.Archetypes) && slices.Equal(link.Layers, was.Layers) &&
		slices.Equal(h.own, l.host.own) && slices.Equal(h.outlined, l.host.outlined) && l.files.Unchanged()
}

func (l *Level) read() error {
	f, err := openFile(l.files, l.link.File)
	if err != nil {
		return err
	}
	if isScene(f) {
		return l.readScene(f)
	}
	if l.m, err = readMap(l.files, f, l.link); err != nil {
		return err
	}
	if err := l.chooseView(); err != nil {
		return err
	}
	for _, e := range l.link.Layers {
		if !walls.IsLayerName(e.Value) {
			return fmt.Errorf("%s cannot be mapped to a layer called %q; to leave it out, give it the archetype none", e.Name, e.Value)
		}
	}
	choices := l.choices()
	isWall := func(o *tilemap.Object) bool { return walls.Marked(o) || choices.Layers.Of(o.Name, o.Class) != "" }
	l.cast = actors.Find(l.m, l.link.Archetypes, choices.Layers, l.host.own, l.inSideView(l.host.outlined), isWall)
	l.cast.DoubtMapping(l.m, l.link.Layers, "layer")
	l.walls, err = walls.Find(l.m, choices, l.cast.Has)
	if _, ok := errors.AsType[walls.UnknownLayerError](err); ok {
		return fmt.Errorf("%s: %w; its layers are:\n%s", l.link.File, err, Report{Layers: listLayers(l.m)}.LayerList())
	} else if err != nil {
		return err
	}
	skipped := l.cast.FindScenery(l.m, l.walls.Has)
	if err := l.checkReach(); err != nil {
		return err
	}
	l.Report, l.Art = l.report(skipped), newArt(l.files, func() *tilemap.Map { return l.m })
	return l.makeObjects()
}

// choices returns what the link says about walls and cells. Cells can be only what takes an outline.
func (l *Level) choices() walls.Choices {
	c := walls.Choices{Walls: l.link.Walls, Layers: tilemap.Mapping{}, Archetypes: tilemap.Mapping{}}
	for _, e := range l.link.Layers {
		c.Layers.Set(e.Name, e.Value)
	}
	for _, e := range l.link.Archetypes {
		if e.Value == walls.None || slices.Contains(l.inSideView(l.host.outlined), e.Value) {
			c.Archetypes.Set(e.Name, e.Value)
		}
	}
	return c
}

func openFile(files *source.Files, name string) (*source.File, error) {
	f, err := files.Open(name)
	if foreign := Foreign(name); foreign != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, foreign
	}
	return f, err
}

// The width of a tile in metres is within these.
const smallestTile, largestTile = 0.001, 1000

func readMap(files *source.Files, f *source.File, link Link) (*tilemap.Map, error) {
	size := cmp.Or(link.TileSize, 1)
	if !(size >= smallestTile && size <= largestTile) {
		return nil, fmt.Errorf("a tile must be from %v to %v m wide, not %v", smallestTile, largestTile, size)
	}
	m, err := readEditorFile(files, f, link.Source)
	if err == nil {
		m.Unit /= size
	}
	return m, err
}

func readEditorFile(files *source.Files, f *source.File, s Source) (*tilemap.Map, error) {
	if ext := strings.ToLower(filepath.Ext(s.File)); ext == ".ldtk" || ext == ".ldtkl" || ldtk.IsProject(f) {
		return ldtk.Read(files, f, s.Level)
	} else if ext == ".world" {
		return tiled.ReadWorld(files, f, s.Level)
	} else if s.Level != "" {
		return nil, fmt.Errorf("%s: a Tiled map is one level, so there is no %q to pick", s.File, s.Level)
	}
	return tiled.Read(files, f)
}

// checkReach refuses what no scene could hold, while the level's own lines can still be named.
func (l *Level) checkReach() error {
	world := geom.Around(geom.Vec{}, setting.MaxCoordinate/2)
	beyond := func(at source.Place) error {
		return at.Errorf("this reaches beyond the limit of %d m from the origin", int(setting.MaxCoordinate/2))
	}
	for layer, s := range l.walls.Sets() {
		if bounds := s.Bounds(); world.Union(bounds) != world {
			return beyond(layer.Place)
		}
	}
	for _, a := range slices.Concat(l.cast.Actors, l.cast.Scenery) {
		bounds := geom.Around(a.At, a.Object.Size.Len()/l.m.Unit)
		for _, p := range a.Route {
			bounds = bounds.Include(p)
		}
		if world.Union(bounds) != world {
			return beyond(a.Object.Place)
		}
	}
	return nil
}

// Files lists the level's file and the tilesets, templates and level files it was read from.
func (l *Level) Files() []string { return l.files.Paths }

// Walls returns every wall as a collider placed in the scene, with no layer.
func (l *Level) Walls() []physics2d.Collider {
	var all []physics2d.Collider
	for _, s := range l.walls.Sets() {
		all = appendColliders(all, s)
	}
	return all
}

func appendColliders(all []physics2d.Collider, s solid.Set) []physics2d.Collider {
	all = slices.Grow(all, s.Len())
	for _, p := range s.All() {
		all = append(all, physics2d.Collider{Shape: p.Shape, Offset: p.Pose, Layer: physics2d.NoLayer})
	}
	return all
}

// SolidArea is the area in square metres that the walls cover, with overlaps counted once. Lines and doors add
// nothing. It is exact, but for overlaps with the rim of an ellipse, which are within 0.2% of that ellipse's area.
// Where millions of edges cross it samples them instead, and exact is false.
func (l *Level) SolidArea() (area float64, exact bool) {
	var sets []solid.Set
	for _, s := range l.walls.Sets() {
		sets = append(sets, s)
	}
	area, exact = solid.Area(sets)
	return solid.Round(area), exact
}
