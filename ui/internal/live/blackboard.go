package live

import (
	"fmt"
	"slices"
	"strings"

	"sightline/ai"
	"sightline/ai/alert"
	"sightline/ai/blackboard"
	"sightline/ai/gizmo"
	"sightline/ai/recollection"
	"sightline/ai/sensor"
	"sightline/ai/setting"
	"sightline/assets"
	"sightline/physics2d/geom"
	"sightline/render/draw"
	"sightline/sandbox"
	"sightline/ui/imui"
	"sightline/ui/internal/desk"
)

// flashTicks is how long a key glows once its value has changed.
const flashTicks = ai.TickRate / 2

// boardRow is a key, or one entry that a temporal key remembers.
type boardRow struct {
	slot     int
	temporal *sensor.Temporal
	entry    *recollection.Entry
}

// InstallBlackboard adds the Blackboard tab.
func InstallBlackboard(d *desk.Desk) {
	search := ""
	d.Slots.Tabs = append(d.Slots.Tabs, desk.Tab{Name: "Blackboard", Dock: desk.Bottom, Show: func(c *imui.Context) {
		f := d.Stage.Frame()
		o, ok := f.Find(d.Selection.Primary())
		if !ok || o.Spec.Rig == nil {
			c.Label("Select an agent to see its keys.", imui.Dim)
			return
		}
		head := columns(c.Next(0, imui.RowHeight), boardShares)
		c.Area(head[0], func() {
			c.Width(head[0].Size().X - 12)
			c.Search("search", &search, "Keys of "+o.Spec.ID)
		})
		for i, name := range []string{"Value", "Type", "Writer", "Written"} {
			c.Text(head[i+1], name, imui.Small)
		}
		rows := boardRows(o, search)
		c.List("", len(rows), -1, func(i int) {
			if r := c.Next(0, imui.RowHeight); rows[i].entry == nil {
				keyRow(c, r, f, o, rows[i])
			} else if entryRow(c, r, f, o, rows[i]); c.Over(r) {
				d.View.Highlight(gizmo.Gizmo{Kind: gizmo.Point, From: rows[i].entry.Position})
			}
		})
	}})
}

var boardShares = []float64{0.26, 0.26, 0.16, 0.17, 0.15}

// columns cuts a row into shares of its width.
func columns(r geom.Rect, shares []float64) (cells []geom.Rect) {
	width := r.Size().X
	for _, share := range shares {
		cells = append(cells, imui.Cut(&r, imui.Left, share*width-6))
		imui.Cut(&r, imui.Left, 6)
	}
	return cells
}

func boardRows(o sandbox.Object, search string) (rows []boardRow) {
	rig := o.Spec.Rig
	for slot, key := range rig.Keys {
		if !strings.Contains(strings.ToLower(key.Name), strings.ToLower(search)) {
			continue
		}
		i := slices.IndexFunc(rig.Temporal, func(t sensor.Temporal) bool { return t.Slot == slot })
		if i < 0 {
			rows = append(rows, boardRow{slot: slot})
			continue
		}
		rows = append(rows, boardRow{slot: slot, temporal: &rig.Temporal[i]})
		for k := range o.Senses.Memories[i] {
			rows = append(rows, boardRow{slot, &rig.Temporal[i], &o.Senses.Memories[i][k]})
		}
	}
	return rows
}

func keyRow(c *imui.Context, r geom.Rect, f sandbox.Frame, o sandbox.Object, row boardRow) {
	key, slot := o.Spec.Rig.Keys[row.slot], o.Senses.Board[row.slot]
	if glow := 1 - float64(f.Tick()-slot.Changed)/flashTicks; glow > 0 && slot.Changed > 0 {
		c.Draw().RoundRect(r, 4, draw.Fade(assets.Accent, 0.3*glow))
		c.Mark(key.Name+" changed", r, "true")
	}
	cells, value, kind := columns(r, boardShares), readout(f.Key(o, row.slot)), key.Type.String()
	if row.temporal != nil {
		kind += ", temporal"
	}
	c.Mark(key.Name, r, value)
	imui.Cut(&cells[0], imui.Left, 6)
	c.Text(cells[0], key.Name, imui.Plain)
	c.Text(cells[1], value, imui.Code)
	c.Text(cells[2], kind, imui.Dim)
	switch slot.Writer {
	case blackboard.Nobody:
		return
	case blackboard.Recollection:
		c.Text(cells[3], "memory", imui.Dim)
	default:
		c.Text(cells[3], o.Spec.Rig.Sensors[min(slot.Writer, len(o.Spec.Rig.Sensors))-1].Name, imui.Dim)
	}
	c.Text(cells[4], ago(f, slot.Written), dimCode)
}

var dimCode = imui.Style{Color: assets.TextDim, Face: draw.Mono, Size: 12}

func entryRow(c *imui.Context, r geom.Rect, f sandbox.Frame, o sandbox.Object, row boardRow) {
	cells, confidence := columns(r, boardShares), row.temporal.Confidence(*row.entry, f.Tick())
	imui.Cut(&cells[0], imui.Left, 24)
	c.Text(cells[0], entityName(f, row.entry.About), imui.Dim)
	c.Text(cells[1], readout(f.Value(o.Spec.Rig.Keys[row.slot].Type, row.entry.Value)), dimCode)
	c.Area(geom.Rect{Min: cells[2].Min.Add(geom.V(0, 3)), Max: cells[3].Max.Sub(geom.V(20, 0))}, func() {
		c.Progress("confidence", confidence, fmt.Sprintf("confidence %.2f", confidence), assets.Tiers[alert.Suspicious])
	})
	c.Text(cells[4], ago(f, row.entry.Tick), dimCode)
}

// readout writes a value with few enough digits to read as it changes.
func readout(v setting.Value) string {
	switch {
	case v.Form == setting.IsNull:
		return "–"
	case v.Form == setting.IsNumber && v.Number != float64(int(v.Number)):
		return fmt.Sprintf("%.3f", v.Number)
	case len(v.List) == 2:
		return fmt.Sprintf("%.2f, %.2f", v.List[0].Number, v.List[1].Number)
	}
	return v.String()
}
