package trace

import (
	"math"
	"slices"

	"sightline/ai"
	"sightline/ai/setting"
	"sightline/internal/packedpath"
	"sightline/physics2d/geom"
)

const (
	perTick = packedpath.PerSecond / ai.TickRate
	// plainPoints is the most points that are written as ordinary paths.
	plainPoints = 50_000
	// packedBytes is the room that a recording has for packed paths.
	packedBytes = 24 << 20
)

// quantise returns a time in a path's steps. Logs round their times, so one within a millisecond of a tick is on it.
func quantise(time float64) int64 {
	if tick := ai.Ticks(time); math.Abs(time-ai.Seconds(tick)) <= 1e-3 {
		return int64(tick) * perTick
	}
	return int64(math.Round(time * packedpath.PerSecond))
}

func seconds(steps int64) float64 { return float64(steps) / packedpath.PerSecond }

// route is an object's path, in stretches with a jump between each and the next.
type route struct {
	stretches [][]packedpath.Point
	faced     bool
}

// mend merges an object's rows of one time, and gives every row a facing in degrees if any has one.
func (l *log) mend(a *actor) (faced bool, err error) {
	kept := a.samples[:0]
	for _, s := range a.samples {
		if len(kept) == 0 || kept[len(kept)-1].time != s.time {
			kept = append(kept, s)
		} else if last := &kept[len(kept)-1]; last.at != s.at {
			return false, l.Fail(int(s.line), "%s is somewhere else at the same time on line %d; is the clock too coarse, are two objects called the same, or are two runs in one file?", a.ID, last.line)
		} else if !math.IsNaN(float64(s.facing)) {
			last.facing = s.facing
		}
	}
	a.samples, a.Positions = kept, len(kept)
	first := slices.IndexFunc(kept, func(s sample) bool { return !math.IsNaN(float64(s.facing)) })
	if first < 0 {
		return false, nil
	}
	unit := l.degrees()
	facing := kept[first].facing
	for i := range kept {
		if !math.IsNaN(float64(kept[i].facing)) {
			facing = kept[i].facing
		}
		kept[i].facing = float32(geom.Wrap(float64(float64(facing) * unit)))
	}
	return true, nil
}

// leaps reports whether the move to sample i is a teleport.
func (l *reader) leaps(samples []sample, i int) bool {
	const (
		least   = 1   // m: a shorter move may be a hitch in the clock
		fast    = 12  // m/s, a sprint
		sudden  = 5   // times the speed both before and after
		instant = 100 // m/s
	)
	speed := func(i int) float64 {
		if i < 1 || i >= len(samples) {
			return 0
		}
		return samples[i].at.Dist(samples[i-1].at) / (samples[i].time - samples[i-1].time)
	}
	if l.MaxSpeed > 0 {
		return speed(i) > l.MaxSpeed
	}
	return samples[i].at.Dist(samples[i-1].at) > least && speed(i) > min(instant, max(fast, sudden*max(speed(i-1), speed(i+1))))
}

// route returns an object's path. Over a teleport or a gap it holds still, and then jumps on the tick of the next row.
func (l *log) route(a *actor) (r route, err error) {
	if r.faced, err = l.mend(a); err != nil {
		return r, err
	}
	gap := l.MaxGap
	if gap == 0 {
		gap = max(1, 5*a.interval())
	}
	var stretch []packedpath.Point
	flipping := r.faced && flips(l.onto, a.ID, a.archetype)
	for i, s := range a.samples {
		p := packedpath.Point{quantise(s.time), int64(math.Round(s.at.X * packedpath.PerMetre)), int64(math.Round(s.at.Y * packedpath.PerMetre))}
		if r.faced {
			// Half a turn has one spelling, however it was rounded.
			p[3] = int64(math.Round(float64(s.facing) * packedpath.PerDegree))
			if p[3] == -180*packedpath.PerDegree {
				p[3] = -p[3]
			}
		}
		if i > 0 {
			hold := stretch[len(stretch)-1]
			if waited := s.time-a.samples[i-1].time > gap+1e-6; waited || l.leaps(a.samples, i) {
				if waited {
					a.Gaps++
				} else {
					a.Teleports++
				}
				p[0] = max(int64(ai.Ticks(s.time))*perTick, hold[0])
				hold[0] = p[0]
				r.stretches, stretch = append(r.stretches, append(stretch, hold)), nil
			} else if flipping && changesSides(a.samples[i-1].facing, s.facing) {
				r.stretches, stretch = append(r.stretches, append(stretch, packedpath.Point{max(p[0], hold[0]), p[1], p[2], hold[3]})), nil
			}
			p[0] = max(p[0], hold[0])
		}
		stretch = append(stretch, p)
	}
	r.stretches = append(r.stretches, stretch)
	return r, nil
}

// points returns the path without the points that lie within a tolerance, in steps, of the line between those kept.
func (r route) points(tolerance float64) (path []packedpath.Point) {
	for _, stretch := range r.stretches {
		path = append(path, stretch[0])
		// low and high bound the slopes of a line from the last point kept that passes near all since.
		var low, high [4]float64
		fresh := true
		for i := 1; i < len(stretch); i++ {
			from, p := path[len(path)-1], stretch[i]
			span, fits := float64(p[0]-from[0]), math.Abs(float64(p[3]-from[3])) < 180*packedpath.PerDegree
			for k := 1; k < len(p) && !fresh; k++ {
				slope := float64(p[k]-from[k]) / span
				fits = fits && slope >= low[k] && slope <= high[k]
			}
			if !fits && !fresh {
				path, fresh = append(path, stretch[i-1]), true
				i--
				continue
			}
			if !fits || span == 0 || i == len(stretch)-1 {
				path, fresh = append(path, p), true
				continue
			}
			for k := 1; k < len(p); k++ {
				if fresh {
					low[k], high[k] = math.Inf(-1), math.Inf(1)
				}
				low[k], high[k] = max(low[k], (float64(p[k]-from[k])-tolerance)/span), min(high[k], (float64(p[k]-from[k])+tolerance)/span)
			}
			fresh = false
		}
	}
	return path
}

// paths returns the setting that holds each route. Those too long for a recording are simplified.
func (l *log) paths(routes []route) ([]setting.Entry, error) {
	const coarsest = packedpath.PerMetre / 10
	entries, paths := make([]setting.Entry, len(routes)), make([][]packedpath.Point, len(routes))
	for tolerance := 0.5; tolerance < coarsest; tolerance *= 3 {
		points, size := 0, 0
		for i, r := range routes {
			paths[i] = r.points(tolerance)
			entries[i] = setting.Entry{Key: "packed_path", Value: setting.TextValue(packedpath.Pack(paths[i], r.faced))}
			points, size = points+len(paths[i]), size+len(entries[i].Value.Text)
		}
		if size > packedBytes {
			continue
		}
		if tolerance > 1 {
			l.warn("to fit in a recording, paths are simplified by up to %.2g mm and %.2g°", tolerance*1000/packedpath.PerMetre, tolerance/packedpath.PerDegree)
		}
		for i := 0; i < len(routes) && points <= plainPoints; i++ {
			entries[i] = setting.Entry{Key: "path", Value: plainPath(paths[i], routes[i].faced)}
		}
		return entries, nil
	}
	return nil, l.Fail(0, "the moves take more than the limit of %d MiB, even when simplified; split the trace, or log less often", packedBytes>>20)
}

func plainPath(path []packedpath.Point, faced bool) setting.Value {
	list := setting.ListValue()
	for _, p := range path {
		point := setting.ListValue(setting.NumberValue(seconds(p[0])),
			setting.NumberValue(float64(p[1])/packedpath.PerMetre), setting.NumberValue(float64(p[2])/packedpath.PerMetre))
		if faced {
			point.List = append(point.List, setting.NumberValue(float64(p[3])/packedpath.PerDegree))
		}
		list.List = append(list.List, point)
	}
	return list
}
