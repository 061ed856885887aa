package render

import (
	"image/color"

	"sightline/ai/gizmo"
	"sightline/ai/sensor"
	"sightline/assets"
	"sightline/physics2d"
	"sightline/physics2d/geom"
	"sightline/render/draw"
	"sightline/render/internal/label"
	"sightline/sandbox"
)

const (
	fewAgents    = 64 // more than this many in view are a crowd
	fewSelected  = 8  // more than this many selected are only outlined
	pointRadius  = 5  // points; the size of an object with no shape
	leastRadius  = 2  // points; no character is drawn smaller
	overlayReach = 40 // points round a body that its badge and name may take
)

// Renderer draws frames. It holds scratch memory and what it has learned of the
// level, so keep one for each view. The zero value is ready. It is for one
// goroutine at a time.
type Renderer struct {
	// What one call of Draw works with.
	list    *draw.List
	frame   sandbox.Frame
	camera  Camera
	options Options
	visible geom.Rect // metres
	crowded bool      // too many agents are in view for details
	focused bool      // an agent is selected
	shown   []subject
	marks   []mark

	// wide, if set, gathers the lights that cover much of the view. A graphics card has no need of that.
	wide *draw.List

	level    level
	overview overview
	labels   label.Board
	rims     rims
	reach    reach

	selected   map[physics2d.BodyID]bool
	controller sensor.Controller
	gizmos     gizmo.List
	noises     []sensor.Noise
	parts      []physics2d.Part
	pieces     []piece
	rings      []geom.Rect // the leashes drawn so far
	crossings  []float64
	points     []geom.Vec
	rim, tall  []geom.Vec
	spare      []geom.Vec
}

// subject is an object that may show, or whose overlays may.
type subject struct {
	sandbox.Object
	*fixture
	at       geom.Vec // on the screen
	size     float64  // its radius there
	ink      color.NRGBA
	inView   bool // the body itself is
	senses   bool // its sensors reach into view
	detailed bool // it shows everything
}

// Draw adds a frame to a list, in points, inside the camera's view. The list's
// scale is already set.
func (r *Renderer) Draw(l *draw.List, f sandbox.Frame, c Camera, o Options) {
	if !(c.Zoom > 0) || !c.Visible().Size().IsFinite() {
		return
	}
	r.list, r.frame, r.camera, r.options, r.visible = l, f, c, o, c.Visible()
	l.PushClip(c.View)
	defer l.PopClip()
	r.level.survey(f)
	r.gather()
	r.labels.Reset(c.View.Grow(-2))

	l.Rect(c.View, assets.Canvas)
	r.drawGrid()
	r.drawArt()
	r.drawLight()
	r.labels.Solid = false
	if o.Under != nil {
		before := len(l.Tiles)
		o.Under(l, c)
		r.labels.Solid = len(l.Tiles) > before
	}
	r.sense()
	r.drawCones()
	r.drawScenery()
	r.drawLamps()
	r.drawSurfaces()
	r.drawPaths()
	r.drawLeashes()
	r.drawParties()
	r.drawPacks()
	r.drawNoises()
	r.drawGhosts()
	r.drawMemories()
	r.drawMarks(false)
	r.drawErrands()
	r.drawJumps()
	r.drawCharacters()
	r.drawMarks(true)
	r.drawSignals()
	r.drawSelection()
	r.drawHighlights()
	r.drawScale()
	r.drawTeamKey()
	r.drawLabels()
}

func (r *Renderer) shows(o Overlays) bool { return r.options.Overlays&o != 0 }

func (r *Renderer) hidden(id string) bool { return r.options.Hidden != nil && r.options.Hidden(id) }

// pixel returns the size of one device pixel in points.
func (r *Renderer) pixel() float64 { return 1 / r.list.Scale() }

// tolerance returns how far, in metres, a chord may stray from its curve.
func (r *Renderer) tolerance() float64 { return 0.25 * r.pixel() / r.camera.Zoom }

// gather lists the objects, apart from the level's walls, that have something in view.
func (r *Renderer) gather() {
	if r.selected == nil {
		r.selected = map[physics2d.BodyID]bool{}
	}
	clear(r.selected)
	r.focused = false
	for _, id := range r.options.Selected {
		if o, ok := r.frame.Find(id); ok && len(r.options.Selected) <= fewSelected {
			r.selected[o.Body], r.focused = true, r.focused || o.Spec.IsAgent()
		}
	}
	if o, ok := r.frame.Find(r.options.Hovered); ok {
		r.selected[o.Body] = true
	}
	r.shown = r.shown[:0]
	characters, agents, margin := 0, 0, overlayReach/r.camera.Zoom
	for i := range r.level.fixtures {
		fix := &r.level.fixtures[i]
		o, _ := r.frame.Object(fix.body)
		s := subject{Object: o, fixture: fix, detailed: r.selected[o.Body]}
		s.inView = r.near(o.At, fix.radius+margin)
		s.senses = o.Spec.Rig != nil && o.Present && r.near(o.At, fix.reach+margin)
		if !s.inView && !s.senses && !s.detailed && !r.trails(o) || r.hidden(o.Spec.ID) {
			continue
		}
		s.at, s.size, s.ink = r.camera.ToScreen(o.At), max(fix.radius*r.camera.Zoom, leastRadius), fix.ink
		if len(o.Spec.Parts) == 0 {
			s.size = pointRadius
		}
		if o.Spec.IsAgent() {
			s.ink = tierInk(o.Alert.Tier)
		} else if ink, tinted := r.level.teamInk(o.Spec.Team); tinted {
			s.ink = ownInk(o.Spec, ink)
		}
		if s.inView && fix.character && o.Present {
			characters++
		}
		if s.inView && s.senses {
			agents++
		}
		r.shown = append(r.shown, s)
	}
	r.crowded = agents > fewAgents || characters > 2*fewAgents
}

// near reports whether a circle's bounds meet the view.
func (r *Renderer) near(at geom.Vec, radius float64) bool {
	return r.visible.Overlaps(geom.Around(at, radius))
}

// trails reports whether an object out of view may have a route, a leash or a
// memory in it. A large scene does not follow them up.
func (r *Renderer) trails(o sandbox.Object) bool {
	return len(r.level.fixtures) <= 8*fewAgents && o.Present &&
		(o.Spec.Patrol != nil || len(o.Spec.Path) > 0 || len(o.Walker.Path) > 0 || len(o.Contacts) > 0 || r.frame.Leash(o) != nil)
}

// ordinary reports whether an object's lesser overlays show: always when it is
// selected, and otherwise when there is no crowd.
func (r *Renderer) ordinary(s *subject) bool { return s.Present && (s.detailed || !r.crowded) }

// emphasis returns the opacity of an object's overlays, which step back for a
// selected agent's.
func (r *Renderer) emphasis(s *subject) float64 {
	if r.focused && !s.detailed {
		return 0.6
	}
	return 1
}
