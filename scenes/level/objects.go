package level

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"

	"sightline/ai/setting"
	"sightline/physics2d/geom"
	"sightline/scenes/level/internal/actors"
	"sightline/scenes/level/internal/solid"
	"sightline/scenes/level/internal/tilemap"
	"sightline/scenes/level/internal/walls"
)

// A grid is written as rows of tiles when its list of colliders would be long, and longer than the rows.
const (
	longList     = 1000 // colliders, where four vertices count as one
	cellsPerLine = 200  // cells that take as long to load as one collider
)

// fields is a map under construction.
type fields []setting.Entry

func (f *fields) add(key string, v setting.Value) { *f = append(*f, setting.Entry{Key: key, Value: v}) }
func (f *fields) text(key, text string)           { f.add(key, setting.TextValue(text)) }
func (f fields) value() setting.Value             { return setting.MapValue(f...) }

func (f *fields) pose(p geom.Pose) {
	f.add("at", setting.VecValue(p.At))
	if p.Facing != 0 {
		f.add("facing", setting.NumberValue(p.Facing))
	}
}

func piecesValue(pieces []solid.Piece) setting.Value {
	list := make([]setting.Value, len(pieces))
	for i, p := range pieces {
		var f fields
		f.pose(p.Pose)
		f.add("shape", setting.ShapeValue(p.Shape))
		list[i] = f.value()
	}
	return setting.ListValue(list...)
}

// ids hands out object ids that no other object has.
type ids map[string]int

// take returns name, or else name and suffix, or else name and a count.
func (taken ids) take(name, suffix string) string {
	id := name
	if taken[id] > 0 && suffix != "" {
		id = name + "-" + suffix
	}
	for base := id; taken[id] > 0; {
		taken[base]++
		id = fmt.Sprintf("%s-%d", base, taken[base])
	}
	taken[id] = 1
	return id
}

// slug makes a name safe in the paths that address settings.
func slug(name string) string {
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' })
	letters := []rune(strings.Join(words, "-"))
	return string(letters[:min(len(letters), 40)])
}

func (l *Level) wallLayer() string { return cmp.Or(l.link.Layer, "wall") }

// makeObjects turns the actors, then the walls, into objects of a scene.
func (l *Level) makeObjects() error {
	taken := ids{}
	wallIDs := make([]string, 0, len(l.walls.Grids)+len(l.walls.Groups))
	for range l.walls.Grids {
		wallIDs = append(wallIDs, taken.take("walls", ""))
	}
	for _, g := range l.walls.Groups {
		wallIDs = append(wallIDs, taken.take(strings.TrimSuffix("walls-"+slug(g.Layer.Name), "-"), ""))
	}
	if err := l.makeActors(taken); err != nil {
		return err
	}
	for i, id := range wallIDs {
		var f fields
		f.text("id", id)
		f.text("layer", l.wallLayer())
		if i >= len(l.walls.Grids) {
			f.add("colliders", piecesValue(l.walls.Groups[i-len(l.walls.Grids)].All()))
		} else if g := l.walls.Grids[i]; g.Merged.Weight() > max(longList, len(g.Cells)/cellsPerLine) {
			f.add("tiles", tilesValue(&g.Grid))
		} else if g.Merged.Len() > 0 {
			f.add("colliders", piecesValue(g.Merged.All()))
		} else {
			continue
		}
		l.objects = append(l.objects, f.value())
	}
	return nil
}

// makeActors names each actor so that its id lasts while the level is edited: by its name if that is its own, and
// otherwise with the id that the editor gave it, since more of its kind are likely to come.
func (l *Level) makeActors(taken ids) error {
	nameOf := func(a *actors.Actor) string {
		return cmp.Or(slug(a.Object.Name), slug(a.Object.Class), slug(a.Archetype), "object")
	}
	uses := map[string]int{}
	for _, a := range l.cast.Actors {
		uses[nameOf(a)]++
	}
	points := 0
	for _, a := range l.cast.Actors {
		name := nameOf(a)
		if generic := a.Object.Name == "" || name == a.Archetype; uses[name] > 1 || generic && a.Archetype != actors.Player {
			taken[name] = max(1, taken[name])
		}
		editorID, _, _ := strings.Cut(slug(a.Object.ID), "-")
		id := taken.take(name, editorID)
		var f fields
		f.text("id", id)
		f.text("archetype", a.Archetype)
		if a.Archetype == actors.Door {
			if err := l.addDoor(&f, a); err != nil {
				return err
			}
			a.Route = nil
		} else {
			f.pose(geom.Pose{At: solid.RoundVec(a.At), Facing: solid.Round(a.Facing)})
		}
		if points += len(a.Route) + len(a.Object.Points); points > maxRoutePoints {
			return a.Object.Place.Errorf("the patrols have more than the limit of %d points", maxRoutePoints)
		} else if len(a.Route) > 1 {
			f.add("patrol", patrolValue(a))
		}
		l.objects = append(l.objects, f.value())
		l.Report.Actors = append(l.Report.Actors, Actor{id, a.Archetype, len(a.Route)})
	}
	return nil
}

const maxRoutePoints = 200_000

func patrolValue(a *actors.Actor) setting.Value {
	points := make([]setting.Value, len(a.Route))
	for i, p := range a.Route {
		points[i] = setting.VecValue(solid.RoundVec(p))
	}
	if a.Loop {
		return setting.ListValue(points...)
	}
	var f fields
	f.text("mode", "ping-pong")
	f.add("points", setting.ListValue(points...))
	return f.value()
}

// addDoor gives a door the outline it has in the level. One that is a point keeps its archetype's.
func (l *Level) addDoor(f *fields, a *actors.Actor) error {
	outline, err := walls.Outline(l.m, a.Layer, a.Object)
	if pieces := outline.All(); len(pieces) == 1 {
		f.pose(pieces[0].Pose)
		f.add("shape", setting.ShapeValue(pieces[0].Shape))
	} else if len(pieces) == 0 {
		f.pose(geom.Pose{At: solid.RoundVec(a.At)})
	} else {
		bounds := outline.Bounds()
		f.pose(geom.Pose{At: solid.RoundVec(bounds.Center())})
		f.add("shape", setting.ShapeValue(geom.NewBox(max(0.1, solid.Round(bounds.Size().X)), max(0.1, solid.Round(bounds.Size().Y)))))
	}
	text, _ := a.Object.Property("open")
	if open, _ := tilemap.Truth(text); open {
		f.add("door", setting.MapValue(setting.Entry{Key: "open", Value: setting.BoolValue(true)}))
	}
	return err
}
