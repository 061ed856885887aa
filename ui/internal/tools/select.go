package tools

import (
	"cmp"
	"math"
	"slices"

	"sightline/assets"
	"sightline/internal/figure"
	"sightline/physics2d/geom"
	"sightline/render/draw"
	"sightline/ui/imui"
	"sightline/ui/internal/arrange"
	"sightline/ui/internal/desk"
	"sightline/ui/internal/handle"
)

// selector is the tool that picks, moves and turns things, and drags their handles.
type selector struct {
	*bench
	finder  handle.Finder
	pressed string         // what the button went down on
	pointed *handle.Handle // under the last right click
	drag    *drag
	boxing  bool
	corner  geom.Vec // of the box, in metres
}

// drag is a gesture that changes the scene. It opens its undo step when the mouse first moves.
type drag struct {
	label string
	// step carries the gesture to a place, in metres. It returns what to show, and whether the scene is as it began.
	step func(c *imui.Context, to geom.Vec) (shown readout, still bool, err error)
	open bool
}

type readout struct {
	text    string
	refused bool
}

func (s *selector) tool() desk.Tool {
	return desk.Tool{Name: "Select", Icon: imui.IconSelect, Chord: "V", Use: s.use, Leave: s.abandon,
		Help: "Click or box to select. Drag to move, or a handle to tune."}
}

func (s *selector) abandon() {
	if s.drag != nil && s.drag.open {
		s.Stage.Cancel()
	}
	s.drag, s.boxing, s.pressed = nil, false, ""
}

func (s *selector) use(c *imui.Context, p imui.Pointer) {
	if s.drag != nil && s.drag.open && !s.Stage.Busy() {
		s.drag = nil // something else, such as Undo, has closed the step
	}
	switch {
	case p.Cancelled:
		s.abandon()
	case s.drag != nil && p.Dragging:
		s.carry(c, p)
	case s.boxing && p.Dragging:
		s.box(c, p)
	default:
		s.rest(c, p)
	}
	if !p.Held {
		s.abandon()
	}
}

// rest shows the handles, and waits for a press.
func (s *selector) rest(c *imui.Context, p imui.Pointer) {
	things := s.selected()
	knobs := s.knobs(things)
	knob, under := nearestKnob(knobs, p), ""
	if knob == nil && p.Hovered {
		under = s.pick(p.At)
	}
	s.showKnobs(c, knobs, knob, p)
	if marker := arrange.Find(s.Stage.Frame(), under); len(marker) == 1 && marker[0].Object == nil {
		c.Draw().RoundOutline(s.plate(marker[0]).Grow(2), 6, 1, draw.Fade(assets.Text, 0.6))
	} else {
		s.Selection.Hovered = under
	}
	switch {
	case p.RightClicked:
		s.pointed = nil
		if knob != nil {
			s.pointed = knob.Handle
		} else if under != "" && !s.Selection.Has(under) {
			s.Selection.Set(under)
		}
	case knob != nil && knob.Remove != nil && p.DoubleClicked:
		s.remove(knob.Handle)
	case knob != nil && p.Pressed:
		s.drag = s.pull(things, *knob, p)
	case p.Pressed:
		s.press(under, p)
	case p.Clicked && s.pressed != "" && p.Mods&imui.Shift == 0:
		s.Selection.Set(s.pressed) // a click on one of several keeps only that
	case p.Clicked && s.boxing && p.Mods&imui.Shift == 0:
		s.Selection.Set()
	}
}

func (s *selector) press(under string, p imui.Pointer) {
	s.pressed, s.boxing, s.corner = under, under == "", s.View.Camera.ToWorld(p.At)
	switch {
	case under == "":
		return
	case p.Mods&imui.Shift != 0:
		s.Selection.Toggle(under)
	case !s.Selection.Has(under):
		s.Selection.Set(under)
	}
	things := s.selected()
	if i := slices.IndexFunc(things, func(t arrange.Thing) bool { return t.Root == under }); i >= 0 {
		s.drag = s.slide(things, things[i], s.corner)
	}
}

// carry moves the drag on, and ends it when the button is let go.
func (s *selector) carry(c *imui.Context, p imui.Pointer) {
	if !s.drag.open {
		s.Stage.Begin(s.drag.label)
		s.drag.open = true
	}
	shown, still, err := s.drag.step(c, s.View.Camera.ToWorld(p.At))
	ink := assets.Text
	if err != nil {
		shown = readout{desk.Cause(err), true}
	}
	if shown.refused {
		ink = assets.Error
	}
	s.pen(c).readout(p.At, shown.text, ink)
	if p.Released && s.Report(err) && !still {
		s.Report(s.Stage.End())
		s.drag = nil
	}
}

// mover returns a function that applies a motion, unless it has just done so on this very frame of the run.
func (s *selector) mover(things []arrange.Thing) func(arrange.Motion) (still bool, err error) {
	var last arrange.Motion
	var err error
	version := -1
	return func(m arrange.Motion) (bool, error) {
		if (m != last || version != s.Stage.Version()) && (version >= 0 || !m.Still()) {
			err = m.Apply(s.Stage, things)
			last, version = m, s.Stage.Version()
		}
		return m.Still() && s.Stage.Run() == nil, err
	}
}

// slide moves things by one of them, which was grabbed at a place.
func (s *selector) slide(things []arrange.Thing, held arrange.Thing, grabbed geom.Vec) *drag {
	anchor, apply, skip, verb := s.anchor(held, grabbed), s.mover(things), s.Selection.Objects(), "Move "
	if o := held.Object; s.Stage.Run() != nil && o != nil && o.Speed+float64(len(o.Path)) > 0 {
		verb = "Teleport "
	}
	return &drag{label: verb + arrange.Describe(things), step: func(c *imui.Context, to geom.Vec) (readout, bool, error) {
		c.SetCursor(imui.CursorMove)
		by := arrange.Tidy(s.straighten(anchor, s.snap(skip...).Point(anchor.Add(to.Sub(grabbed)))).Sub(anchor))
		if len(things) == 1 && arrange.Stands(s.Stage.Scene(), held.Object) {
			by = arrange.Tidy(s.grounded(held.Object, held.At.Add(by)).Sub(held.At))
		}
		s.pen(c).dashed(assets.TextFaint, anchor, anchor.Add(by))
		s.pen(c).dot(assets.Accent, anchor.Add(by))
		still, err := apply(arrange.Slide(by))
		return readout{text: verb + "to " + handle.Pair(held.At.Add(by)) + "  (" + handle.Metres(by.Len()) + ")"}, still, err
	}}
}

// anchor returns the point of a thing that snaps: of those that are on the grid, if any are, the nearest to where it was grabbed.
func (s *selector) anchor(t arrange.Thing, grabbed geom.Vec) geom.Vec {
	points := []geom.Vec{t.At}
	if o := t.Object; o != nil && len(o.Parts) == 1 && math.Mod(t.Facing, 90) == 0 && !o.IsAgent() {
		points = arrange.AppendVertices(points, o.Parts[0].Shape, t.Compose(o.Parts[0].Offset), s.slender())
	}
	cost := func(p geom.Vec) float64 {
		if s.grid && arrange.Tidy(p) != geom.V(handle.RoundTo(p.X, s.step), handle.RoundTo(p.Y, s.step)) {
			return 1e7 + p.Dist(grabbed)
		}
		return p.Dist(grabbed)
	}
	return slices.MinFunc(points, func(a, b geom.Vec) int { return cmp.Compare(cost(a), cost(b)) })
}

func (s *selector) box(c *imui.Context, p imui.Pointer) {
	pen := s.pen(c)
	r := geom.Around(pen.ToScreen(s.corner), 0).Include(p.At)
	pen.list.Rect(r, draw.Fade(assets.Accent, 0.1))
	pen.list.RoundOutline(r, 0, 1, assets.Accent)
	roots := s.enclosed(geom.Around(s.corner, 0).Include(pen.ToWorld(p.At)))
	pen.readout(p.At, figure.Count(len(roots), "thing"), assets.Text)
	if p.Released && p.Mods&imui.Shift != 0 {
		s.Selection.Set(slices.Concat(s.Selection.All(), slices.DeleteFunc(roots, s.Selection.Has))...)
	} else if p.Released {
		s.Selection.Set(roots...)
	}
}

// menu fills the canvas's context menu.
func (s *selector) menu(c *imui.Context) {
	if h := s.pointed; h != nil && h.Remove != nil && s.Slots.Tool().Name == "Select" {
		c.MenuItem(imui.Command{Name: "Remove this point", Icon: imui.IconMinus, Run: func() { s.remove(h) }})
		c.Separator()
	}
	for _, command := range s.editCommands() {
		c.MenuItem(command)
	}
	c.Separator()
	for _, command := range s.arrangeCommands() {
		if command.Group == arrangeGroup {
			c.MenuItem(command)
		}
	}
	c.Separator()
	s.Slots.MenuItem(c, "Frame the selection")
}
