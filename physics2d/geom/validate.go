package geom

import (
	"errors"
	"fmt"
	"math"
	"slices"
)

// Validate says what is wrong with the shape, if anything. A polygon may repeat a point or touch itself, but not cross
// itself. A polyline may do all three, and a capsule may have length 0.
func (s Shape) Validate() error {
	switch s.Kind {
	case None:
		return nil
	case Circle:
		return positive("a circle's radius", s.Radius)
	case Box:
		if err := positive("a box's width", s.Size.X); err != nil {
			return err
		}
		return positive("a box's height", s.Size.Y)
	case Capsule:
		if !(s.Length >= 0 && s.Length <= math.MaxFloat64) {
			return fmt.Errorf("a capsule's length must be a finite number, 0 or more, not %v", s.Length)
		}
		return positive("a capsule's radius", s.Radius)
	case Polygon:
		if err := s.validatePoints(3); err != nil {
			return err
		}
		if first, second, found := crossing(s.Points); found {
			return fmt.Errorf("the polygon crosses itself: the edge from %v crosses the edge from %v", first, second)
		}
		if !(math.Abs(SignedArea(s.Points)) > 1e-12) {
			return errors.New("the polygon has no area")
		}
		return nil
	case Polyline:
		if err := s.validatePoints(2); err != nil {
			return err
		}
		if !slices.ContainsFunc(s.Points, func(p Vec) bool { return p != s.Points[0] }) {
			return errors.New("the polyline has no length")
		}
		return nil
	}
	return fmt.Errorf("unknown kind of shape %d", s.Kind)
}

func (s Shape) validatePoints(least int) error {
	if len(s.Points) < least {
		return fmt.Errorf("a %v needs at least %d points, not %d", s.Kind, least, len(s.Points))
	}
	for i, p := range s.Points {
		if !p.IsFinite() {
			return fmt.Errorf("point %d of the %v must be finite, not %v", i+1, s.Kind, p)
		}
	}
	return nil
}

func positive(what string, x float64) error {
	if !(x > 0 && x <= math.MaxFloat64) {
		return fmt.Errorf("%s must be a finite number above 0, not %v", what, x)
	}
	return nil
}
