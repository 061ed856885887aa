package analysis

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"sightline/ai/alert"
	"sightline/ai/stealth"
	"sightline/internal/figure"
	"sightline/physics2d/geom"
	"sightline/scenes"
)

// Trip asks whether a level is fair: whether the intruder can get from a start
// to a goal while every agent stays below a tier. The zero value is the usual.
type Trip struct {
	Intruder string // see [Intruder]
	// Start is where the intruder starts if nil. Goal is the object tagged goal
	// if nil, or else the end of the intruder's path.
	Start, Goal *geom.Vec
	// Via are stops on the way, in order, such as a switch that opens a door.
	// What a stop sets off is part of the level for the rest of the trip.
	Via []geom.Vec
	// Below is the tier that nobody may reach. Unaware stands for suspicious.
	Below alert.Tier
	// Stances are those that it may take; none is all.
	Stances []stealth.Stance
	Cell    float64 // metres; 0 is 0.5, or more in a very large level
	Within  float64 // seconds; 0 is 60 for each leg, or more for a long way

	Workers  int
	Progress Progress
}

// Ends returns the trip's start and goal in a scene, with the defaults worked out.
func (t Trip) Ends(scene *scenes.Scene) (start, goal geom.Vec, err error) {
	intruder, err := t.intruder(scene)
	if err != nil {
		return start, goal, err
	}
	start = intruder.At
	path, marked := intruder.Path, tagged(scene, "goal")
	if len(path) > 0 {
		start, goal = geom.V(path[0].X, path[0].Y), geom.V(path[len(path)-1].X, path[len(path)-1].Y)
	}
	if marked != nil {
		goal = marked.At
	}
	start, goal = *cmp.Or(t.Start, &start), *cmp.Or(t.Goal, &goal)
	switch {
	case t.Goal == nil && marked == nil && len(path) == 0:
		err = fmt.Errorf("choose a goal: no object is tagged goal, and %s has no path to end at one", intruder.ID)
	case !(start.Len()+goal.Len() <= scenes.MaxCoordinate):
		err = errors.New("the start or the goal is beyond any level")
	case start == goal && len(t.Via) == 0:
		err = fmt.Errorf("choose a goal: the start and the goal are both %s", figure.Place(goal))
	}
	return start, goal, err
}

func (t Trip) intruder(scene *scenes.Scene) (*scenes.Object, error) {
	intruder, err := Intruder(scene, t.Intruder)
	if err == nil && intruder == nil {
		err = errors.New("the scene has no intruder: give an object a shape, a team and the tag player")
	}
	return intruder, err
}

// stances returns those that may be taken, with the intruder's own first.
func (t Trip) stances(intruder *scenes.Object) []stealth.Stance {
	var stances []stealth.Stance
	for _, s := range [...]stealth.Stance{intruder.Stance, stealth.Walk, stealth.Crouch, stealth.Run} {
		if (len(t.Stances) == 0 || slices.Contains(t.Stances, s)) && !slices.Contains(stances, s) {
			stances = append(stances, s)
		}
	}
	return stances
}

// Route searches for the least exposed route, and plays it to see what really
// happens. If the search and the run disagree, it learns from the run and
// searches again more warily. It tries running only when nothing else will do.
func (t Trip) Route(ctx context.Context, scene *scenes.Scene) (*Route, error) {
	if intruder, err := t.intruder(scene); err == nil && falls(scene, intruder) {
		return t.sideRoute(ctx, scene, intruder)
	}
	j, err := t.plan(scene)
	if err != nil {
		return nil, err
	}
	route := &j.blank
	for i, floor := range j.floors {
		legs := float64(len(j.floors))
		if route, err = j.extend(ctx, route, floor, t.Progress.part(float64(i)/legs, float64(i+1)/legs)); err != nil {
			return nil, err
		}
		if len(route.Steps) == 0 {
			break
		}
	}
	return j.finish(route), nil
}

// finish adds to the last leg's route what its verdict needs to know of the whole search.
func (j *journey) finish(route *Route) *Route {
	route.Searches, route.hurried, route.gaveUp = j.searches, j.Within > 0, j.gaveUp
	route.unlocked = !j.search.Intruder.OpensDoors && slices.ContainsFunc(j.scene.Objects, func(o *scenes.Object) bool {
		return o.Door != nil && !o.Door.Open && !o.Door.Locked
	})
	j.Progress.tell(1)
	return route
}

// switches returns the objects whose detections open doors.
func switches(scene *scenes.Scene) []string {
	var ids []string
	for _, rule := range scene.On {
		opens := slices.ContainsFunc(rule.Do, func(c scenes.Command) bool { return c.Open+c.Toggle != "" })
		if opens && rule.Event == scenes.Detected && rule.Object != "" && !slices.Contains(ids, rule.Object) {
			ids = append(ids, rule.Object)
		}
	}
	return ids
}
