package main

import (
	"testing"
	"time"

	"sightline/ai/alert"
	"sightline/ai/setting"
	"sightline/physics2d/geom"
	"sightline/sandbox/link"
	"sightline/sandbox/link/listener"
	"sightline/sandbox/replay"
	"sightline/sandbox/trace"
	"sightline/scenes"
)

func TestLinkedItAgreesWithSightlineAndIsTuned(t *testing.T) {
	_, cast, err := scenes.Load("guards.yaml")
	if err != nil {
		t.Fatal(err)
	}
	for name, onto := range map[string]*scenes.Scene{"onto its cast": cast, "with no scene": nil} {
		t.Run(name, func(t *testing.T) { playLinked(t, onto) })
	}
}

func playLinked(t *testing.T, onto *scenes.Scene) {
	l, err := listener.Listen(listener.Options{Stream: trace.Stream{
		Tolerance: trace.DefaultTolerance(),
		Onto:      func(link.Greeting) *scenes.Scene { return onto },
		Start:     func(s *scenes.Scene) (*replay.Session, error) { return replay.StartLinked(s, "", replay.Options{}) },
		Problem:   func(text string) { t.Fatal(text) },
	}})
	if err != nil {
		t.Fatal(err)
	}
	defer l.Close()
	g, err := newGame()
	if err == nil {
		err = g.linkUp(l.Address())
	}
	if err != nil {
		t.Fatal(err)
	}
	defer func() { go g.link.client.Close() }()
	s, sentry := session{g, 1.0 / 60}, g.guards[3]
	// The game waits for Sightline, so that the test goes the same way at any speed.
	await := func(what string, done func() bool) {
		t.Helper()
		for deadline := time.Now().Add(time.Minute); !done(); l.Pump(time.Millisecond) {
			if g.link.beginFrame(); time.Now().After(deadline) {
				t.Fatal("waited in vain for", what)
			}
			time.Sleep(100 * time.Microsecond)
		}
	}
	catchUp := func() {
		await("Sightline to catch up", func() bool { return l.Run() != nil && l.Run().Session().Frame().Tick() == g.squad.Tick })
	}
	await("the tuning", func() bool { return len(g.link.settings.Map) == 5 })
	s.put(geom.V(27.5, 2.5)) // 9.2 m from the sentry
	if s.until(10, func() bool { return sentry.Alert.Enabled }) {
		t.Fatal("he sees beyond his range")
	}
	catchUp()
	run := l.Run()
	if err := run.Session().Apply(scenes.Command{Set: setting.Map[setting.Value]{{Name: "guard.sensors.eyes.range", Value: setting.NumberValue(10)}}}); err != nil {
		t.Fatal(err)
	}
	before := sentry.Settings.Rig
	await("the change", func() bool { return sentry.Settings.Rig != before })
	if !s.until(15, func() bool { return sentry.Alert.Tier == alert.Combat }) || !s.until(20, func() bool { return g.died == 1 }) {
		t.Fatal("the longer range does not catch the player")
	}
	s.step(controls{coin: &geom.Vec{X: 10, Y: 6}, bugKey: true}, s.frame)
	s.until(10, func() bool { return false })
	catchUp()
	recording := run.Session().Recording()
	if d, err := replay.Verify(t.Context(), recording, replay.Options{}); d != nil || err != nil || len(recording.Bookmarks()) != 1 {
		t.Errorf("%v, %v, and the bookmarks %v", d, err, recording.Bookmarks())
	}
	if _, stray := recording.Scene().Index("crate"); len(run.Disagreements) > 0 || run.Series() != 8 || stray {
		t.Errorf("of %d series, these disagree: %v", run.Series(), run.Disagreements)
	}
}
