package chart

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"sightline/ai/alert"
	"sightline/ai/setting"
	"sightline/assets"
	"sightline/internal/figure"
	"sightline/physics2d/geom"
	"sightline/render"
	"sightline/render/draw"
	"sightline/sandbox/analysis"
	"sightline/ui/imui"
)

// Measure is the part of an outcome that a sheet shows.
type Measure int

// The measures.
const (
	FirstDetection Measure = iota
	HighestTier
	ChecksPassed
	FirstFall
)

// Measures names each Measure.
var Measures = []string{"first detection (s)", "highest tier (0 to 3)", "checks passed", "first fall (s)"}

// Of returns the measure of an outcome. A detection or a fall that never happens is NaN.
func (m Measure) Of(o analysis.Outcome) float64 {
	switch {
	case m == HighestTier:
		return float64(o.Tier())
	case m == ChecksPassed:
		return float64(o.Passed)
	case m.time(o) == nil:
		return math.NaN()
	}
	return *m.time(o)
}

func (m Measure) time(o analysis.Outcome) *float64 {
	if m == FirstFall {
		return o.Fell
	}
	return o.FirstDetection
}

// Text writes the measure of an outcome.
func (m Measure) Text(o analysis.Outcome) string {
	switch {
	case m == HighestTier:
		return o.HighestTier
	case m == ChecksPassed:
		return fmt.Sprintf("%d/%d", o.Passed, o.Passed+len(o.Failed))
	case m == FirstFall && o.Standing != "":
		return "never sets off"
	case m.time(o) == nil:
		return "never"
	}
	return figure.Number(*m.time(o)) + " s"
}

// Sheet lays a whole table out with a column for each value of its first
// setting, or for each phase if it has none, and a row for each of the rest.
type Sheet struct {
	table   *analysis.Table
	across  string   // what the columns are
	columns []string // their labels
	places  []float64
	rows    []string
	cells   [][]analysis.Run
	gutter  float64 // the width of the rows' labels
}

// NewSheet lays out a table.
func NewSheet(t *analysis.Table) *Sheet {
	s := &Sheet{table: t, across: "phase", cells: t.Cells()}
	if len(t.Axes) == 0 {
		s.cells = slices.Collect(slices.Chunk(t.Runs, 1))
		for phase := range t.Phases {
			s.columns, s.places = append(s.columns, fmt.Sprintf("+%d/%d", phase, t.Phases)), append(s.places, float64(phase))
		}
	} else {
		s.across = short(t.Axes[0].Path)
		values := t.Axes[0].Values
		numeric := !slices.ContainsFunc(values, func(v setting.Value) bool { return v.Form != setting.IsNumber })
		for i, v := range values {
			s.columns, s.places = append(s.columns, v.String()), append(s.places, float64(i))
			if numeric {
				s.places[i] = v.Number
			}
		}
	}
	for _, file := range t.Files {
		if len(t.Axes) < 2 {
			s.rows = append(s.rows, file)
			continue
		}
		for _, v := range t.Axes[1].Values {
			label := short(t.Axes[1].Path) + " " + v.String()
			if len(t.Files) > 1 {
				label = file + ", " + label
			}
			s.rows = append(s.rows, label)
		}
	}
	for _, label := range append([]string{s.across}, s.rows...) {
		s.gutter = max(s.gutter, min(imui.Small.Width(label)+12, 180))
	}
	return s
}

// short returns the end of a setting's path.
func short(path string) string { return path[strings.LastIndex(path, ".")+1:] }

// Rows returns how many there are.
func (s *Sheet) Rows() int { return len(s.rows) }

func (s *Sheet) cell(row, column int) []analysis.Run {
	perFile := len(s.rows) / len(s.table.Files)
	return s.cells[(row/perFile*len(s.columns)+column)*perFile+row%perFile]
}

// Key says how to read the sheet.
func (s *Sheet) Key() string {
	var paths []string
	for _, axis := range s.table.Axes {
		paths = append(paths, axis.Path)
	}
	return "Varying " + cmp.Or(strings.Join(paths, " and "), "the pulse phase") + ". A cell has the colour and mark of its highest tier, " +
		"over a strip for each pulse phase. An outline means that the outcome depends on phase alone."
}

// Header shows the columns' labels, as many as fit.
func (s *Sheet) Header(c *imui.Context) {
	r := c.Next(0, 16)
	c.Text(imui.Cut(&r, imui.Left, s.gutter), s.across, imui.Small)
	width, widest, style := r.Size().X/float64(len(s.columns)), 0.0, imui.Small
	for _, label := range s.columns {
		widest = max(widest, min(style.Width(label), 90)+6)
	}
	every := int(math.Ceil(widest / max(width, 1e-3)))
	if every == 1 {
		style.Align = 0.5
	}
	for i := 0; i+every <= len(s.columns); i += every {
		c.Text(draw.XYWH(r.Min.X+float64(i)*width, r.Min.Y, width*float64(every), 16), s.columns[i], style)
	}
}

// Row shows one row, with the run of an index lit. It returns the run under the mouse, if any.
func (s *Sheet) Row(c *imui.Context, row int, measure Measure, lit int) (pointed *analysis.Run, clicked bool) {
	r := c.Next(0, imui.RowHeight)
	c.Text(imui.Cut(&r, imui.Left, s.gutter), s.rows[row], imui.Small)
	width := r.Size().X / float64(len(s.columns))
	for column := range s.columns {
		box, runs := draw.XYWH(r.Min.X+float64(column)*width, r.Min.Y, max(width-2, 1), r.Size().Y-2), s.cell(row, column)
		p := c.Interact("cell "+strconv.Itoa(column), box, 0)
		s.drawCell(c, box, runs, measure)
		if slices.ContainsFunc(runs, func(r analysis.Run) bool { return r.Index == lit }) {
			c.Draw().RoundOutline(box, 2, 2, assets.Text)
		}
		if !p.Hovered && !p.Clicked {
			continue
		}
		run := &runs[0]
		if p.At.Y > box.Max.Y-2*stripHeight {
			run = &runs[min(max(int((p.At.X-box.Min.X)/box.Size().X*float64(len(runs))), 0), len(runs)-1)]
		}
		c.SetCursor(imui.CursorHand)
		c.TipAt(box, s.table.Describe(*run)+"\n"+summary(run))
		pointed, clicked = run, p.Clicked
	}
	return pointed, clicked
}

const stripHeight = 4

func (s *Sheet) drawCell(c *imui.Context, box geom.Rect, runs []analysis.Run, measure Measure) {
	l, tier, face := c.Draw(), runs[0].Tier(), box
	l.Rect(box, draw.Mix(assets.Field, assets.Tiers[tier], 0.22))
	strip := imui.Cut(&face, imui.Bottom, stripHeight)
	for i, width := 0, strip.Size().X/float64(len(runs)); i < len(runs); i++ {
		l.Rect(draw.XYWH(strip.Min.X+float64(i)*width, strip.Min.Y, max(width-1, 1), stripHeight), assets.Tiers[runs[i].Tier()])
	}
	if len(runs[0].PhaseDependent) > 0 {
		l.RoundOutline(box, 0, 1.5, assets.Accent)
	}
	const mark = 13
	text, style := measure.Text(runs[0].Outcome), imui.Style{Size: 11, Align: 0.5}
	// Going by a long text of the measure keeps a row's cells alike.
	if long := [...]string{"10.00 s", "suspicious", "10/10"}[measure]; face.Size().X >= max(style.Width(text), style.Width(long))+mark+4 {
		render.TierMark(l, imui.Cut(&face, imui.Left, mark).Center().Add(geom.V(2, 0)), 4, tier)
		c.Text(face, text, style)
	} else if face.Size().X >= mark {
		render.TierMark(l, face.Center(), 4, tier)
	}
}

func summary(run *analysis.Run) string {
	text := "First detection: " + FirstDetection.Text(run.Outcome) + "\nHighest tier: " + run.HighestTier + "\nChecks passed: " + ChecksPassed.Text(run.Outcome)
	if run.Fell != nil || run.Standing != "" {
		text += "\nFirst fall: " + FirstFall.Text(run.Outcome)
	}
	if len(run.PhaseDependent) > 0 {
		text += "\nPulse phase alone changes: " + strings.Join(run.PhaseDependent, ", ")
	}
	return text
}

// Plot shows a line for each row, or for as many as there are colours, evenly chosen.
func (s *Sheet) Plot(c *imui.Context, measure Measure) {
	var lines []imui.Series
	count := min(len(s.rows), len(assets.Series))
	for i := range count {
		row := i * (len(s.rows) - 1) / max(count-1, 1)
		line := imui.Series{Name: s.rows[row], Color: assets.Series[i], Dots: len(s.columns) <= 60}
		if axes := s.table.Axes; len(axes) == 2 && len(s.table.Files) == 1 {
			line.Name = axes[1].Values[row].String() // the table says of what
		}
		for column, x := range s.places {
			line.Points = append(line.Points, geom.V(x, measure.Of(s.cell(row, column)[0].Outcome)))
		}
		slices.SortStableFunc(line.Points, func(a, b geom.Vec) int { return cmp.Compare(a.X, b.X) })
		lines = append(lines, line)
	}
	if len(s.rows) == 1 {
		lines[0].Name = Measures[measure]
	}
	c.Plot("Plot", frame(slices.Min(s.places), slices.Max(s.places), lines), lines...)
}

// frame returns a plot's window: all of the X range, even where lines have gaps, and Y from 0.
func frame(from, to float64, lines []imui.Series) geom.Rect {
	top := 1.0
	for _, line := range lines {
		for _, p := range line.Points {
			if p.Y > top {
				top = p.Y
			}
		}
	}
	pad := cmp.Or((to-from)/40, 1)
	return geom.Rect{Min: geom.V(from-pad, -top/20), Max: geom.V(to+pad, top*1.08)}
}

// PlotSolution shows what a puzzle's goal measures at each value that was tried, and those that meet it.
func PlotSolution(c *imui.Context, p analysis.Puzzle, s *analysis.Solution) {
	tier := cmp.Or(p.Tier, alert.Combat)
	all := imui.Series{Name: [...]string{"checks passed", "seconds to " + tier.String(), "highest tier", "seconds to a fall"}[p.Aim], Color: assets.Accent}
	met := imui.Series{Name: "meets the goal", Color: assets.Success, Dots: true}
	for _, t := range s.Trials {
		y := math.NaN()
		switch time := t.Reached(tier); {
		case p.Aim == analysis.PassChecks:
			y = ChecksPassed.Of(t.Outcome)
		case p.Aim == analysis.StayBelow:
			y = HighestTier.Of(t.Outcome)
		case p.Aim == analysis.NeverFall:
			y = *cmp.Or(t.Fell, new(0.0))
		case time != nil:
			y = *time
		}
		all.Points = append(all.Points, geom.V(t.Value, y))
		if !t.Met {
			y = math.NaN()
		}
		met.Points = append(met.Points, geom.V(t.Value, y))
	}
	lines := []imui.Series{all, met}
	c.Plot("Plot", frame(s.Searched.From, s.Searched.To, lines), lines...)
}
