package tiled

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"sightline/ai/setting"
	"sightline/physics2d/geom"
	"sightline/scenes/level/internal/source"
	"sightline/scenes/level/internal/tilemap"
)

// placedMap is one map of a world.
type placedMap struct {
	name, ref string
	from      source.Place
	at        geom.Vec
}

// ReadWorld reads the maps of a world, each at its position, or with pick only that map, at the origin.
func ReadWorld(files *source.Files, f *source.File, pick string) (*tilemap.Map, error) {
	top, err := source.ParseJSON(f)
	if err != nil {
		return nil, err
	}
	r := newReader(files, f)
	maps := r.listMaps(top)
	for _, m := range maps {
		r.m.Levels = append(r.m.Levels, m.name)
	}
	if len(maps) == 0 {
		r.Failf(top.Place, "this world lists no maps, and no file beside it matches a pattern of it")
	} else if pick != "" {
		i := slices.IndexFunc(maps, func(m placedMap) bool { return strings.EqualFold(m.name, pick) })
		if i < 0 {
			return nil, fmt.Errorf("%s: there is no map %q%s; it can be %s", f.Name, pick, setting.Suggest(pick, r.m.Levels), setting.OneOf(r.m.Levels))
		}
		maps[i].at = geom.Vec{}
		maps = maps[i : i+1]
	}
	for _, m := range maps {
		file, err := files.Follow(m.from, "map", m.ref)
		if !r.Keep(err) {
			break
		}
		// Each map counts its objects from 1.
		r.idPrefix = strings.Join(strings.FieldsFunc(m.name, isNotInID), "_") + "_"
		r.readMap(file, tilemap.Layer{Groups: []tilemap.Label{{Name: m.name}}, InLevel: true, Offset: m.at})
	}
	return r.finish()
}

func isNotInID(c rune) bool { return strings.ContainsRune("-./ ", c) }

func (r *reader) listMaps(world source.JSON) []placedMap {
	var maps []placedMap
	add := func(from source.JSON, ref string, at geom.Vec) {
		if len(maps) == source.MaxFiles {
			r.Failf(from.Place, "the world has more than the limit of %d maps", source.MaxFiles)
			return
		}
		name := strings.TrimLeft(strings.TrimSuffix(strings.ReplaceAll(ref, `\`, "/"), path.Ext(ref)), "./")
		maps = append(maps, placedMap{source.Short(name), ref, from.Place, at})
	}
	for m := range world.Get("maps").Items() {
		add(m, m.Get("fileName").Text(), r.jsonVec(m, "x", "y", 0))
	}
	beside := r.files.Beside(world.File.Name)
	for p := range world.Get("patterns").Items() {
		pattern, err := regexp.Compile(p.Get("regexp").Text())
		if err != nil || pattern.NumSubexp() != 2 {
			r.Failf(p.Place, "a pattern's regexp must be valid and capture two numbers, which %.80q does not", p.Get("regexp").Text())
			break
		}
		step := r.jsonVec(p, "multiplierX", "multiplierY", 1)
		place := tilemap.Scale(step.X, step.Y).Then(tilemap.Shift(r.jsonVec(p, "offsetX", "offsetY", 0)))
		for _, name := range beside {
			if found := pattern.FindStringSubmatch(name); found != nil {
				add(p, name, place.Apply(geom.V(r.Number(p.Place, "the x in "+name, found[1]), r.Number(p.Place, "the y in "+name, found[2]))))
			}
		}
	}
	return maps
}

func (r *reader) jsonVec(j source.JSON, x, y string, otherwise float64) geom.Vec {
	number := func(key string) float64 {
		if v := j.Get(key); !v.IsNull() {
			return r.Number(v.Place, key, v.Text())
		}
		return otherwise
	}
	return geom.V(number(x), number(y))
}
