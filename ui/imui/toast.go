package imui

import (
	"image/color"
	"slices"

	"sightline/assets"
	"sightline/physics2d/geom"
	"sightline/render/draw"
)

// Severity is how much a message matters.
type Severity uint8

// The severities.
const (
	Info Severity = iota
	Success
	Warning
	Error
)

func (s Severity) look() (Icon, color.NRGBA) {
	return [...]Icon{IconInfo, IconCheck, IconWarning, IconError}[s],
		[...]color.NRGBA{assets.Accent, assets.Success, assets.Warning, assets.Error}[s]
}

const maxToasts = 4

type toast struct {
	severity Severity
	text     string
	left     float64 // seconds
}

// Toast shows a message for a few seconds, near the bottom of the Canvas if there
// is one. Worse and longer messages stay longer, and none leaves while the mouse
// is on it. It may be called between frames too.
func (c *Context) Toast(severity Severity, text string) {
	c.toasts = slices.DeleteFunc(c.toasts, func(t toast) bool { return t.text == text })
	c.toasts = append(c.toasts, toast{severity, text, 3 + 2*float64(severity) + float64(len(text))/40})
	c.toasts = c.toasts[max(0, len(c.toasts)-maxToasts):]
}

func (c *Context) showToasts() {
	// What the panels leave is the canvas. Toasts keep clear of a dialog, which is in the middle.
	room := choose(c.modals == 0 && c.Remaining().Size().X > 240 && c.Remaining().Size().Y > 120, c.Remaining(), c.window).Grow(-12)
	if c.modals == 0 {
		Cut(&room, Bottom, RowHeight) // a canvas has its scale and hints along this edge
	}
	for i := len(c.toasts) - 1; i >= 0; i-- {
		t := &c.toasts[i]
		t.left -= min(c.in.Elapsed, 0.1)
		c.Scope("Toast/"+t.text, func() {
			c.surface(surface{
				id: c.scope, z: toastZ, width: min(Plain.Width(t.text)+88, 440, room.Size().X), pad: geom.V(padding, 6),
				place: func(size geom.Vec) geom.Vec {
					return geom.V(room.Center().X-size.X/2, Cut(&room, Bottom, size.Y+itemGap).Min.Y+itemGap)
				},
			}, func() {
				if c.over(c.layer.clip) {
					t.left = max(t.left, 1)
				}
				c.message(t.severity, t.text, func() {
					if _, p := c.control("button", "Dismiss", c.place(RowHeight, RowHeight, natural), senseButton); p.Clicked {
						t.left = 0
					} else {
						c.DrawIcon(IconClose, c.last.rect.Center(), 14, choose(p.Hovered, assets.Text, assets.TextFaint))
					}
				})
			})
		})
	}
	c.toasts = slices.DeleteFunc(c.toasts, func(t toast) bool { return t.left <= 0 })
}

func (c *Context) message(severity Severity, text string, trailing func()) {
	c.Row(func() {
		c.Icon(severity.look())
		c.Paragraph(text, Plain)
		if trailing != nil {
			trailing()
		}
	})
}

// Notice shows a lasting message in a tinted box, such as a scene's error. The
// buttons, which may be nil, go at its right.
func (c *Context) Notice(severity Severity, text string, buttons func()) {
	const padX, padY = 8, 4
	at, width := c.slot(0, fills)
	f := c.within(column(draw.XYWH(at.X, at.Y, width, RowHeight+2*padY), geom.V(padX, padY)), func() {
		c.message(severity, text, buttons)
	})
	r := geom.Rect{Min: at, Max: geom.V(at.X+width, f.bottom+padY+choose(f.bottom-at.Y > RowHeight+padY+1, 3.0, 0))}
	_, tint := severity.look()
	c.Draw().RoundRect(r, radius, draw.Fade(tint, 0.1))
	c.Draw().RoundOutline(r, radius, 1, draw.Fade(tint, 0.35))
	c.advance(r.Max.X, r.Max.Y)
	c.last = item{rect: r}
}
