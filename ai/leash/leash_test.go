package leash

import (
	"testing"

	"sightline/physics2d/geom"
)

func TestOnTheRadiusIsInside(t *testing.T) {
	l, s := State{Home: geom.V(1, 1)}, &Settings{Radius: 5}
	if l.Exceeded(s, geom.V(4, 5)) || !l.Exceeded(s, geom.V(4, 5.001)) {
		t.Error("the boundary is not at 5 m from home")
	}
}

func TestHowAWalkHomeEnds(t *testing.T) {
	for _, c := range []struct {
		tick                 int
		arrived, unreachable bool
		want                 Ending
	}{{219, false, false, ""}, {220, false, false, TimedOut}, {220, true, false, Arrived}, {101, false, true, NoPath}} {
		var l State
		l.Break(100)
		if got, ended := l.Walk(&Settings{Timeout: 2}, c.tick, c.arrived, c.unreachable); got != c.want || ended != (got != "") || l.Returning == ended {
			t.Errorf("%+v ends with %q, and leaves %+v", c, got, l)
		}
	}
}
