package analyst

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"sightline/ai"
	"sightline/ai/setting"
	"sightline/assets"
	"sightline/internal/figure"
	"sightline/render/raster"
	"sightline/sandbox/analysis"
	"sightline/sandbox/replay"
	"sightline/ui/imui"
	"sightline/ui/internal/chart"
	"sightline/ui/internal/model"
)

type sweep struct {
	*analyst
	subject
	axes    [2]chooser
	varies  int // one setting, two, or none
	phases  float64
	measure int

	table task[swept]
}

type swept struct {
	analysis.Sweep
	table   *analysis.Table
	sheet   *chart.Sheet
	flagged int
	parent  *model.Run         // the run that was swept, if one was
	opened  map[int]*model.Run // the cells that are in the list, by index
}

// chosen returns the axes that are in use.
func (s *sweep) chosen() []chooser { return s.axes[:[...]int{1, 2, 0}[s.varies]] }

func (s *sweep) show(c *imui.Context) {
	c.Property("vary", imui.PropertyOptions{}, func() { c.Dropdown("", &s.varies, []string{"one setting", "two settings", "pulse phase only"}) })
	for i := range s.chosen() {
		if i == 1 && s.axes[i].owner == "" {
			s.axes[i].owner = ofScene
		}
		c.Scope([...]string{"across", "down"}[i], func() {
			s.axes[i].show(c, s.analyst, s.scene(s.analyst), false, "values", "6..14:2 or 8,10,12")
			s.showCaveats(c, s.analyst, s.axes[i].path())
		})
		c.Separator()
	}
	c.Property("phases", imui.PropertyOptions{Help: "Play each combination this many times, with the sensors' pulses shifted, to flag what is down to luck."}, func() {
		c.Slider("", &s.phases, imui.Range{Min: 1, Max: 12, Whole: true})
	})
	s.subject.show(c, s.analyst)
	s.showAgent(c, s.analyst)
	if s.table.button(c, s.question(), "Run the sweep", imui.IconChart) {
		s.run()
	}
	done := s.table.answer
	if done == nil {
		return
	}
	c.Paragraph(figure.Count(len(done.table.Runs), "run")+". Click a cell in the Sweep tab to open its run.", imui.Dim)
	if done.flagged > 0 {
		c.Notice(imui.Warning, fmt.Sprintf("In %s, outlined in the table, the outcome depends on pulse phase alone.", figure.Count(done.flagged, "case")), nil)
	}
}

func (s *sweep) texts() (texts []string) {
	for _, axis := range s.chosen() {
		texts = append(texts, axis.text())
	}
	return texts
}

func (s *sweep) question() topic { return s.topic(s.analyst, fmt.Sprint(s.texts(), s.phases)) }

func (s *sweep) run() {
	playing, source := s.playing(s.analyst)
	question, name := analysis.Sweep{Phases: int(s.phases), Playing: playing}, [...]string{"scene", "run", "run"}[s.on]
	texts := s.texts()
	var parent *model.Run
	if s.ofRun(s.analyst) {
		parent = s.latest
	}
	s.table.start(s.analyst, "Sweep", s.question(), func(ctx context.Context, job *model.Job) (*swept, error) {
		played, err := source()
		if err != nil {
			return nil, err
		}
		question.Files, question.Progress = []analysis.File{{Name: name, Source: played}}, job.Progress
		for _, text := range texts {
			axis, err := analysis.ParseAxis(played.Scene, text)
			if err != nil {
				return nil, err
			}
			question.Axes = append(question.Axes, axis)
		}
		table, err := question.Run(ctx)
		if err != nil {
			return nil, err
		}
		return &swept{question, table, chart.NewSheet(table), table.PhaseDependent(), parent, map[int]*model.Run{}}, nil
	}, func(*swept) { s.Slots.ShowTab(sheetName) })
}

// showSheet shows the table beside the plot.
func (s *sweep) showSheet(c *imui.Context) {
	done := s.table.answer
	if done == nil {
		c.Paragraph("A sweep plays the scene with a range of values, and shows the outcomes here.", imui.Dim)
		c.Row(func() {
			if c.Button("Set up a sweep") {
				s.page = sweepPage
				s.Slots.ShowTab(tabName)
			}
		})
		return
	}
	room, measure := c.Remaining(), chart.Measure(s.measure)
	side := imui.Cut(&room, imui.Right, room.Size().X*0.32)
	imui.Cut(&room, imui.Right, 10)
	c.Area(room, func() {
		style, stale := imui.Small, s.table.stale(s.question())
		if stale != "" {
			style.Color = assets.Warning
		}
		c.Label(strings.TrimSpace("For "+s.table.about.name+". "+stale), style)
		maps.DeleteFunc(done.opened, func(_ int, run *model.Run) bool { return !s.Stage.Has(run) })
		shown := -1
		for index, run := range done.opened {
			if run == s.Stage.Run() {
				shown = index
			}
		}
		done.sheet.Header(c)
		c.List("rows", done.sheet.Rows(), -1, func(row int) {
			if run, clicked := done.sheet.Row(c, row, measure, shown); clicked {
				s.open(done, *run)
			} else if run != nil {
				s.preview.want(valuesOf(done.table, run))
			}
		})
	})
	c.Area(side, func() {
		c.Row(func() {
			c.Dropdown("show", &s.measure, chart.Measures)
			c.Icon(imui.IconHelp, imui.Dim.Color)
			c.Tip("Reading the table\n" + done.sheet.Key())
			c.MenuButton("Export", imui.IconExport, func() {
				c.MenuItem(imui.Command{Name: "Picture (PNG)", Run: func() {
					s.export("sweep.png", func(w io.Writer) error { return raster.WritePNG(w, chart.SweepPicture(done.table, measure)) })
				}})
				c.MenuItem(imui.Command{Name: "Table (JSON)", Run: func() {
					s.export("sweep.json", func(w io.Writer) error { return json.NewEncoder(w).Encode(done.table) })
				}})
			})
		})
		c.Height(max(c.Remaining().Size().Y, 60))
		done.sheet.Plot(c, measure)
	})
}

func valuesOf(t *analysis.Table, run *analysis.Run) (set setting.Map[setting.Value]) {
	for i, axis := range t.Axes {
		set = append(set, setting.Named[setting.Value]{Name: axis.Path, Value: run.Values[i]})
	}
	return set
}

// open puts a run on the stage, at its first fall or detection.
func (s *sweep) open(done *swept, run analysis.Run) {
	arrive := func(opened *model.Run) {
		done.opened[run.Index] = opened
		s.Stage.Switch(opened)
		opened.Seek(0)
		if first := cmp.Or(run.Fell, run.FirstDetection); first != nil {
			opened.Seek(ai.Ticks(*first))
		}
	}
	if opened := done.opened[run.Index]; s.Stage.Has(opened) {
		arrive(opened)
		return
	}
	source, change, err := done.Replay(done.table, run)
	if !s.Report(err) {
		return
	}
	origin := model.Origin{Kind: model.Swept, Parent: done.parent, Change: change, Unswept: change}
	origin.Unswept.Set = slices.DeleteFunc(slices.Clone(change.Set), func(entry setting.Named[setting.Value]) bool {
		return slices.ContainsFunc(done.table.Axes, func(axis analysis.Axis) bool { return axis.Path == entry.Name })
	})
	if source.Recording == nil {
		origin.Scene = source.Scene
	}
	s.stage(origin, func(ctx context.Context, o replay.Options) (*replay.Recording, error) {
		return source.Record(ctx, change, source.Last(), o)
	}, arrive)
}
