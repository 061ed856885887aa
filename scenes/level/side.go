package level

// This file is what a side view adds to a level: the choice of view, and characters that stand up.

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"sightline/ai/setting"
	"sightline/physics2d/geom"
	"sightline/scenes/level/internal/actors"
	"sightline/scenes/level/internal/solid"
	"sightline/scenes/level/internal/tilemap"
	"sightline/scenes/level/internal/walls"
)

// The words for [Link.View] and [Report.View], which are a scene's.
const (
	TopView  = "top"
	SideView = "side"
)

var (
	// sideScenery is the archetypes that only a side view brings along.
	sideScenery = []string{string(tilemap.OneWay), string(tilemap.Ladder)}
	// sideSettings is the settings of an object that a property gives only in a side view.
	sideSettings = []string{"one_way", "ladder", "jump", "flies", "footing", "max_slope", "step_height", "climb_pace"}
	// usualBody is the size in tiles of a character that is only a point or a line.
	usualBody = geom.V(0.6, 1.8)
)

// chooseView decides how the map is seen: by the link, or else by its property view.
func (l *Level) chooseView() error {
	if view := l.link.View; view != "" && view != TopView && view != SideView {
		return fmt.Errorf("the view must be %s or %s, not %.40q", TopView, SideView, view)
	}
	l.m.Side = l.link.View == SideView || l.link.View == "" && slices.ContainsFunc(l.m.InForce(), saysSide)
	return nil
}

func saysSide(p tilemap.Property) bool {
	return strings.EqualFold(p.Path(), "view") && slices.Contains([]string{"side", "sideview", "sidescroller", "platformer"}, tilemap.Letters(p.Value))
}

// inSideView returns some archetypes, with those of a side view if the level is one.
func (l *Level) inSideView(archetypes []string) []string {
	if !l.m.Side {
		return archetypes
	}
	return slices.Concat(archetypes, sideScenery)
}

// stands reports whether an actor is a character of a side view.
func (l *Level) stands(a *actors.Actor) bool {
	return l.m.Side && !a.Outlined && a.Archetype != string(tilemap.Camera) && !l.isLight(a)
}

// tile returns the width of a tile in metres.
func (l *Level) tile() float64 {
	if l.link.TileSize == 0 {
		return 1
	}
	return l.link.TileSize
}

// body returns the box that a character fills: its tile's collision shapes, or else the object. One that is a point
// or a line stands on it.
func (l *Level) body(a *actors.Actor) geom.Rect {
	if o := a.Object; o.Kind != tilemap.Polygon && o.Kind != tilemap.Polyline {
		outline, err := walls.Outline(l.m, a.Layer, o)
		if box := outline.Bounds(); err == nil && min(box.Size().X, box.Size().Y) >= smallestTile {
			return box
		}
	}
	size := usualBody.Scale(l.tile())
	return geom.Rect{Min: a.At.Sub(geom.V(size.X/2, 0)), Max: a.At.Add(geom.V(size.X/2, size.Y))}
}

// addBody stands a character upright where the map has it, at its size there. A flipped picture faces left.
func (l *Level) addBody(f *fields, a *actors.Actor) {
	box, pose := l.body(a), geom.Pose{}
	pose.At = solid.RoundVec(box.Center())
	_, told := a.Object.Find("facing")
	if flipped := a.Object.Cell&tilemap.FlipX != 0 && !told && len(a.Route) < 2; flipped || math.Abs(a.Facing) > 90 {
		pose.Facing = 180
	}
	f.pose(pose)
	f.add("shape", boxValue(box.Size()))
}

func boxValue(size geom.Vec) setting.Value {
	return setting.ShapeValue(geom.NewBox(solid.Round(size.X), solid.Round(size.Y)))
}

// sideCharacter defines a character of a side view. Its speed, jump and senses suit the first of its kind in the map.
func (l *Level) sideCharacter(name string) setting.Value {
	size := usualBody.Scale(l.tile())
	if i := slices.IndexFunc(l.cast.Actors, func(a *actors.Actor) bool { return a.Archetype == name && l.stands(a) }); i >= 0 {
		size = l.body(l.cast.Actors[i]).Size()
	}
	scale := max(l.tile(), size.Y/usualBody.Y)
	scaled := func(x float64) setting.Value { return setting.NumberValue(max(0.01, math.Round(x*scale*100)/100)) }
	v := l.character(name).With([]string{"shape"}, boxValue(size))
	for _, path := range [][]string{{"speed"}, {"sensors", "eyes", "range"}, {"sensors", "ears", "range"}} {
		if usual, ok := v.Get(path...); ok {
			v = v.With(path, scaled(usual.Number))
		}
	}
	if _, sees := v.Get("sensors"); sees {
		v = v.With([]string{"sensors", "eyes", "offset"}, setting.VecValue(geom.V(0, math.Round(size.Y*35)/100)))
	}
	// A little over whole tiles, so that he clears them.
	if name == actors.Player {
		return v.With([]string{"speed"}, scaled(4)).With([]string{"jump", "height"}, scaled(3.25))
	}
	return v.With([]string{"jump", "height"}, scaled(1.25))
}

// sideFurniture defines a ladder or a one-way platform, with the shape that one has when the level gives only a point.
func (l *Level) sideFurniture(name string) setting.Value {
	var f fields
	if name == string(tilemap.Ladder) {
		f.add("shape", boxValue(geom.V(1, 3)))
		f.add("ladder", setting.BoolValue(true))
		return f.value()
	}
	f.add("shape", boxValue(geom.V(3, walls.OneWayDepth)))
	f.text("layer", l.wallLayer())
	f.add("one_way", setting.BoolValue(true))
	return f.value()
}
