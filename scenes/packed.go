package scenes

import (
	"errors"
	"math"

	"sightline/ai/setting"
	"sightline/internal/packedpath"
)

// unpackPath gives an object the path that its packed_path stands for.
func (r *resolver) unpackPath(o *Object, w owner, own setting.Value) {
	const day = 86400
	var path []PathPoint
	err := packedpath.Unpack(o.PackedPath, func(p packedpath.Point, faced bool) error {
		point := PathPoint{Time: float64(p[0]) / packedpath.PerSecond, X: float64(p[1]) / packedpath.PerMetre, Y: float64(p[2]) / packedpath.PerMetre}
		if faced {
			point.Facing = new(float64(p[3]) / packedpath.PerDegree)
		}
		if point.Time < 0 || point.Time > day || len(path) > 0 && point.Time < path[len(path)-1].Time || max(math.Abs(point.X), math.Abs(point.Y)) > MaxCoordinate {
			return errors.New("it has a point that is out of order or out of range")
		}
		path = append(path, point)
		return nil
	})
	if o.Path = path; err != nil {
		r.fail(w, posOf(own, "packed_path"), "packed_path", "packed_path is damaged: %v", err)
	}
}
