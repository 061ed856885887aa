package sandbox_test

import (
	"fmt"
	"math"
	"testing"

	"sightline/ai/alert"
	"sightline/ai/sensor"
	"sightline/scenes"
)

const thiefAhead = "  - {id: thief, archetype: thief, at: [4, 0]}\n"

func TestTiersRiseOnTimeAndFallOneAtATime(t *testing.T) {
	p := stage(t, thiefAhead+`  - {id: gus, archetype: watcher, alert: {time_to_detect: 2, hold: {suspicious: 3, alert: 5, combat: 8}}}`)
	p.until(4).do("remove: thief").until(21)
	want := []float64{0.5, 1.2, 2, 4 + 8, 4 + 13, 4 + 16}
	for i, e := range p.happened(6, "gus", scenes.AlertChanged) {
		p.wantNear("the time of "+e.String(), e.Time, want[i], 0.02)
	}
	if !p.get("gus").Alert.Enabled {
		t.Error("the alert is disabled before the hold at unaware is over")
	}
	if gus := p.until(22).get("gus"); gus.Alert != (alert.State{}) || len(gus.Threat) > 0 {
		t.Errorf("calm again, it keeps %+v and %v", gus.Alert, gus.Threat)
	}
}

func TestOnlyEnemiesRaiseTheAlert(t *testing.T) {
	for team, want := range map[string]alert.Tier{"team: thieves": alert.Combat, "team: guards": alert.Unaware, "": alert.Unaware} {
		p := stage(t, `  - {id: gus, archetype: watcher, sensors: {eyes: {only: anyone}}}
  - {id: other, archetype: body, at: [4, 0], `+team+`}`).until(2)
		p.wantNear("the signal", p.seen("gus", "other"), 1, 0)
		p.wantTier("gus", want)
	}
}

func TestFeeds(t *testing.T) {
	for _, c := range []struct {
		sensor          string
		early, eventual alert.Tier // at 0.4 s and 5 s
		threat          bool
	}{
		{"type: optical", alert.Suspicious, alert.Combat, true},
		{"type: optical, alerts: {weight: 2}", alert.Alert, alert.Combat, true},
		{"type: optical, alerts: {cap: suspicious}", alert.Suspicious, alert.Suspicious, true},
		{"type: optical, alerts: false", alert.Unaware, alert.Unaware, false},
		{"type: sphere, radius: 9", alert.Unaware, alert.Unaware, false},
		{"type: ray, alerts: {instant: alert, cap: alert}", alert.Alert, alert.Alert, true},
	} {
		t.Run(c.sensor, func(t *testing.T) {
			p := stage(t, thiefAhead+`  - {id: gus, team: guards, sensors: {s: {interval: 0, `+c.sensor+`}}}`)
			p.until(0.4).wantTier("gus", c.early)
			p.until(5).wantTier("gus", c.eventual)
			if got := len(p.get("gus").Threat) > 0; got != c.threat {
				t.Errorf("threat: %v", got)
			}
		})
	}
}

func TestSignalOfARemovedEnemyStillRaisesTheAlert(t *testing.T) {
	p := stage(t, thiefAhead+`  - {id: gus, archetype: watcher, sensors: {eyes: {interval: 0.5, phase: 0}}}`)
	p.do("remove: thief").until(0.4).wantTier("gus", alert.Suspicious)
}

func TestAngleWraps(t *testing.T) {
	const tiny = "  - {id: at-%[1]v, archetype: thief, shape: {circle: 0.001}, at: [%[2]v, %[3]v]}\n"
	objects := "  - {id: gus, archetype: watcher, facing: 350, sensors: {eyes: {fov: 60}}}\n"
	for _, bearing := range []float64{10, 25} {
		objects += fmt.Sprintf(tiny, bearing, 5*math.Cos(bearing*math.Pi/180), 5*math.Sin(bearing*math.Pi/180))
	}
	p := stage(t, objects)
	p.wantNear("the target at 10 degrees", p.seen("gus", "at-10"), 1, 0)
	p.wantNear("the target at 25 degrees", p.seen("gus", "at-25"), 0, 0)
}

func TestExposureBetweenPulsesIsMissed(t *testing.T) {
	for interval, want := range map[string]int{"0.5": 0, "0.2": 1} {
		p := stage(t, `  - {id: gus, archetype: watcher, sensors: {eyes: {phase: 0, interval: `+interval+`}}}
  - {id: thief, archetype: thief, at: [-4, 0]}
script: [{at: 0.1, teleport: {object: thief, to: [4, 0]}}, {at: 0.4, teleport: {object: thief, to: [-4, 0]}}]`)
		p.until(1.1).happened(want, "gus", scenes.Detected)
	}
}

func TestRangeBelongsToTheLooker(t *testing.T) {
	p := stage(t, `  - {id: a, archetype: watcher, sensors: {eyes: {range: 5}}}
  - {id: b, archetype: watcher, team: thieves, at: [6, 0], facing: 180, sensors: {eyes: {range: 5}}}`)
	p.do("set: {a.sensors.eyes.range: 7}").until(0.1)
	p.wantNear("a's sight of b", p.seen("a", "b"), 1, 0)
	p.wantNear("b's sight of a", p.seen("b", "a"), 0, 0)
}

func TestNobodyIsSeenThroughAThinWall(t *testing.T) {
	p := stage(t, `  - {id: gus, archetype: watcher}
  - {id: wall, archetype: wall, shape: {polyline: [[3, -20], [3, 20]]}}
  - {id: thief, archetype: thief, at: [5, -2], speed: 30}
  - {id: shover, archetype: body, path: [[0, 9, -2], [1, 3.5, -2]]}`)
	p.do("drive: {object: thief, direction: [-1, 0]}").until(1.5).do("drive: {object: thief, direction: [-1, 0.05]}").until(4)
	p.wantNear("the thief's x", p.get("thief").At.X, 3.4, 0.02)
	p.happened(0, "gus", scenes.Detected)
}

func TestMemoryDoesNotTrackThroughWalls(t *testing.T) {
	p := stage(t, `  - {id: gus, archetype: watcher, sensors: {eyes: {outputs: {position: last_seen}}},
     keys: {last_seen: {type: vector, temporal: true, duration: 5, validity: has_target}}}
  - {id: wall, archetype: wall, at: [6, 0], shape: {box: [0.5, 20]}}
`+thiefAhead).until(1)
	p.do("teleport: {object: thief, to: [8, -3]}").do("drive: {object: thief, direction: [0, 0.5]}")
	p.each = func() {
		p.wantKey("gus", "last_seen", "[4, 0]")
		p.wantKey("gus", "has_target", "true")
	}
	p.until(5.98).each = nil
	p.until(6).wantKey("gus", "has_target", "false")
}

func TestPollingDoesNotChangeHearing(t *testing.T) {
	for _, interval := range []string{"0", "0.1", "0.5"} {
		p := stage(t, `  - {id: gus, archetype: listener, sensors: {ears: {interval: `+interval+`}}}`)
		p.until(0.2).do("noise: {position: [6, 0], radius: 10}").until(1.5)
		p.wantNear("awareness at interval "+interval, p.get("gus").Alert.Awareness, 0.4, 1e-9)
	}
}

func TestNoiseWithNoSourceIsAnUnknownEnemyRememberedByPlace(t *testing.T) {
	p := stage(t, `  - {id: gus, archetype: listener}`).do("noise: {position: [9.9, 0], radius: 10}").until(0.1)
	p.wantTier("gus", alert.Suspicious)
	p.do("noise: {position: [0, 9.9], radius: 10}").do("noise: {position: [0.1, 9.9], radius: 10}").until(0.2)
	if got := p.get("gus").Contacts; len(got) != 2 {
		t.Errorf("it remembers %v, want two places", got)
	}
}

func TestHearingStopsAtAlertAndDoesNotHoldCombat(t *testing.T) {
	p := stage(t, `  - {id: gus, archetype: listener}`)
	p.each = func() { p.do("noise: {position: [1, 0], radius: 10}") }
	p.until(2).wantTier("gus", alert.Alert)
	p.do("damage: {object: gus}").until(9.9).wantTier("gus", alert.Combat)
	p.wantNear("awareness", p.get("gus").Alert.Awareness, 1, 0)
	p.until(10.1).wantTier("gus", alert.Alert)
	p.until(30).wantTier("gus", alert.Alert)
}

func TestListenerThatIsItselfAWallHearsRoundCorners(t *testing.T) {
	loudness := func(layer string) float64 {
		p := stage(t, `  - {id: turret, archetype: listener, layer: `+layer+`}
  - {id: screen, archetype: wall, at: [3, 0], shape: {box: [0.2, 2]}}`)
		return p.do("noise: {position: [6, 0], radius: 20}").until(0.1).happened(1, "turret", scenes.Heard)[0].Amount
	}
	if wall, plain := loudness("wall"), loudness("character"); math.Abs(wall-plain) > 0.01 || plain < 0.6 {
		t.Errorf("on the wall layer it hears %v, and otherwise %v", wall, plain)
	}
}

const criers = `  - {id: a, archetype: listener, shout: {radius: 12, tier: suspicious, every: 0.5}, sensors: {ears: {alerts: {cap: combat}}}}
  - {id: b, archetype: listener, at: [10, 0], shout: {radius: 12, tier: suspicious, every: 0.5}, sensors: {ears: {alerts: {cap: combat}}}}
  - {id: c, archetype: listener, at: [20, 0]}
  - {id: far, archetype: listener, at: [0, 13]}
  - {id: thief, archetype: thief, at: [-30, 0]}
`

func TestShoutsPassOnNewsButKeepNobodyAlert(t *testing.T) {
	p := stage(t, criers+"script: [{at: 1, damage: {object: a, source: thief}}]").until(2)
	p.wantTier("b", alert.Combat)
	p.wantTier("c", alert.Alert) // the cap of its ears
	p.wantTier("far", alert.Unaware)
	if e := p.happened(1, "c", scenes.Told)[0]; e.Source != "b" || e.Target != "thief" || *e.Since != 60 || e.Position.X != -30 {
		t.Errorf("the relayed news is %+v", e)
	}
	p.until(1+16).wantTier("a", alert.Unaware)
	p.wantTier("b", alert.Unaware)
	p.until(40).happened(1, "a", scenes.Shouted)
}

func TestShoutAboutAFaintNoiseIsWorthOnlyThatNoise(t *testing.T) {
	p := stage(t, criers).do("set: {a.sensors.ears.alerts.cap: alert}").do("damage: {object: a}").until(7)
	p.do("noise: {position: [-1, 0], radius: 2}").until(8.2).wantTier("b", alert.Alert)
}

func TestDeadGuardRaisesNoAlarm(t *testing.T) {
	for _, end := range []string{"remove: a", "damage: {object: a, amount: 99, source: thief}"} {
		p := stage(t, `  - {id: a, archetype: listener, health: 10, shout: {radius: 30, tier: suspicious}}
  - {id: wall, archetype: wall, at: [2, 0], shape: {box: [0.2, 20]}}
  - {id: b, archetype: guard, at: [4, 0], facing: 180, party: a, sensors: {ears: {type: auditory}}}
  - {id: thief, archetype: thief, at: [-1, 0]}`).do(end).until(3)
		if b := p.get("b"); b.Alert.Enabled || len(b.Contacts)+len(b.Threat) > 0 {
			t.Errorf("after %s, b knows %+v", end, b.Alert)
		}
	}
}

func TestAlliesFootstepsStayOutOfTheLog(t *testing.T) {
	p := stage(t, `  - {id: gus, archetype: listener}
  - {id: pal, archetype: walker, at: [-3, 1], patrol: [[3, 1]]}`).until(4)
	p.wantKey("gus", "ears.found", "false")
	p.wantTier("gus", alert.Unaware)
	p.happened(0, "gus", scenes.Detected)
	p.happened(0, "gus", scenes.Heard)
}

func TestPreviewFollowsAMoveWhilePaused(t *testing.T) {
	p := stage(t, thiefAhead+`  - {id: gus, team: guards, sensors: {beam: {type: ray, interval: 0}}}`)
	found := func() int {
		return len(p.Frame().Preview(&sensor.Controller{}, p.get("gus"), 0, sensor.Question{}).Signals)
	}
	before := found()
	if p.do("teleport: {object: thief, to: [4, 3]}"); before != 1 || found() != 0 {
		t.Errorf("the ray finds %d before the move and %d after", before, found())
	}
}
