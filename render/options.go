package render

import (
	"image/color"
	"sightline/ai/gizmo"
	"sightline/physics2d/geom"
	"sightline/render/draw"
	"sightline/sandbox"
)

// Overlays is a set of things to draw besides the level and its bodies.
type Overlays uint16

// The overlays. [Toggles] says what each shows.
const (
	Cones Overlays = 1 << iota
	Casts
	SightLines
	Decay
	Sound
	Light
	Leash
	Party
	Paths
	Labels
	Grid
	Art
	Surfaces

	// AllOverlays is all that a view from above has. A side view also has Surfaces.
	AllOverlays = Art<<1 - 1
)

// Toggle names one overlay.
type Toggle struct {
	Overlay Overlays
	Name    string // for flags and files
	Title   string // for menus
	Help    string
}

// Toggles lists the overlays in order.
func Toggles() []Toggle {
	return []Toggle{
		{Cones, "cones", "Cones", "What each eye covers, tinted by tier. In the hatched part only a standing target is seen."},
		{Casts, "casts", "Casts", "Swept shapes, solid up to the obstruction and dashed beyond, with contact points and normals."},
		{SightLines, "sight-lines", "Sight lines", "Each sample of a target: green when clear, red up to its blocker."},
		{Decay, "decay", "Decay", "Awareness, the tier's timer, signals, pulse ages and fading memories."},
		{Sound, "sound", "Sound", "Noises, shouts, coins, and the way each sound went."},
		{Light, "light", "Light", "Darkness, and lit areas with their shadows."},
		{Leash, "leash", "Leash", "Home, the leash's radius, the tether and the way back."},
		{Party, "party", "Party", "Slots, the leader and who is buffed."},
		{Paths, "paths", "Paths", "Patrol routes, timed paths and the path being walked. In a side view, the jump of the selected body."},
		{Labels, "labels", "Labels", "Names, notes and the selected agent's details."},
		{Grid, "grid", "Grid", "A grid in metres, with a scale."},
		{Art, "art", "Art", "A level's art, dimmed."},
		{Surfaces, "surfaces", "Surfaces", "In a side view, where the selected agent can go, his jumps and drops, and why a gap is too wide."},
	}
}

// gizmos returns the overlays of the set that sensors draw on.
func (o Overlays) gizmos() gizmo.Overlays {
	var show gizmo.Overlays
	for _, pair := range [...]struct {
		ours   Overlays
		theirs gizmo.Overlays
	}{{Cones, gizmo.Cones}, {Casts, gizmo.Casts}, {SightLines, gizmo.SightLines}, {Sound, gizmo.Sound}} {
		if o&pair.ours != 0 {
			show |= pair.theirs
		}
	}
	return show
}

// Options say what to draw. The zero value draws the level and its bodies.
type Options struct {
	Overlays Overlays
	Selected []string // object ids
	Hovered  string
	// Hidden, if set, leaves out objects and their overlays.
	Hidden func(id string) bool
	// Highlight is drawn emphasised and on top, whatever overlays are on.
	Highlight []gizmo.Gizmo
	// Ghost is the original of a fork. Its actors show in outline where they differ.
	Ghost *sandbox.Frame
	// Under draws over the floor and under the walls, as a heat map does.
	Under func(*draw.List, Camera)
	// Covered are places on the screen that labels keep off, since something will be drawn over them.
	Covered []geom.Rect
	// Tags are more labels, which find room among the others. Those of one place share a card.
	Tags []Tag
	// OtherRules makes a [Picture] or a [Clip] say, at its foot, that its run was recorded under other rules.
	OtherRules bool
}

// Tag is one line of text beside a circle of the world.
type Tag struct {
	At     geom.Vec
	Radius float64 // metres
	Text   string
	Color  color.NRGBA
}
