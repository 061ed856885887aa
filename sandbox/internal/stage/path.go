package stage

import (
	"sort"

	"sightline/ai"
	"sightline/physics2d/geom"
	"sightline/scenes"
)

// PathPose returns the pose on a path at a tick. The facing turns from point to
// point the short way; where the path gives none, it is the one passed in.
func PathPose(path []scenes.PathPoint, facing float64, tick int) (pose geom.Pose, faced bool) {
	// Times in a file are rounded, so a point this near a tick is on it.
	const near = 1e-3 / ai.TickRate
	time := ai.Seconds(tick)
	next := sort.Search(len(path), func(i int) bool { return path[i].Time > time+near })
	a, b, t := path[max(next-1, 0)], path[min(next, len(path)-1)], 0.0
	if b.Time > a.Time && time > a.Time+near {
		t = (time - a.Time) / (b.Time - a.Time)
	}
	pose = geom.Pose{At: geom.V(a.X, a.Y), Facing: facing}
	if t > 0 {
		pose.At = pose.At.Lerp(geom.V(b.X, b.Y), t)
	}
	if a.Facing != nil {
		pose.Facing = *a.Facing
	}
	if b.Facing != nil && t > 0 {
		if a.Facing == nil {
			// It turns from wherever it faces now, in the time that is left.
			t = min(1, ai.Seconds(1)/(b.Time-time+ai.Seconds(1)))
		}
		pose.Facing = geom.Wrap(pose.Facing + float64(geom.Wrap(*b.Facing-pose.Facing)*t))
		return pose, true
	}
	return pose, a.Facing != nil && (t == 0 || (a.X == b.X && a.Y == b.Y))
}
