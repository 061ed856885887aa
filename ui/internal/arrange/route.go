package arrange

import (
	"context"
	"errors"
	"math"
	"slices"

	"sightline/ai"
	"sightline/ai/behavior"
	"sightline/ai/setting"
	"sightline/internal/figure"
	"sightline/physics2d/geom"
	"sightline/sandbox/replay"
	"sightline/scenes"
	"sightline/ui/internal/model"
)

// Patrol returns the changes that make an object walk a route, in place of any path.
func Patrol(o *scenes.Object, points []geom.Vec, mode behavior.Repeat, wait float64) model.Tunings {
	patrol := &behavior.Patrol{Mode: mode, Wait: wait}
	for _, p := range points {
		patrol.Points = append(patrol.Points, behavior.Stop{At: Tidy(p)})
	}
	values := Set(o.ID+".patrol", setting.Encode(setting.Of[scenes.Object]().Field("patrol"), &patrol, setting.Names{}))
	if len(o.Path) > 0 {
		values = slices.Concat(values, Set(o.ID+".path", setting.Value{}), Set(o.ID+".at", Point(points[0])))
	}
	if o.PackedPath != "" {
		values = append(values, Set(o.ID+".packed_path", setting.Value{})...)
	}
	if o.Speed == 0 {
		values = append(values, Set(o.ID+".speed", Number(1.5))...)
	}
	return append(values, unpinned(o)...)
}

// Reroute makes the changes that give an object a new path or patrol, in the open gesture. The old points go first, so
// that their comments do not end up on the new ones.
func Reroute(stage *model.Stage, o *scenes.Object, route string, values model.Tunings) error {
	err := stage.Edit("", func(doc *scenes.Document) error {
		for _, place := range [][]string{entry(Objects, o.Entry, route), entry(Objects, o.Entry, route, "points")} {
			if valueAt(doc.Value(), place...).Form == setting.IsList {
				return doc.Set(place, setting.Value{})
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	return stage.SetAll(values)
}

func unpinned(o *scenes.Object) model.Tunings {
	if o.Body != scenes.Static {
		return nil
	}
	return Set(o.ID+".body", setting.TextValue("auto"))
}

// Timed returns the path that passes some points at a speed in m/s, starting at once.
func Timed(points []geom.Vec, speed float64) (path []scenes.PathPoint) {
	hundredths := 0.0
	for i, p := range points {
		p = Tidy(p)
		if i > 0 {
			hundredths += max(1, math.Round(100*p.Dist(points[i-1])/speed))
		}
		path = append(path, scenes.PathPoint{Time: hundredths / 100, X: p.X, Y: p.Y})
	}
	return path
}

// Follow returns the changes that put an object on a path, and make the scene last until its end.
func Follow(scene *scenes.Scene, o *scenes.Object, path []scenes.PathPoint) model.Tunings {
	values := append(Set(o.ID+".path", Path(path)), unpinned(o)...)
	if end := path[len(path)-1].Time; end > scene.Duration {
		values = append(values, Set("duration", Number(math.Ceil(end)))...)
	}
	return values
}

// Drive is what a player did with one object in a run.
type Drive struct {
	Object string
	Path   []scenes.PathPoint
	Lines  []scenes.Line // its changes of stance, its coins, and the doors that were worked
}

// Driven returns the object that was driven in a recording: the preferred one if it was, or else the last. It may be "".
func Driven(rec *replay.Recording, preferred string) (id string) {
	for _, e := range rec.Commands() {
		if drive := e.Command.Drive; drive != nil && (id != preferred || id == "") {
			id = drive.Object
		}
	}
	return id
}

// TakeDrive follows an object through a recording. The path is never more than about 5 cm from where the object was.
func TakeDrive(ctx context.Context, rec *replay.Recording, id string) (Drive, error) {
	const tolerance = 0.04 // metres, leaving room for rounding
	player, d := rec.NewPlayer(), Drive{Object: id}
	var track []geom.Vec
	for tick, last := rec.First(), rec.Last(); tick <= last; tick++ {
		if err := errors.Join(ctx.Err(), player.Seek(tick)); err != nil {
			return d, err
		}
		o, ok := player.Frame().Find(id)
		if !ok {
			return d, errors.New("the run has no object called " + id)
		}
		track = append(track, o.At)
	}
	for len(track) > 2 && track[len(track)-1].Dist(track[len(track)-2]) < 1e-4 {
		track = track[:len(track)-1]
	}
	for _, i := range corners([]int{0}, track, 0, len(track)-1, tolerance) {
		d.Path = append(d.Path, scenes.PathPoint{Time: model.Round(ai.Seconds(rec.First() + i)), X: figure.Round(track[i].X, 2), Y: figure.Round(track[i].Y, 2)})
	}
	for _, e := range rec.Commands() {
		if c := e.Command; c.Toggle != "" || c.Stance != nil && c.Stance.Object == id || c.Throw != nil && c.Throw.Object == id {
			d.Lines = append(d.Lines, scenes.Line{At: model.Round(ai.Seconds(e.Tick)), Command: c})
		}
	}
	return d, nil
}

// corners appends the indexes after from, up to and including to, between which
// steady motion stays within tolerance of a track at every tick.
func corners(kept []int, track []geom.Vec, from, to int, tolerance float64) []int {
	worst, stray := 0, tolerance
	for i := from + 1; i < to; i++ {
		if d := track[i].Dist(track[from].Lerp(track[to], float64(i-from)/float64(to-from))); d > stray {
			worst, stray = i, d
		}
	}
	if worst > 0 {
		return corners(corners(kept, track, from, worst, tolerance), track, worst, to, tolerance)
	} else if to > from {
		kept = append(kept, to)
	}
	return kept
}
