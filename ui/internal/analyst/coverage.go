package analyst

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"strconv"
	"strings"

	"sightline/ai"
	"sightline/ai/alert"
	"sightline/ai/stealth"
	"sightline/assets"
	"sightline/internal/figure"
	"sightline/physics2d/geom"
	"sightline/render"
	"sightline/render/draw"
	"sightline/render/raster"
	"sightline/sandbox"
	"sightline/sandbox/analysis"
	"sightline/ui/imui"
	"sightline/ui/internal/chart"
	"sightline/ui/internal/desk"
	"sightline/ui/internal/model"
)

// What the heat map shows.
const (
	noMap = iota
	timeMap
	shareMap
)

var (
	cellSizes = []float64{0, 0.5, 0.25, 0.1}
	cellNames = []string{"automatic", "0.5 m", "0.25 m", "0.1 m"}
)

type mapSettings struct {
	measure, stance, cell int
	tier                  alert.Tier
	point, moving         bool
	span                  float64
}

// moves reports whether the target is moving, as a runner always is.
func (s *mapSettings) moves() bool { return s.moving || stealth.Stance(s.stance) == stealth.Run }

// mapKey is all that a map depends on.
type mapKey struct {
	mapSettings
	level   model.SubjectKey
	version int
}

// sheet is a map with all that the panel says about it, which is costly to work out.
type sheet struct {
	*chart.Heat
	rough       bool
	about       string // what it is a map of
	key         mapKey
	seen, blind float64
	spots       []analysis.BlindSpot
}

type coverage struct {
	*analyst
	settings mapSettings

	job     *model.Job
	started mapKey
	age     float64 // of the job, in seconds
	waiting *sheet  // a preview that is held back in case the real map is quick
	served  bool    // the job has had something shown
	heat    *sheet
	problem string

	hovered bool // the mouse is on the canvas
	picked  *geom.Vec
	spot    task[analysis.Spot]
	spotFor mapKey
}

func (v *coverage) question() analysis.Coverage {
	s := v.settings
	return analysis.Coverage{
		Point:   s.point,
		Stance:  stealth.Stance(s.stance),
		Moving:  s.moves(),
		Cell:    cellSizes[s.cell],
		Tier:    s.tier,
		For:     s.span,
		Workers: v.Stage.Options.Workers,
	}
}

// update keeps the map in step with the stage. While things keep changing, each
// job is left long enough to show something before the next takes its place.
func (v *coverage) update(elapsed float64) {
	const patience = 0.08 // seconds
	if v.settings.measure == noMap {
		v.job.Cancel()
		v.spot.job.Cancel()
		v.heat, v.waiting, v.started, v.spotFor, v.problem = nil, nil, mapKey{}, mapKey{}, ""
		return
	}
	v.age += elapsed
	if v.waiting != nil && (v.age > patience || v.heat == nil) {
		v.heat, v.waiting, v.served = v.waiting, nil, true
	}
	key := mapKey{mapSettings: v.settings, level: v.Stage.Subject().Key()}
	if v.picked != nil && key != v.spotFor && !v.Stage.Busy() {
		v.spotFor = key
		v.findWindows()
	}
	if v.settings.measure == timeMap {
		key.version = v.Stage.Version()
	}
	if key != v.started && (!v.job.Running() || v.served || key.mapSettings != v.started.mapSettings) {
		v.started = key
		v.start()
	}
}

func (v *coverage) start() {
	question, level, timed := v.question(), v.Stage.Subject(), v.settings.measure == timeMap
	about, key := level.Name, v.started
	var moment sandbox.Moment
	if timed {
		moment = v.Stage.Frame().Moment()
	}
	if run := v.Stage.Run(); timed && run != nil {
		about = run.Name + " at " + figure.Number(ai.Seconds(run.Tick())) + " s"
	}
	v.age, v.waiting, v.served = 0, nil, false
	v.job = model.Start(v.Jobs, "Coverage", func(ctx context.Context, job *model.Job) (func(), error) {
		question.Progress = job.Progress
		question.Preview = func(m *analysis.Map) {
			rough := newSheet(m, true, about, key)
			job.Post(func() { v.waiting = rough })
		}
		var m *analysis.Map
		var err error
		if timed {
			m, err = question.TimeToDetect(ctx, moment)
		} else {
			m, err = question.Watched(ctx, level.Scene())
		}
		if err != nil {
			return func() { v.heat, v.waiting, v.problem = nil, nil, desk.Brief(err) }, nil
		}
		done := newSheet(m, false, about, key)
		return func() { v.heat, v.waiting, v.problem = done, nil, "" }, nil
	}, func(finish func()) { finish() })
}

func newSheet(m *analysis.Map, rough bool, about string, key mapKey) *sheet {
	return &sheet{
		chart.NewHeat(m),
		rough,
		about,
		key,
		m.SquareMetres(analysis.Seen) + m.SquareMetres(analysis.Capped),
		m.SquareMetres(analysis.Blind),
		m.BlindSpots(),
	}
}

func (v *coverage) findWindows() {
	question, level, at := v.question(), v.Stage.Subject(), *v.picked
	v.spot.start(v.analyst, "Safe windows", topicOf(level, ""), func(ctx context.Context, job *model.Job) (*analysis.Spot, error) {
		question.Progress = job.Progress
		return question.SafeWindows(ctx, level.Scene(), at)
	}, nil)
}

func (v *coverage) pick(at geom.Vec) {
	v.picked, v.spot.answer, v.spotFor = &at, nil, mapKey{}
}

func (v *coverage) show(c *imui.Context) {
	s := &v.settings
	c.Flex(1)
	c.Segmented("map", &s.measure, "Off", "Time to detect", "Watched")
	c.Property("stance", imui.PropertyOptions{}, func() { c.Segmented("", &s.stance, stealth.Walk.Options()...) })
	c.Property("target", imui.PropertyOptions{Help: "The target is like the player, unless it is a point. If it is moving, as a runner always is, its footsteps count too."}, func() {
		c.Checkbox("point", &s.point)
		if stealth.Stance(s.stance) == stealth.Run {
			c.Disabled(true, func() { c.Checkbox("moving", new(true)) })
		} else {
			c.Checkbox("moving", &s.moving)
		}
	})
	if s.measure == timeMap {
		tierChoice(c, "time to", "The tier to time, from unaware.", &s.tier)
	} else {
		c.Property("patrol", imui.PropertyOptions{Help: "How long to play the level for, with no intruder in it."}, func() {
			c.Slider("", &s.span, imui.Range{Min: 5, Max: 180, Lowest: 1, Highest: 3600, Step: 1, Unit: "s"})
		})
	}
	c.Property("grid", imui.PropertyOptions{}, func() { c.Dropdown("", &s.cell, cellNames) })
	switch {
	case s.measure == noMap:
		c.Paragraph("Time to detect maps how soon a target would be caught at each spot, as the guards stand now. Watched maps the share of the patrol for which each spot is in view, or in earshot if the target is moving.", imui.Dim)
	case v.problem != "":
		c.Notice(imui.Error, v.problem, nil)
	case v.heat != nil:
		v.showMap(c)
	}
}

func (v *coverage) showMap(c *imui.Context) {
	heat := v.heat
	v.showLegend(c)
	c.Paragraph("For "+heat.about+".", imui.Small)
	c.Mark("Subject", c.Last(), heat.about)
	if heat.key != v.started && !v.job.Running() {
		c.Notice(imui.Warning, "Out of date: the new map was cancelled.", func() {
			if c.Button("Map again") {
				v.start()
			}
		})
	}
	c.Row(func() {
		if heat.rough && v.job.Running() {
			progress(c, v.job)
			return
		}
		c.Flex(1)
		seen := "seen"
		if heat.Moving {
			seen = "sensed"
		}
		c.Label(fmt.Sprintf("%.0f m² %s, %.0f m² blind", heat.seen, seen, heat.blind), imui.Plain)
		if heat.rough && c.Button("Refine") {
			v.start()
		}
		c.Disabled(heat.rough, func() {
			c.MenuButton("Export", imui.IconExport, func() {
				c.MenuItem(imui.Command{Name: "Picture (PNG)", Run: v.exportPicture})
				c.MenuItem(imui.Command{Name: "Table (CSV)", Run: func() { v.export("coverage.csv", heat.WriteCSV) }})
			})
		})
	})
	if heat.Sensors == 0 {
		c.Notice(imui.Warning, "No sensor can raise an alert about the target. An agent needs a team other than the intruder's, and ears count only for a moving target.", nil)
	}
	c.Section("Safe windows", imui.SectionOptions{}, func() { v.showSpot(c) })
	c.Section("Blind spots", imui.SectionOptions{Detail: strconv.Itoa(len(heat.spots))}, func() {
		const listed = 20
		for i, spot := range heat.spots[:min(len(heat.spots), listed)] {
			o := imui.ItemOptions{
				Label:    "round " + figure.Place(spot.At),
				Detail:   figure.Number(spot.Area) + " m²",
				Dim:      !spot.Enclosed,
				Selected: v.picked != nil && *v.picked == spot.At,
			}
			if c.Item(strconv.Itoa(i), o).Clicked {
				v.View.Reveal(spot.At)
				v.pick(spot.At)
			}
		}
	})
}

func (v *coverage) exportPicture() {
	m, moment := v.heat.Map, v.Stage.Frame().Moment()
	v.export("coverage.png", func(w io.Writer) error {
		world, err := moment.World(sandbox.Options{})
		if err != nil {
			return err
		}
		return raster.WritePNG(w, chart.MapPicture(m, world.Frame()))
	})
}

func (a *analyst) export(name string, write func(io.Writer) error) {
	a.Dialogs.ChoosePlace("Export", name, func(path string) {
		model.Start(a.Jobs, "Exporting "+name, func(context.Context, *model.Job) (string, error) { return path, desk.WriteFile(path, write) },
			func(path string) { a.Dialogs.Toast(imui.Success, "Saved "+path) })
	})
}

func (v *coverage) showSpot(c *imui.Context) {
	const listed = 30
	spot := v.spot.answer
	switch {
	case v.spot.problem != "":
		c.Notice(imui.Error, v.spot.problem, nil)
		return
	case v.picked == nil:
		c.Paragraph("Click a spot on the floor to see when nobody watches it.", imui.Dim)
		return
	case spot == nil:
		c.Label("Watching "+figure.Place(*v.picked), imui.Dim)
		return
	case v.spot.stale(topicOf(v.Stage.Subject(), "")) != "" && !v.spot.job.Running():
		v.spot.showTopic(c, topicOf(v.Stage.Subject(), ""))
		return
	case spot.InWall:
		c.Label(figure.Place(spot.At)+" is in a wall.", imui.Plain)
		return
	}
	c.Paragraph(fmt.Sprintf("%s is watched %s of the time, by %s.", figure.Place(spot.At),
		chart.Percent(spot.Share), cmp.Or(strings.Join(spot.SeenBy, ", "), "nobody")), imui.Plain)
	strip := c.Next(0, 14)
	x := func(time float64) float64 { return geom.Lerp(strip.Min.X, strip.Max.X, min(time/spot.Span.To, 1)) }
	c.Draw().Rect(strip, draw.Mix(assets.Field, assets.Error, 0.3))
	for _, w := range spot.Safe {
		c.Draw().Rect(draw.XYWH(x(w.From), strip.Min.Y, max(x(w.To)-x(w.From), 1), 14), assets.Success)
	}
	c.Draw().Rect(draw.XYWH(x(v.Stage.Frame().Time()), strip.Min.Y-2, 1, 18), assets.Text)
	if c.TipAt(strip, "Safe times are light, from 0 to "+figure.Number(spot.Span.To)+" s"); len(spot.Safe) == 0 {
		c.Label("It has no safe window.", imui.Dim)
	}
	for _, w := range spot.Safe[:min(len(spot.Safe), listed)] {
		c.Row(func() {
			c.Flex(1)
			c.Label("safe from "+figure.Number(w.From)+" to "+figure.Number(w.To)+" s", imui.Plain)
			c.Label(figure.Number(w.Seconds())+" s", imui.Dim)
		})
	}
}

// over marks the picked spot, and picks one on a click. While the panel is out
// of view, it shows the legend.
func (v *coverage) over(c *imui.Context, canvas geom.Rect, p imui.Pointer) {
	camera := v.View.Camera
	v.hovered = p.Hovered
	if v.heat == nil {
		return
	}
	if !v.showing(coveragePage) {
		c.Floating("Legend", canvas, geom.Vec{}, 270, func() { v.showLegend(c) })
		return
	}
	if p.Clicked && (len(v.Slots.Tools) == 0 || v.Slots.Tool().Name == v.Slots.Tools[0].Name) {
		if id, hit := render.Pick(v.Stage.Frame(), camera, p.At); !hit || !v.solid(id) {
			at := camera.ToWorld(p.At)
			v.pick(geom.V(figure.Round(at.X, 2), figure.Round(at.Y, 2)))
		}
	}
	if v.picked != nil {
		at := camera.ToScreen(*v.picked)
		if spot := v.spot.answer; spot != nil {
			at = camera.ToScreen(spot.At) // in a side view, on the floor under the click
		}
		c.Draw().Circle(at, 10, draw.Fade(assets.Canvas, 0.7))
		c.DrawIcon(imui.IconProbe, at, 18, assets.Text)
	}
}

func (v *coverage) showLegend(c *imui.Context) {
	title := v.heat.Title()
	if cell, on := v.heat.At(v.View.Mouse); on && v.hovered {
		title = "Here: " + v.heat.Reading(cell)
	}
	c.Label(title, imui.Small)
	v.heat.Legend(c, c.Next(0, chart.LegendHeight))
	c.Mark("cell size", c.Last(), strconv.FormatFloat(v.heat.CellSize, 'f', -1, 64))
}

// solid reports whether an object is something that nobody can stand in, such as a wall or a guard.
func (v *coverage) solid(id string) bool {
	o, ok := v.Stage.Frame().Find(id)
	return ok && o.Spec.Solid
}
