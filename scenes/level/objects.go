package level

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"sightline/ai/setting"
	"sightline/physics2d/geom"
	"sightline/scenes/level/internal/actors"
	"sightline/scenes/level/internal/solid"
	"sightline/scenes/level/internal/tilemap"
	"sightline/scenes/level/internal/walls"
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

// builder turns what has been found in a level into the objects and settings of a scene.
type builder struct {
	*Level
	taken      ids
	byEditorID map[string]string // the ids that actors have been given
	lights     []setting.Value
	layers     []string // besides that of the walls
	notes      notes
	points     int
	carried    int // custom properties
}

// makeObjects adds the actors and then the walls. Scenery is named last, so that it takes nobody's id.
func (l *Level) makeObjects() error {
	b := builder{Level: l, taken: ids{}, byEditorID: map[string]string{}}
	gridIDs, groupIDs := b.nameWalls()
	actorIDs := slices.Concat(b.nameActors(l.cast.Actors), b.nameActors(l.cast.Scenery))
	for i, a := range slices.Concat(l.cast.Actors, l.cast.Scenery) {
		if l.isLight(a) {
			b.addLight(actorIDs[i], a)
		} else if err := b.addActor(actorIDs[i], a); err != nil {
			return err
		}
	}
	for i, g := range l.walls.Grids {
		b.addGrid(gridIDs[i], g)
	}
	for i, g := range l.walls.Groups {
		b.addGroup(groupIDs[i], g)
	}
	b.addMapProperties()
	if b.lights != nil {
		l.addLights(b.lights)
	}
	if b.layers != nil {
		l.settings.add("layers", texts(b.layers...))
	}
	l.Report.Warnings = append(l.Report.Warnings, b.notes.list()...)
	return nil
}

func (l *Level) isLight(a *actors.Actor) bool {
	return a.Archetype == string(tilemap.Light) && !slices.Contains(l.host.own, a.Archetype)
}

// useLayer notes that the scene needs a layer, and returns it. Past a limit it returns that of the walls.
func (b *builder) useLayer(name string) string {
	const most = 32
	switch {
	case name == b.wallLayer() || slices.Contains(b.layers, name):
	case len(b.layers) == most:
		b.notes.add("layers", fmt.Sprintf("the level names more than the limit of %d layers, so what is on %q is on %s", most, name, b.wallLayer()))
		return b.wallLayer()
	default:
		b.layers = append(b.layers, name)
	}
	return name
}

// nameActors names each actor so that its id lasts while the level is edited: by its name if that is its own, and
// otherwise with the id that the editor gave it, since more of its kind are likely to come.
func (b *builder) nameActors(all []*actors.Actor) (names []string) {
	nameOf := func(a *actors.Actor) string {
		return cmp.Or(slug(a.Object.Name), slug(a.Object.Class), slug(a.Archetype), "object")
	}
	uses := map[string]int{}
	for _, a := range all {
		uses[nameOf(a)]++
	}
	for _, a := range all {
		name := nameOf(a)
		if generic := a.Object.Name == "" || name == a.Archetype; uses[name] > 1 || generic && a.Archetype != actors.Player {
			b.taken[name] = max(1, b.taken[name])
		}
		editorID, _, _ := strings.Cut(slug(a.Object.ID), "-")
		id := b.taken.take(name, editorID)
		names, b.byEditorID[a.Object.ID] = append(names, id), id
	}
	return names
}

func (b *builder) addActor(id string, a *actors.Actor) error {
	var f fields
	f.text("id", id)
	f.text("archetype", a.Archetype)
	if b.stands(a) {
		b.addBody(&f, a)
	} else if !a.Outlined {
		f.pose(geom.Pose{At: solid.RoundVec(a.At), Facing: solid.Round(a.Facing)})
	} else if err := b.addOutline(&f, a); err != nil && a.Archetype == actors.Door {
		return err
	} else if err != nil {
		b.notes.add("outline", fmt.Sprintf("%s has no outline: %v", id, err))
	}
	text, _ := a.Object.Property("open")
	if open, _ := tilemap.Truth(text); open && a.Archetype == actors.Door {
		f.add("door", setting.MapValue(setting.Entry{Key: "open", Value: setting.BoolValue(true)}))
	}
	b.points += len(a.Route) + len(a.Object.Points)
	if len(a.Route) > 1 && b.points > maxRoutePoints {
		return a.Object.Place.Errorf("the patrols have more than the limit of %d points", maxRoutePoints)
	} else if len(a.Route) > 1 {
		f.add("patrol", patrolValue(a))
	}
	if a.Archetype == string(tilemap.Glass) {
		b.useLayer("glass")
	}
	if properties := b.properties(a.Object.Label, a.Layer, usedBy(a)); properties != nil {
		b.pending = append(b.pending, pending{len(b.objects), properties})
	}
	b.objects = append(b.objects, f.value())
	b.Report.Actors = append(b.Report.Actors, Actor{id, a.Archetype, len(a.Route)})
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

// addOutline gives an actor the outline that it has in the level. One that is a point keeps its archetype's, and a
// door is always one shape.
func (b *builder) addOutline(f *fields, a *actors.Actor) error {
	outline, err := walls.Outline(b.m, a.Layer, a.Object)
	pieces, bounds := outline.All(), outline.Bounds()
	centre := solid.RoundVec(bounds.Center())
	switch {
	case len(pieces) == 0:
		f.pose(geom.Pose{At: solid.RoundVec(a.At)})
	case len(pieces) == 1:
		f.pose(pieces[0].Pose)
		f.add("shape", setting.ShapeValue(pieces[0].Shape))
	case a.Archetype == actors.Door:
		f.pose(geom.Pose{At: centre})
		f.add("shape", setting.ShapeValue(geom.NewBox(max(0.1, solid.Round(bounds.Size().X)), max(0.1, solid.Round(bounds.Size().Y)))))
	default:
		var parts solid.Set
		parts.Add(outline, centre.Neg())
		f.pose(geom.Pose{At: centre})
		f.text("shape", "none")
		f.add("colliders", piecesValue(parts.All()))
	}
	return err
}
