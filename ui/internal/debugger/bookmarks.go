package debugger

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"sightline/assets"
	"sightline/physics2d/geom"
	"sightline/render/draw"
	"sightline/sandbox/replay"
	"sightline/ui/imui"
	"sightline/ui/internal/desk"
	"sightline/ui/internal/model"
)

// bookmarks names moments of the recording.
type bookmarks struct {
	*session
	open     bool
	edited   replay.Bookmark
	existing bool
	inMemory bool // leave the recording's file as it is
}

func (b *bookmarks) all() []replay.Bookmark {
	if run := b.Stage.Run(); run != nil {
		return run.Recording().Bookmarks()
	}
	return nil
}

func (b *bookmarks) command() imui.Command {
	run := b.Stage.Run()
	return imui.Command{Name: "Bookmark this moment…", Group: "Debug", Chord: "Ctrl+B", Icon: imui.IconBookmark, Disabled: run == nil, Run: func() {
		all := b.all()
		i := slices.IndexFunc(all, func(m replay.Bookmark) bool { return m.Tick == run.Tick() })
		run.Playing, b.open, b.existing, b.edited = false, true, i >= 0, (replay.Bookmark{Tick: run.Tick()})
		if b.existing {
			b.edited = all[i]
		}
	}}
}

func (b *bookmarks) menu(c *imui.Context) {
	c.MenuButton("Bookmarks", imui.IconBookmark, func() {
		c.MenuItem(b.command())
		for i, m := range b.all() {
			if i == 0 {
				c.Separator()
			}
			c.MenuItem(imui.Command{Name: seconds(m.Tick) + "  " + m.Name, Run: func() { b.seek(m.Tick) }})
		}
	})
}

// lane shows the bookmarks, if there are any. A click goes to one, and a double click edits it.
func (b *bookmarks) lane(c *imui.Context) {
	all := b.all()
	if len(all) == 0 {
		return
	}
	c.Scope("marks", func() {
		c.Lane("Bookmarks", &b.axis, imui.RowHeight, imui.ItemOptions{Icon: imui.IconBookmark, Dim: true}, func(r geom.Rect, _ imui.Pointer) {
			for i, m := range all {
				x, end := b.x(m.Tick), r.Max.X
				if i+1 < len(all) {
					end = min(end, b.x(all[i+1].Tick)-8)
				}
				if x < r.Min.X || x > r.Max.X {
					continue
				}
				spot := draw.XYWH(x-7, r.Min.Y, 14, r.Size().Y)
				c.DrawIcon(imui.IconBookmark, spot.Center(), 13, assets.Accent)
				if room := min(end-spot.Max.X-2, hint.Width(m.Name)+1); room > min(24, hint.Width(m.Name)) {
					c.Text(draw.XYWH(spot.Max.X+2, r.Min.Y, room, r.Size().Y), m.Name, hint)
					spot.Max.X += room
				}
				p := c.Interact(fmt.Sprint("bookmark ", i), spot, 0)
				if c.Tip(strings.TrimSpace(m.Name + "\n" + m.Note)); p.Clicked || p.DoubleClicked {
					b.seek(m.Tick)
				}
				if p.DoubleClicked {
					b.command().Run()
				}
			}
		})
	})
}

func (b *bookmarks) dialog(c *imui.Context) {
	run := b.Stage.Run()
	b.open = b.open && run != nil
	c.Modal("Bookmark", &b.open, 420, func() {
		c.Label("At "+seconds(b.edited.Tick), hint)
		done := c.TextField("Name", &b.edited.Name, imui.TextOptions{Placeholder: "Name", AutoFocus: true, Live: true}).Submitted
		done = c.TextField("Note", &b.edited.Note, imui.TextOptions{Placeholder: "Note", Live: true}).Submitted || done
		if write := !b.inMemory; writable(run) && c.Checkbox("Write it to "+filepath.Base(run.File()), &write).Changed {
			b.inMemory = !write
		} else if !writable(run) {
			c.Paragraph("It is kept in the recording, and goes with it when that is saved.", hint)
		}
		c.Row(func() {
			if b.existing && c.ButtonWith("Delete", imui.ButtonStyle{Icon: imui.IconTrash}) {
				b.store(run, false)
			}
			c.Spacer()
			if c.Button("Cancel") {
				b.open = false
			}
			if c.ButtonWith("Save", imui.ButtonStyle{Primary: true}) || done {
				b.store(run, true)
			}
		})
	})
}

// writable reports whether the recording in view is, whole, what its file holds.
func writable(run *model.Run) bool {
	return run.File() != "" && !desk.InBrowser && run.Session() == nil && run.Recording().Damage() == ""
}

// store replaces or removes the bookmark that is being edited.
func (b *bookmarks) store(run *model.Run, keep bool) {
	b.open = false
	b.edited.Name = cmp.Or(strings.TrimSpace(b.edited.Name), "Bookmark")
	run.SetBookmark(b.edited, keep)
	if !writable(run) || b.inMemory {
		return
	}
	file, r := run.File(), run.Recording()
	b.write("Saving "+filepath.Base(file), file, func(ctx context.Context, _ *model.Job, w io.Writer) error {
		_, err := r.WriteTo(w)
		return cmp.Or(err, ctx.Err()) // a later bookmark's write must not be replaced by this one
	}, run.Saving(file))
}
