package analysis

import (
	"context"
	"fmt"
	"slices"

	"sightline/ai"
	"sightline/internal/figure"
	"sightline/physics2d"
	"sightline/physics2d/geom"
	"sightline/sandbox"
	"sightline/sandbox/analysis/internal/watch"
	"sightline/scenes"
)

// Window is a stretch of time, in seconds.
type Window struct {
	From float64 `json:"from"`
	To   float64 `json:"to"`
}

// Seconds returns its length.
func (w Window) Seconds() float64 { return w.To - w.From }

func (w Window) String() string {
	return fmt.Sprintf("%s to %s s (%s s)", figure.Number(w.From), figure.Number(w.To), figure.Number(w.Seconds()))
}

// seconds returns a tick's time to the millisecond, which tells all ticks apart.
func seconds(tick int) float64 { return figure.Round(ai.Seconds(tick), 3) }

// extend adds a tick to the last of some windows, or starts another with it.
func extend(windows []Window, tick int) []Window {
	if n := len(windows); n > 0 && windows[n-1].To == seconds(tick) {
		windows[n-1].To = seconds(tick + 1)
		return windows
	}
	return append(windows, Window{seconds(tick), seconds(tick + 1)})
}

// Spot is one place's timetable.
type Spot struct {
	At     geom.Vec `json:"at"`
	InWall bool     `json:"in_wall"`
	Span   Window   `json:"span"` // the patrol that was looked at
	Safe   []Window `json:"safe"`
	Share  float64  `json:"share_watched"`
	SeenBy []string `json:"seen_by"` // as AGENT.SENSOR, in the order that they first do
}

// SafeWindows finds when no watcher has a spot in view or earshot, to the tick,
// in the undisturbed patrol that [Coverage.Watched] plays.
func (c Coverage) SafeWindows(ctx context.Context, scene *scenes.Scene, at geom.Vec) (*Spot, error) {
	p, err := c.patrol(ctx, scene)
	if err != nil {
		return nil, err
	}
	if !(at.Len() <= scenes.MaxCoordinate) {
		return nil, fmt.Errorf("the spot %v is beyond any level", at)
	}
	at = p.stand.snap(at)
	w := sandbox.New(p.scene, sandbox.Options{Workers: c.Workers})
	f, query := w.Frame(), c.query(p.like)
	spot := &Spot{At: at, Span: Window{seconds(p.first), seconds(p.first + p.length)}, Safe: []Window{}, SeenBy: []string{}}
	var eye watch.Eye
	var watchers []watch.Watcher
	watched := 0
	for tick := p.first; tick < p.first+p.length; tick++ {
		if err := playTo(ctx, w, tick); err != nil {
			return nil, err
		}
		if tick == p.first && len(f.Physics().AppendOverlaps(nil, geom.Shape{}, geom.Pose{At: at}, physics2d.Filter{WallsOnly: true})) > 0 {
			spot.InWall = true
			return spot, nil
		}
		eye.Look(f, p.like, at)
		watchers = query.AppendWatchers(watchers[:0], f)
		seen := false
		for i := range watchers {
			if watcher := &watchers[i]; eye.Senses(watcher, p.gait) > 0 {
				seen = true
				if !slices.Contains(spot.SeenBy, watcher.Name()) {
					spot.SeenBy = append(spot.SeenBy, watcher.Name())
				}
			}
		}
		if seen {
			watched++
		} else {
			spot.Safe = extend(spot.Safe, tick)
		}
		c.Progress.tell(float64(tick+1-p.first) / float64(p.length))
	}
	spot.Share = figure.Round(float64(watched)/float64(p.length), 6)
	return spot, nil
}
