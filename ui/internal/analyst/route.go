package analyst

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"

	"sightline/ai"
	"sightline/ai/alert"
	"sightline/ai/stealth"
	"sightline/internal/figure"
	"sightline/physics2d/geom"
	"sightline/sandbox/analysis"
	"sightline/sandbox/replay"
	"sightline/scenes"
	"sightline/ui/imui"
	"sightline/ui/internal/chart"
	"sightline/ui/internal/model"
)

type route struct {
	*analyst
	start, goal *geom.Vec // nil for the usual
	via         []geom.Vec
	below       alert.Tier
	stances     [3]bool

	picking  string // what the next click on the canvas places
	grabbed  geom.Vec
	search   task[analysis.Route]
	played   *model.Run    // the last route that was played
	playedOn model.Subject // and the level that it was found in
	foundOn  model.Subject // the level of the answer

	usualFor              *scenes.Scene
	usualStart, usualGoal geom.Vec
}

// level returns the level on the stage. While a route is being played, that is the level which it was found in.
func (r *route) level() model.Subject {
	if r.played != nil && r.Stage.Run() == r.played {
		return r.playedOn
	}
	return r.Stage.Subject()
}

func (r *route) topic() topic { return topicOf(r.level(), fmt.Sprint(r.below, r.stances)) }

func (r *route) trip() analysis.Trip {
	t := analysis.Trip{Start: r.start, Goal: r.goal, Via: slices.Clone(r.via), Below: r.below, Workers: r.Stage.Options.Workers}
	for stance, allowed := range r.stances {
		if allowed {
			t.Stances = append(t.Stances, stealth.Stance(stance))
		}
	}
	return t
}

// ends returns the start and the goal. With no goal to go by, it is put beside the start.
func (r *route) ends() (start, goal geom.Vec) {
	if scene := r.level().Base(); scene != r.usualFor {
		var err error
		if r.usualStart, r.usualGoal, err = (analysis.Trip{}).Ends(scene); err != nil {
			r.usualGoal = r.usualStart.Add(geom.V(3, 0))
		}
		r.usualFor = scene
	}
	start, goal = r.usualStart, r.usualGoal
	if r.start != nil {
		start = *r.start
	}
	if r.goal != nil {
		goal = *r.goal
	}
	return start, goal
}

// put moves the start, the goal or a numbered stop, or adds a stop. Any answer is no longer to this question.
func (r *route) put(name string, at geom.Vec) {
	at = geom.V(math.Round(at.X*20)/20, math.Round(at.Y*20)/20)
	switch i, err := strconv.Atoi(name); {
	case name == "start":
		r.start = &at
	case name == "goal":
		r.goal = &at
	case err == nil:
		r.via[i-1] = at
	default:
		r.via = append(r.via, at)
	}
	r.forget()
}

func (r *route) forget() {
	r.search.job.Cancel()
	r.search.answer, r.search.problem = nil, ""
}

func (r *route) show(c *imui.Context) {
	start, goal := r.ends()
	r.showStop(c, "start", start, r.start != nil, func() { r.start = nil })
	for i := 0; i < len(r.via); i++ {
		r.showStop(c, strconv.Itoa(i+1), r.via[i], true, func() { r.via = slices.Delete(r.via, i, i+1) })
	}
	r.showStop(c, "goal", goal, r.goal != nil, func() { r.goal = nil })
	c.Property("stops", imui.PropertyOptions{Help: "Places to pass on the way, in order, such as a switch that opens a door."}, func() {
		r.pickButton(c, "stop", imui.ButtonStyle{Text: "Add a stop", Icon: imui.IconPlus})
	})
	tierChoice(c, "stay below", "The tier that nobody may reach.", &r.below)
	c.Property("stances", imui.PropertyOptions{}, func() { c.MultiPick("", r.stances[:], stealth.Walk.Options()) })
	c.Disabled(r.stances == [3]bool{}, func() {
		if r.search.button(c, r.topic(), "Find a route", imui.IconPath) {
			r.find()
		}
	})
	if found := r.search.answer; found != nil {
		r.showAnswer(c, found)
	} else if r.search.problem == "" {
		c.Paragraph("Drag S and G on the canvas, or pick them. The search looks for a way between them that alerts nobody, and plays it to make sure.", imui.Dim)
	}
}

func (r *route) showStop(c *imui.Context, name string, at geom.Vec, chosen bool, clear func()) {
	o := imui.PropertyOptions{Overridden: chosen}
	if name != "start" && name != "goal" {
		o.Label = "stop " + name
	}
	if c.Property(name, o, func() {
		c.Flex(1)
		c.Label(figure.Place(at), imui.Plain)
		r.pickButton(c, name, imui.ButtonStyle{Icon: imui.IconProbe})
	}) {
		clear()
		r.picking = ""
		r.forget()
	}
}

func (r *route) pickButton(c *imui.Context, name string, style imui.ButtonStyle) {
	style.On = r.picking == name
	if !c.ButtonWith("Pick", style) {
		return
	}
	r.picking = name
	if style.On {
		r.picking = ""
	}
}

func (r *route) find() {
	trip, level := r.trip(), r.level()
	_, goal := r.ends()
	trip.Goal = &goal
	r.search.start(r.analyst, "Route", r.topic(), func(ctx context.Context, job *model.Job) (*analysis.Route, error) {
		trip.Progress = job.Progress
		return trip.Route(ctx, level.Scene())
	}, func(*analysis.Route) { r.foundOn = level })
}

func (r *route) showAnswer(c *imui.Context, found *analysis.Route) {
	severity := imui.Warning
	if r.search.stale(r.topic()) != "" {
		severity = imui.Info
	} else if found.Fair {
		severity = imui.Success
	}
	if c.Notice(severity, found.Verdict(), nil); len(found.Steps) == 0 {
		return
	}
	c.Row(func() {
		if c.ButtonWith("Play", imui.ButtonStyle{Icon: imui.IconPlay}) {
			r.play(found)
		}
		c.Tip("Open the route as a recording\nYou can scrub it, ask why, and save it.")
		if c.ButtonWith("Use as path", imui.ButtonStyle{Icon: imui.IconEdit}) {
			r.Stop(func() { r.use(found) })
		}
		c.Tip("Make it " + found.Intruder + "'s path in the scene\nIn a side view, script lines drive it.")
	})
}

func (r *route) play(found *analysis.Route) {
	level := r.foundOn
	r.stage(model.Origin{Kind: model.Routed}, func(ctx context.Context, o replay.Options) (*replay.Recording, error) {
		return replay.Source{Scene: found.Scene()}.Record(ctx, replay.Change{}, ai.Ticks(found.Seconds), o)
	}, func(run *model.Run) {
		r.played, r.playedOn = run, level
		r.Stage.Play()
	})
}

func (r *route) use(found *analysis.Route) {
	fresh := r.search.stale(r.topic()) == ""
	if !r.Report(r.Stage.Edit("Follow the route", found.Write)) {
		return
	}
	r.Dialogs.Toast(imui.Success, found.Intruder+" follows the route.")
	if fresh {
		r.search.about, r.foundOn = r.topic(), r.level()
	}
}

// over draws the route, with handles for its stops.
func (r *route) over(c *imui.Context, canvas geom.Rect) {
	if !r.showing(routePage) {
		r.picking = ""
		return
	}
	camera := r.View.Camera
	if found := r.search.answer; found != nil {
		chart.DrawRoute(c.Draw(), camera, found)
	}
	start, goal := r.ends()
	c.Scope("Route", func() {
		for i, stop := range r.via {
			r.handle(c, strconv.Itoa(i+1), stop)
		}
		r.handle(c, "goal", goal)
		r.handle(c, "start", start)
		if r.picking == "" {
			return
		}
		p := c.Interact("pick", canvas, 0)
		if p.Hovered {
			c.SetCursor(imui.CursorCrosshair)
		}
		if p.Clicked {
			r.put(r.picking, camera.ToWorld(p.At))
		}
		if p.Clicked || c.Shortcut("Escape") {
			r.picking = ""
		}
	})
	start, goal = r.ends()
	chart.DrawStops(c.Draw(), camera, start, r.via, goal)
}

func (r *route) handle(c *imui.Context, name string, at geom.Vec) {
	camera := r.View.Camera
	p := c.Interact(name, geom.Around(camera.ToScreen(at), 10), 0)
	if p.Hovered || p.Held {
		c.SetCursor(imui.CursorMove)
	}
	switch {
	case p.Pressed:
		r.grabbed = at
	case p.Cancelled:
		r.put(name, r.grabbed)
	case p.Dragging:
		r.put(name, camera.ToWorld(p.At))
	}
}
