package chart

import (
	"fmt"
	"image/color"
	"slices"
	"testing"

	"sightline/ai/setting"
	"sightline/assets"
	"sightline/sandbox/analysis"
	"sightline/ui/imui"
	"sightline/ui/internal/uitest"
)

func TestTheScaleOnlyGetsLighter(t *testing.T) {
	lightness := func(c color.NRGBA) uint16 { return color.Gray16Model.Convert(c).(color.Gray16).Y }
	before := lightness(assets.Canvas) + 4000 // and starts well clear of the floor
	for i := range 21 {
		now := lightness(shade(float64(i) / 20))
		if now <= before {
			t.Errorf("step %d is no lighter than the one before", i)
		}
		before = now
	}
}

func TestAFewSlowCellsDoNotStretchTheScale(t *testing.T) {
	for slow, want := range map[int][3]string{0: {"0 s", "2 s", "4 s"}, 5: {"0 s", "2 s", "4 s or more"}, 20: {"0 s", "85.5 s", "171 s"}} {
		cells := slices.Concat(
			slices.Repeat([]analysis.Cell{{State: analysis.Seen, Value: 171}}, slow),
			slices.Repeat([]analysis.Cell{{State: analysis.Seen, Value: 3.5}}, 100-slow),
			slices.Repeat([]analysis.Cell{{State: analysis.Blind}}, 900))
		if got := NewHeat(&analysis.Map{Measure: analysis.TimeToDetect, Columns: 100, Rows: 10, Cells: cells}).marks(); got != want {
			t.Errorf("with %d slow cells the scale reads %q, want %q", slow, got, want)
		}
	}
}

func TestAMovingTargetIsSensed(t *testing.T) {
	for moving, want := range map[bool]string{false: "never seen; seen, but never unaware", true: "never sensed; sensed, but never unaware"} {
		h := NewHeat(&analysis.Map{Moving: moving})
		if got := h.Reading(analysis.Cell{State: analysis.Blind}) + "; " + h.Reading(analysis.Cell{State: analysis.Capped}); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestPercentIsExtremeOnlyIfTheShareIs(t *testing.T) {
	for share, want := range map[float64]string{0: "0%", 0.001: "1%", 0.5: "50%", 0.999: "99%", 1: "100%"} {
		if got := Percent(share); got != want {
			t.Errorf("%v is %s, want %s", share, got, want)
		}
	}
}

// table returns a table of two files and three phases whose axes have so many values.
func table(sizes ...int) *analysis.Table {
	t, runs := &analysis.Table{Files: []string{"a", "b"}, Phases: 3}, 6
	for i, size := range sizes {
		axis := analysis.Axis{Path: fmt.Sprint("gus.setting", i)}
		for v := range size {
			axis.Values = append(axis.Values, setting.NumberValue(float64(v)*1.25))
		}
		t.Axes, runs = append(t.Axes, axis), runs*size
	}
	for i := range runs {
		t.Runs = append(t.Runs, analysis.Run{Index: i, Values: make([]setting.Value, len(sizes)), Outcome: analysis.Outcome{FirstDetection: new(12.34)}})
	}
	return t
}

func TestASheetFitsAndEachCellIsItsOwnRun(t *testing.T) {
	for _, c := range []struct {
		sizes       []int
		row, column int
		want        int // the cell's first run
	}{{nil, 1, 2, 5}, {[]int{1}, 1, 0, 3}, {[]int{4, 3}, 4, 2, 36 + 2*9 + 3}, {[]int{120}, 0, 100, 300}} {
		sheet, clicked := NewSheet(table(c.sizes...)), []int{}
		d := uitest.Show(t, uitest.Display{}, func(ui *imui.Context) {
			sheet.Header(ui)
			for row := range sheet.Rows() {
				ui.Scope(fmt.Sprint("row ", row), func() {
					if run, click := sheet.Row(ui, row, FirstDetection, -1); click {
						clicked = append(clicked, run.Index)
					}
				})
			}
			sheet.Plot(ui, FirstDetection)
		})
		d.CheckLayout()
		cell, lastPhase := fmt.Sprintf("row %d/cell %d", c.row, c.column), 2*min(len(c.sizes), 1)
		d.Click(cell)
		if d.ClickAt(d.At(cell, 0.85, 0.9)); !slices.Equal(clicked, []int{c.want, c.want + lastPhase}) {
			t.Errorf("with axes of %v, a cell and its last strip open %v, want from %d", c.sizes, clicked, c.want)
		}
	}
}
