package tools

import (
	"sightline/assets"
	"sightline/physics2d/geom"
	"sightline/ui/imui"
	"sightline/ui/internal/arrange"
	"sightline/ui/internal/desk"
	"sightline/ui/internal/handle"
)

// wallTool draws walls from joint to joint, or a room's four at once.
type wallTool struct {
	*bench
	material  *arrange.Material
	thickness float64
	room      int // 1 for a room

	span  span
	joint *geom.Vec // where the next wall of a chain starts
}

func (w *wallTool) tool() desk.Tool {
	return desk.Tool{Name: "Wall", Icon: imui.IconWall, Chord: "1", EditOnly: true, Help: "Draw walls from corner to corner, or a whole room.",
		Use: w.use, Options: w.options, Leave: w.forget}
}

func (w *wallTool) forget() { w.span, w.joint = span{}, nil }

func (w *wallTool) options(c *imui.Context) {
	if c.Width(104); c.Segmented("mode", &w.room, "Line", "Room").Changed {
		w.forget()
	}
	option(c, "thick", "Thickness", &w.thickness, metres(0.05, 2))
	w.materialOptions(c, w.material)
}

func (w *wallTool) use(c *imui.Context, p imui.Pointer) {
	pen, shown := w.pen(c), w.span.track(w.bench, p)
	if w.joint != nil && (p.Cancelled || p.DoubleClicked && w.span.to == *w.joint || c.Shortcut("Escape") || c.Shortcut("Enter")) {
		w.forget()
		shown = false
	}
	switch {
	case w.room == 1:
		pen.hint("Drag out a room. Sides that have a wall already are left alone.")
	case w.joint == nil:
		pen.hint("Drag a wall, or click from corner to corner. Shift keeps it straight.")
	default:
		pen.hint("Click the next corner. Enter, Escape or a double click ends the chain.")
	}
	if shown && w.room == 1 {
		w.drawRoom(pen, p)
	} else if shown {
		w.drawLine(pen, p)
	}
}

func (w *wallTool) drawLine(pen pen, p imui.Pointer) {
	from := w.span.from
	if w.joint != nil {
		from = *w.joint
	}
	to := w.straighten(from, w.span.to)
	if pen.crosshair(to); to == from {
		if pen.readout(p.At, handle.Pair(to), assets.TextDim); w.span.done {
			w.joint = &from
		}
		return
	}
	shape, pose := arrange.Wall(from, to, w.thickness).Box()
	pen.shape(assets.Accent, shape, pose)
	pen.readout(p.At, bearing(from, to), assets.Text)
	if w.span.done && w.build("Add a wall", func(b *arrange.Builder) error { return b.Solid("wall", shape, pose, *w.material) }) && w.joint != nil {
		w.joint = &to
	}
}

// bearing writes the length and the angle of a line.
func bearing(from, to geom.Vec) string {
	return handle.Metres(from.Dist(to)) + "  " + handle.Degrees(handle.RoundTo(to.Sub(from).Angle(), 0.1))
}

func (w *wallTool) drawRoom(pen pen, p imui.Pointer) {
	r := geom.Around(w.span.from, 0).Include(w.span.to)
	size := r.Size()
	if pen.crosshair(w.span.to); min(size.X, size.Y) <= w.thickness {
		pen.readout(p.At, handle.Pair(w.span.to), assets.TextDim)
		return
	}
	corners := geom.NewBox(size.X, size.Y).AppendOutline(nil, geom.Pose{At: r.Center()}, 1)
	for i, corner := range corners {
		shape, pose := arrange.Wall(corner, corners[(i+1)%len(corners)], w.thickness).Box()
		pen.shape(assets.Accent, shape, pose)
	}
	pen.readout(p.At, handle.Dimensions(geom.NewBox(size.X, size.Y)), assets.Text)
	if w.span.done {
		w.build("Add a room", func(b *arrange.Builder) error { return b.Room(r, w.thickness, *w.material) })
	}
}

// What the door tool leaves in its gap.
const (
	closedDoor = iota
	openDoor
	noDoor
)

// doorTool cuts a gap in a wall and hangs a door in it.
type doorTool struct {
	*bench
	width float64
	fill  int
	span  span
}

func (d *doorTool) tool() desk.Tool {
	return desk.Tool{Name: "Door", Icon: imui.IconDoor, Chord: "6", EditOnly: true, Help: "Cut a door or a gap in a wall.", Use: d.use, Leave: d.span.forget,
		Options: func(c *imui.Context) {
			c.Width(176)
			c.Segmented("door", &d.fill, "Closed", "Open", "Gap")
			option(c, "width", "The width of the opening", &d.width, metres(0.2, 6))
		}}
}

func (d *doorTool) use(c *imui.Context, p imui.Pointer) {
	const thickness = 0.4 // of the wall that a free-standing door would suit
	pen := d.pen(c)
	if pen.hint("Click a wall to cut it, or drag a door across an opening."); !d.span.track(d.bench, p) {
		return
	}
	gap, refusal := arrange.FindDoorway(d.Stage.Frame(), pen.ToWorld(p.At), d.span.to, 2*grabReach/pen.Zoom, d.width, d.Selection.Pickable)
	text := handle.Metres(gap.Length) + " in " + gap.Wall
	if d.span.dragged {
		gap = arrange.Doorway{Slab: arrange.Between(d.span.from, d.straighten(d.span.from, d.span.to), thickness), Material: arrange.Material{Layer: d.walls}}
		text = handle.Metres(gap.Length)
	} else if refusal != nil {
		if pen.crosshair(d.span.to); d.span.done {
			d.Dialogs.Toast(imui.Info, "Nothing was cut, as "+refusal.Error()+". To hang a door in an opening, drag across it.")
		}
		return
	}
	shape, pose := gap.Box()
	pen.shape(assets.Warning, shape, pose)
	if pen.readout(p.At, text, assets.Text); !d.span.done || gap.Length == 0 {
		return
	}
	label := map[bool]string{false: "Add a door", true: "Cut a gap"}[d.fill == noDoor]
	d.build(label, func(b *arrange.Builder) error {
		cut, err := b.Cut(gap.Slab, d.Selection.Pickable)
		if !cut && d.fill == noDoor {
			d.Dialogs.Toast(imui.Info, "Nothing was cut. Drag along a wall, or click it.")
		}
		b.Added = nil
		if err != nil || d.fill == noDoor {
			return err
		}
		return b.Door(gap, d.fill == openDoor)
	})
}
