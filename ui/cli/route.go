package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"sightline/ai"
	"sightline/internal/figure"
	"sightline/sandbox"
	"sightline/sandbox/analysis"
	"sightline/sandbox/replay"
	"sightline/scenes"
	"sightline/ui/internal/chart"
)

type routeCommand struct {
	input    `embed:""`
	From     string       `placeholder:"X,Y" help:"The start, or an object's id. The default is where the intruder starts."`
	To       string       `placeholder:"X,Y" help:"The goal, or an object's id. The default is the object tagged goal, or else the end of the intruder's path."`
	Via      []string     `sep:"none" placeholder:"X,Y" help:"A stop on the way, such as a switch that opens a door. Repeat it for more, in order."`
	Below    tierFlag     `placeholder:"TIER" help:"The tier that nobody may reach. The default is suspicious."`
	Stances  []stanceFlag `placeholder:"STANCE" help:"The stances that it may take. The default is walk,crouch,run."`
	Intruder string       `placeholder:"ID" help:"Who makes the trip. The default is the object tagged player."`
	Cell     positive     `placeholder:"M" help:"The search's grid in metres. The default is 0.5, or more in a very large level."`
	Within   positive     `placeholder:"S" help:"The most seconds that a route may take. The default is 60 for each leg."`
	Output   []string     `short:"o" sep:"none" placeholder:"OUT" help:"Write the route as a .png picture, a .slr recording, or a .yaml copy of the scene. Repeat it for more."`
	Apply    bool         `help:"If the route is fair, make it the intruder's path in the scene's file."`
	JSON     bool         `help:"Print JSON."`
}

func (c *routeCommand) Run(e *env) error {
	if err := checkOutputs(c.Output, ".png", ".slr", ".yaml", ".yml"); err != nil {
		return err
	}
	if replay.IsRecording(c.File) && slices.ContainsFunc(c.Output, func(path string) bool { return isSameFile(path, c.File) }) {
		return fmt.Errorf("-o would replace the recording %s; give the route a name of its own", c.File)
	}
	if c.Apply || slices.ContainsFunc(c.Output, func(path string) bool { return extension(path) != ".png" && extension(path) != ".slr" }) {
		if err := c.checkEditable(c.Apply); err != nil {
			return err
		}
	}
	scene, err := c.level(e)
	if err != nil {
		return err
	}
	trip, err := c.trip(scene)
	if err != nil {
		return err
	}
	trip.Progress = e.share("searching")
	route, err := trip.Route(e.ctx, scene)
	if err != nil {
		return err
	}
	if c.JSON {
		err = e.printJSON(route)
	} else {
		printRoute(e, route)
	}
	if c.Apply && route.Fair {
		err = errors.Join(err, c.saveEdited(e, c.File, true, route.Write))
	}
	for _, path := range c.Output {
		err = errors.Join(err, c.write(e, path, route, scene))
	}
	if err == nil && !route.Fair {
		return errFailed
	}
	return err
}

func (c *routeCommand) trip(scene *scenes.Scene) (trip analysis.Trip, err error) {
	trip = analysis.Trip{Intruder: c.Intruder, Below: c.Below.Tier, Cell: float64(c.Cell), Within: float64(c.Within), Workers: int(c.Workers)}
	for _, stance := range c.Stances {
		trip.Stances = append(trip.Stances, stance.Stance)
	}
	for _, text := range c.Via {
		stop, err := place(scene, "--via", cmp.Or(text, `""`))
		if err != nil {
			return trip, err
		}
		trip.Via = append(trip.Via, *stop)
	}
	if trip.Start, err = place(scene, "--from", c.From); err == nil {
		trip.Goal, err = place(scene, "--to", c.To)
	}
	return trip, err
}

func printRoute(e *env, route *analysis.Route) {
	e.printf("%s\n", route.Verdict())
	for i, step := range route.Steps {
		doing := "arrive"
		if i+1 < len(route.Steps) {
			next := route.Steps[i+1]
			doing = cmp.Or(step.Move, step.Stance) + " to " + figure.Place(next.At)
			if next.At == step.At {
				doing = "wait " + figure.Number(next.Time-step.Time) + " s (" + step.Stance + ")"
			}
		}
		e.printf("%7.2f s  %-16s  %s\n", step.Time, figure.Place(step.At), doing)
	}
}

func (c *routeCommand) write(e *env, path string, route *analysis.Route, scene *scenes.Scene) error {
	var err error
	switch played := (replay.Source{Scene: cmp.Or(route.Scene(), scene)}); {
	case extension(path) == ".png":
		// The picture shows the moment that the intruder is caught, or else the start.
		var frame sandbox.Frame
		tick := ai.Ticks(cmp.Or(route.Choke, &analysis.Choke{}).Time)
		err = played.Play(e.ctx, replay.Change{}, tick, c.options(), func(f sandbox.Frame, _ []sandbox.Event) bool {
			frame = f
			return true
		})
		if err == nil {
			err = e.writePicture(path, chart.RoutePicture(route, frame))
		}
	case len(route.Steps) == 0:
		e.notef("there is no route to write to %s", path)
		return nil
	case extension(path) == ".slr":
		var recording *replay.Recording
		if recording, err = played.Record(e.ctx, replay.Change{}, ai.Ticks(route.Seconds), c.options()); err == nil {
			err = e.writeRecording(path, c.File, func() error { return recording.Save(path) })
		}
	default:
		return c.saveEdited(e, path, false, route.Write)
	}
	if err == nil {
		e.notef("wrote %s", path)
	}
	return err
}
