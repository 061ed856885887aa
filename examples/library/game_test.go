package main

import (
	"go/build"
	"slices"
	"strings"
	"testing"

	"github.com/jakecoffman/cp/v2"

	"sightline/ai/alert"
	"sightline/ai/event"
	"sightline/physics2d/geom"
)

type session struct {
	*game
	frame float64 // seconds
}

// atEachFrameRate runs a test on a new game at several frame rates.
func atEachFrameRate(t *testing.T, test func(*testing.T, session)) {
	for name, frame := range map[string]float64{"20 fps": 1.0 / 20, "60 fps": 1.0 / 60, "144 fps": 1.0 / 144} {
		t.Run(name, func(t *testing.T) {
			g, err := newGame()
			if err != nil {
				t.Fatal(err)
			}
			test(t, session{g, frame})
		})
	}
}

// until plays until a condition holds, and reports whether it did in time.
func (s session) until(seconds float64, done func() bool) bool {
	for ; seconds > 0 && !done(); seconds -= s.frame {
		s.step(controls{}, s.frame)
	}
	return done()
}

func (s session) put(at geom.Vec) { s.things[s.player.Body].body.SetPosition(cp.Vector(at)) }

func TestTheEscortKeepsItsWedgeRoundThePatrol(t *testing.T) {
	atEachFrameRate(t, func(t *testing.T, s session) {
		captain, frames, inPlace := s.guards[0], 0, 0
		lapped := s.until(40, func() bool {
			frames++
			behind := func(i int) bool {
				return s.guards[i].At.Dist(captain.At.AddScaled(geom.Dir(s.guards[i].Party.Heading+135*float64(3-2*i)), 1.5)) < 0.6
			}
			if behind(1) && behind(2) {
				inPlace++
			}
			return captain.Mind.Round.Index == 3 && captain.Mind.Round.Arrived
		})
		if !lapped || inPlace*10 < frames*8 || captain.Alert.Enabled {
			t.Errorf("lapped: %v; in formation on %d of %d frames; %+v", lapped, inPlace, frames, captain.Alert)
		}
	})
}

func TestTheSentrySeesInTheOpenAndNotThroughAWall(t *testing.T) {
	atEachFrameRate(t, func(t *testing.T, s session) {
		sentry := s.guards[3]
		s.put(geom.V(25, 3.4)) // behind the crate
		sentry.Post.At, sentry.Settings.Pan = geom.V(25, 8), nil
		if s.until(3, func() bool { return sentry.Alert.Enabled }) {
			t.Fatalf("he sees through the crate: %+v", sentry.Alert)
		}
		s.put(geom.V(27.2, 5))
		if !s.until(1.1, func() bool { return sentry.Alert.Tier == alert.Combat }) || sentry.Target != s.player.Entity() {
			t.Fatalf("he does not see the player: %+v", sentry.Alert)
		}
		if !s.until(10, func() bool { return s.died == 1 }) || s.player.Health != 30 {
			t.Errorf("the player is not caught, and has %v health", s.player.Health)
		}
	})
}

func TestACoinDrawsTheSentryAndHisLeashBringsHimBack(t *testing.T) {
	atEachFrameRate(t, func(t *testing.T, s session) {
		sentry := s.guards[3]
		home := sentry.At
		broke := func() bool {
			return sentry.Leash.Returning && slices.ContainsFunc(s.log, func(e event.Event) bool { return e.Object == "sentry" })
		}
		// A trail of coins leads him out through the gap in the north wall, and away to the west.
		for _, coin := range []geom.Vec{{X: 22, Y: 11.5}, {X: 19, Y: 16}, {X: 16, Y: 18}, {X: 13, Y: 18}, {X: 10, Y: 18}} {
			s.step(controls{coin: &coin}, s.frame)
			if !s.until(6, func() bool { return broke() || sentry.At.Dist(coin) < 1.5 }) {
				t.Fatalf("he stays at %v, and the coin is at %v", sentry.At, coin)
			}
		}
		if distance := sentry.At.Dist(home); !broke() || distance > 11.2 {
			t.Fatalf("he is %v m from home, and has not broken off", distance)
		}
		if !s.until(20, func() bool { return !sentry.Leash.Returning }) || sentry.At.Dist(home) > 0.5 {
			t.Errorf("he ends at %v", sentry.At)
		}
	})
}

func TestItNeedsNoSceneAndNoSandbox(t *testing.T) {
	p, err := build.ImportDir(".", 0)
	if err != nil {
		t.Fatal(err)
	}
	for _, path := range p.Imports {
		// The link's client imports nothing of ours, which its own test shows.
		if rest, ours := strings.CutPrefix(path, "sightline/"); ours && rest != "sandbox/link" && !strings.HasPrefix(rest, "ai") && !strings.HasPrefix(rest, "physics2d") {
			t.Errorf("it imports %s", path)
		}
	}
}
