// Package ldtk reads projects of the LDtk editor, with their separate level files.
package ldtk

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"sightline/ai/setting"
	"sightline/physics2d/geom"
	"sightline/scenes/level/internal/source"
	"sightline/scenes/level/internal/tilemap"
)

// linearGap is the tiles between neighbours in a linear layout, which gives its levels no position.
const linearGap = 2

type reader struct {
	source.Faults
	files    *source.Files
	m        *tilemap.Map
	project  *source.File
	values   map[string]gridValues // by layer uid
	entities map[string]object     // definitions, by uid
	tilesets map[string]*tileset   // by uid
	sprites  int
}

// object is a JSON object split into its fields once.
type object struct {
	source.Place
	fields map[string]source.JSON
}

func split(j source.JSON) object {
	o := object{j.Place, map[string]source.JSON{}}
	for key, v := range j.Fields() {
		if len(o.fields) < 256 { // no object of the format has a quarter of this
			o.fields[strings.ToLower(key)] = v
		}
	}
	return o
}

func (o object) get(key string) source.JSON {
	return cmp.Or(o.fields[strings.ToLower(key)], source.JSON{Place: o.Place})
}

func (o object) text(key string) string { return o.get(key).Text() }

func (r *reader) number(o object, key string, otherwise float64) float64 {
	v := o.get(key)
	if v.IsNull() {
		return otherwise
	}
	return r.Number(v.Place, key, v.Text())
}

func (r *reader) vec(o object, x, y string) geom.Vec {
	return geom.V(r.number(o, x, 0), r.number(o, y, 0))
}

// numbers reads the first n numbers of a list; those it lacks are 0.
func (r *reader) numbers(name string, list source.JSON) (n [4]float64) {
	i := 0
	for v := range list.Items() {
		n[i] = r.Number(v.Place, name, v.Text())
		if i == len(n)-1 {
			break
		}
		i++
	}
	return n
}

func (r *reader) pair(name string, list source.JSON) geom.Vec {
	n := r.numbers(name, list)
	return geom.V(n[0], n[1])
}

// level is a level as the project lists it.
type level struct {
	object
	world, layout, name string
}

// IsProject reports whether a file looks like an LDtk project or level, whatever its extension.
func IsProject(f *source.File) bool {
	if !f.Starts('{') {
		return false
	}
	head := f.Text[:min(len(f.Text), 2000)]
	return strings.Contains(head, `"__header__"`) || strings.Contains(head, `"jsonVersion"`)
}

// Read reads the project in f. With pick empty it gives the first world, laid out as in the editor. Otherwise pick
// names a level, which is put at the origin, or a world.
func Read(files *source.Files, f *source.File, pick string) (*tilemap.Map, error) {
	top, err := source.ParseJSON(f)
	if err != nil {
		return nil, err
	}
	root := split(top)
	r := &reader{files: files, m: &tilemap.Map{}, project: f}
	all := r.listLevels(root)
	if !root.get("layerInstances").IsNull() {
		r.Failf(root.Place, "this is one level of an LDtk project; open the project's .ldtk file, and pick the level %q", root.text("identifier"))
	} else if len(all) == 0 {
		r.Failf(root.Place, "this is not an LDtk project with levels: it has neither levels nor worlds")
	}
	if r.Err == nil {
		r.readDefinitions(root)
		r.place(r.choose(all, pick))
	}
	if r.Err != nil {
		return nil, r.Err
	}
	return r.m, nil
}

func (r *reader) listLevels(root object) []level {
	var all []level
	add := func(world object, name string) {
		for j := range world.get("levels").Items() {
			if len(all) == source.MaxFiles {
				r.Failf(j.Place, "the project has more than the limit of %d levels", source.MaxFiles)
				return
			}
			l := level{object: split(j), world: name, layout: world.text("worldLayout")}
			l.name = strings.TrimPrefix(name+"/"+source.Short(l.text("identifier")), "/")
			all, r.m.Levels = append(all, l), append(r.m.Levels, l.name)
		}
	}
	add(root, "")
	for j := range root.get("worlds").Items() {
		if r.Err == nil {
			world := split(j)
			add(world, source.Short(world.text("identifier")))
		}
	}
	return all
}

// choose returns the levels to read, and whether they are one picked level rather than a world.
func (r *reader) choose(all []level, pick string) (chosen []level, alone bool) {
	where := func(match func(level) bool) []level {
		return slices.DeleteFunc(slices.Clone(all), func(l level) bool { return !match(l) })
	}
	named := where(func(l level) bool {
		return pick != "" && (strings.EqualFold(l.name, pick) || strings.EqualFold(l.text("identifier"), pick) || l.text("iid") == pick)
	})
	if len(named) == 1 {
		return named, true
	}
	world := where(func(l level) bool { return strings.EqualFold(l.world, cmp.Or(pick, all[0].world)) })
	if len(named) > 1 {
		r.Keep(fmt.Errorf("%s: several levels are called %q; pick one of %s", r.project.Name, pick, names(named)))
		return nil, false
	} else if len(world) == 0 {
		r.Keep(fmt.Errorf("%s: there is no level %q%s; the levels are %s", r.project.Name, pick, setting.Suggest(pick, r.m.Levels), names(all)))
		return nil, false
	}
	// Worlds, and the storeys of one world, share coordinates, so only one of each can be shown.
	depth := r.number(world[0].object, "worldDepth", 0)
	if slices.ContainsFunc(world, func(l level) bool { return r.number(l.object, "worldDepth", 0) == 0 }) {
		depth = 0
	}
	shown := func(l level) bool { return l.world == world[0].world && r.number(l.object, "worldDepth", 0) == depth }
	if rest := where(func(l level) bool { return !shown(l) && (pick == "" || l.world == world[0].world) }); len(rest) > 0 {
		r.m.Notes = append(r.m.Notes, "levels in another world or at another depth are left out until picked: "+names(rest))
	}
	return where(shown), false
}

func names(levels []level) string {
	var list []string
	for _, l := range levels[:min(len(levels), 40)] {
		list = append(list, l.name)
	}
	if len(levels) > len(list) {
		list = append(list, fmt.Sprintf("and %d more", len(levels)-len(list)))
	}
	return strings.Join(list, ", ")
}

func (r *reader) place(levels []level, alone bool) {
	var next geom.Vec
	for i, l := range levels {
		if r.Err != nil {
			return
		}
		at, size := r.vec(l.object, "worldX", "worldY"), r.size(l.object, "pxWid", "pxHei")
		gap := float64(linearGap * r.m.Unit)
		switch layout := strings.ToLower(l.layout); {
		case alone:
			at = geom.Vec{}
		case layout == "linearhorizontal":
			at, next.X = next, next.X+size.X+gap
		case layout == "linearvertical":
			at, next.Y = next, next.Y+size.Y+gap
		case layout != "free" && layout != "gridvania" && layout != "":
			r.Failf(l.Place, "unknown worldLayout %.40q", l.layout)
		}
		if i == 0 {
			r.m.Bounds = geom.Around(at, 0)
		}
		r.m.Bounds = r.m.Bounds.Include(at).Include(at.Add(size))
		r.readLevel(l, at, len(levels) == 1)
	}
}

func (r *reader) size(o object, width, height string) geom.Vec {
	v := r.vec(o, width, height)
	if v.X < 0 || v.Y < 0 {
		r.Failf(o.get(width).Place, "%s and %s cannot be negative, but are %v and %v", width, height, v.X, v.Y)
	}
	return v
}

// readDefinitions finds the IntGrid values, tilesets and entities, and the size of a tile: that of the first IntGrid
// layer, since the project's default is only a suggestion for new layers.
func (r *reader) readDefinitions(root object) {
	defs := split(root.get("defs"))
	r.values, r.tilesets, r.entities = map[string]gridValues{}, map[string]*tileset{}, map[string]object{}
	var first, firstIntGrid float64
	for j := range defs.get("layers").Items() {
		def := split(j)
		if len(r.values) == tilemap.MaxLayers {
			break
		}
		r.values[def.text("uid")] = readGridValues(def)
		size := r.number(def, "gridSize", 0)
		first = cmp.Or(first, size)
		if cmp.Or(def.text("__type"), def.text("type")) == "IntGrid" {
			firstIntGrid = cmp.Or(firstIntGrid, size)
		}
	}
	r.m.Unit = cmp.Or(firstIntGrid, first, r.number(root, "defaultGridSize", 16))
	if r.m.Unit < 1 {
		r.Failf(root.Place, "the grid size must be at least 1, not %v", r.m.Unit)
	}
	for j := range defs.get("tilesets").Items() {
		if def := split(j); len(r.tilesets) < source.MaxFiles {
			set := r.newTileset(def.text("relPath"), r.number(def, "tileGridSize", 0))
			set.tags = r.readTags(def)
			r.tilesets[def.text("uid")] = set
		}
	}
	for j := range defs.get("entities").Items() {
		if def := split(j); len(r.entities) < tilemap.MaxLayers {
			r.entities[def.text("uid")] = def
		}
	}
}

// gridValues is the values that an IntGrid layer defines. A value's class is the name of its group.
type gridValues struct {
	labels   []tilemap.Label
	byNumber map[string]tilemap.Label
}

func readGridValues(def object) gridValues {
	groups := map[string]string{}
	for g := range def.get("intGridValuesGroups").Items() {
		groups[g.Get("uid").Text()] = source.Short(g.Get("identifier").Text())
	}
	values := gridValues{byNumber: map[string]tilemap.Label{}}
	for v := range def.get("intGridValues").Items() {
		if len(values.labels) == tilemap.MaxTiles {
			break
		}
		label := tilemap.Label{Name: source.Short(v.Get("identifier").Text()), Class: groups[v.Get("groupUid").Text()]}
		values.labels = append(values.labels, label)
		// Old files number values by position.
		values.byNumber[cmp.Or(v.Get("value").Text(), fmt.Sprint(len(values.labels)))] = label
	}
	return values
}

// readTags returns the enum tags of a tileset's tiles, by tile id.
func (r *reader) readTags(def object) map[string]tilemap.Label {
	labels := map[string]tilemap.Label{}
	for tag := range def.get("enumTags").Items() {
		name := tag.Get("enumValueId").Text()
		for id := range tag.Get("tileIds").Items() {
			if r.Err != nil || len(labels) == tilemap.MaxTiles {
				return labels
			}
			label := labels[id.Raw]
			r.tag(&label, id.Place, name)
			labels[id.Raw] = label
		}
	}
	return labels
}
