package sensor_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"sightline/ai"
	"sightline/ai/blackboard"
	"sightline/ai/gizmo"
	"sightline/ai/sensor"
	"sightline/ai/setting"
	"sightline/physics2d"
	"sightline/physics2d/geom"
)

// pulses plays some ticks and returns those on which a sensor pulsed. It checks NextDue on the way.
func (s *stage) pulses(ticks int) (pulsed []int) {
	due := -1
	for range ticks {
		tick, next := s.Tick, s.gus.NextDue(&s.World)
		did := len(s.step().Pulsed) > 0
		if did {
			pulsed = append(pulsed, tick)
		}
		if due >= 0 && did != (due == tick) {
			s.Errorf("tick %d: pulsed is %v, but it was due at %d", tick, did, due)
		}
		due = next
	}
	return pulsed
}

func TestTiming(t *testing.T) {
	for settings, want := range map[string]string{
		"'interval': null, 'phase': 0":    "[0 30 60]",
		"'interval': 0.4, 'phase': 0.5":   "[30 54]",
		"'interval': 0, 'phase': 1":       "[60 61]",
		"'interval': 0.001, 'phase': 1":   "[60 61]",
		"'interval': 'manual'":            "[]",
		"'interval': 0, 'enabled': false": "[]",
	} {
		is(t, settings, fmt.Sprint(newStage(t).equip("'type': 'sphere', "+settings).pulses(62)), want)
	}
	s := newStage(t).equip("'type': 'sphere', 'interval': 'manual'")
	s.gus.State.Sensors[0].Asked = true
	is(t, "a manual sensor's pulses", fmt.Sprint(s.pulses(9)), "[0]")
}

func TestAgentsAreStaggeredEvenly(t *testing.T) {
	s := newStage(t).equip("'type': 'sphere', 'interval': 0.5")
	var load [30]int
	for i := range 3000 {
		first, _ := s.gus.Rig.Sensors[0].Schedule(fmt.Sprint("guard-", i))
		load[first]++
	}
	if slices.Min(load[:]) < 65 || slices.Max(load[:]) > 135 {
		t.Errorf("agents a tick: %v", load)
	}
	first, _ := s.gus.Rig.Sensors[0].Schedule("gus")
	is(t, "pulses", fmt.Sprint(s.pulses(60)), fmt.Sprint([]int{first, first + 30}))
}

func TestATargetBetweenPulsesIsMissed(t *testing.T) {
	s := newStage(t).equip(eyes + "'interval': 0.5, 'phase': 0")
	thief := s.thief("thief", 0.4, v(-5, 0))
	for tick := range 61 {
		exposed := tick >= 6 && tick <= 24
		if s.move(thief, v(-5, 0), 0); exposed {
			s.move(thief, v(5, 0), 0)
		}
		s.expect("", "")
		is(t, "a preview", s.why(thief).Detected, exposed)
		is(t, "the last pulse", s.gus.State.Sensors[0].Tick, tick/30*30)
	}
}

func TestEvents(t *testing.T) {
	s := newStage(t).equip("'type': 'ray', 'obstructed_by': ['wall']")
	thief, door := s.thief("thief", 0.4, v(4, 0)), s.box("door", wall, 2, 2.2, 5, 7)
	events := func() (words []string) {
		for _, c := range s.step().Changes {
			words = append(words, fmt.Sprint(c.Event, " ", s.Objects[c.Signal.Entity.Body()].ID))
		}
		return words
	}
	is(t, "at first", fmt.Sprint(events(), events()), "[detected thief] []")
	s.move(door, v(2, 0), 0)
	is(t, "as the door shuts", fmt.Sprint(events(), events()), "[lost thief obstructed door] []")
	s.Physics.Remove(door)
	is(t, "as it opens", fmt.Sprint(events()), "[detected thief clear door]")
	s.Objects[thief].Entity = ai.NewEntity(thief, 1)
	is(t, "on a respawn", fmt.Sprint(events()), "[lost thief detected thief]")
}

func TestATemporalKeyDoesNotTrackThroughWalls(t *testing.T) {
	s := newStage(t)
	s.wear(value(t, "{'s': {'type': 'optical', 'outputs': {'position': 'seen'}}}"), value(t, "{'seen': {'type': 'vector', 'temporal': true, 'duration': 5, 'validity': 'has'}}"))
	thief := s.thief("thief", 0.4, v(4, 0))
	s.box("wall", wall, 5, 6, -9, 9)
	s.Tick = 60
	s.expect("thief", "")
	for s.move(thief, v(7, 1), 0); s.Tick < 360; {
		s.expect("", "")
		is(t, "the memory", fmt.Sprint(s.key("seen").Value.Vector(), s.key("has").Value.Bool()), "(4, 0) true")
	}
	s.step()
	s.step()
	is(t, "validity", s.key("has").Value.Bool(), false)
	is(t, "the writer", s.key("seen").Writer, blackboard.Nobody)
}

func TestBoolean(t *testing.T) {
	for op, want := range map[string]string{"and": "both", "or": "behind both ahead"} {
		s := newStage(t)
		s.wear(value(t, "{'s': {'type': 'boolean', 'op': '"+op+"', 'of': ['eyes', 'near']}, 'eyes': {'type': 'optical', 'distance_falloff': 'linear', 'samples': 1}, 'near': {'type': 'sphere'}}"), setting.Value{})
		s.thief("behind", 0.1, v(-1, 0))
		both, ahead := s.thief("both", 0.1, v(2, 0)), s.thief("ahead", 0.1, v(6, 1))
		r := s.expect(want, "")
		signal, _ := r.Of(ai.NewEntity(both, 0))
		s.near("strength", signal.Strength, map[string]float64{"and": 0.8, "or": 1}[op])
		is(t, "the failed gate", stoppedBy(s.why(ahead)).Name, map[string]string{"and": "near"}[op])
	}
}

func TestWaypoint(t *testing.T) {
	s := newStage(t).equip("'type': 'waypoint'")
	s.step()
	is(t, "found", s.key("s.found").Value.Bool(), false)
	s.Waypoint = func(physics2d.BodyID) (sensor.Waypoint, bool) {
		return sensor.Waypoint{Index: 2, Position: v(3, 4), Arrived: true}, true
	}
	s.step()
	is(t, "the outputs", fmt.Sprint(s.key("s.index").Value.Number(), s.key("s.distance").Value.Number(), s.key("s.position").Value.Vector(), s.key("s.arrived").Value.Bool()), "2 5 (3, 4) true")
}

func TestWiringErrors(t *testing.T) {
	for _, c := range [][3]string{
		{"'type': 'ray', 'outputs': {'position': 'k'}", "'k': {'type': 'bool'}", `is of type vector, but the key "k" is of type bool`},
		{"'type': 'ray', 'outputs': {'position': 'k', 'found': 'k'}", "", "is of type"},
		{"'type': 'ray', 'outputs': {'postion': 'k'}", "", `did you mean "position"`},
		{"'type': 'ray', 'outputs': {'found': 'has'}", "'k': {'type': 'int', 'temporal': true, 'validity': 'has'}", "no sensor may write"},
		{"'type': 'ray'", "'k': {'type': 'int', 'validity': 'has'}", "needs temporal: true"},
		{"'type': 'ray'", "'k': {'type': 'int', 'temporal': true, 'validity': 'k'}", "must be a plain bool"},
		{"'type': 'boolean', 'of': ['s']", "", "cycle: s -> s"},
		{"'type': 'boolean', 'of': ['eyes']", "", `no sensor "eyes"`},
		{"'type': 'boolean', 'of': []", "", "at least one"},
		{"'type': 'ray', 'lenght': 1", "", `did you mean "length"`},
		{"'type': 'ray', 'up': [0, 0]", "", "up must be a direction"},
		{"'type': 'ray', 'shape': {'polyline': [[0, 0], [1, 1]]}", "", "not a polyline"},
		{"'type': 'auditory', 'muffled_by': {'wal': 1}", "", `did you mean "wall"`},
	} {
		if _, problems := rigOf(t, value(t, "{'s': {"+c[0]+"}}"), value(t, "{"+c[1]+"}")); !strings.Contains(problems.Error(), c[2]) {
			t.Errorf("%s gives %q, want %q", c[0], problems.Error(), c[2])
		}
	}
	if _, err := sensor.Optical.Configure("eyes", sensor.OpticalSettings{}, layers); err == nil || !strings.Contains(err.Error(), "samples") {
		t.Errorf("no samples gives %v", err)
	}
}

func TestAnEditLeavesNothingStale(t *testing.T) {
	for _, edit := range []string{"{'s': {'type': 'sphere', 'enabled': false, 'outputs': {'found': 'k'}}}", "{'s': {'type': 'sphere'}}", "{}"} {
		s := newStage(t)
		keys := value(t, "{'k': {'type': 'bool'}}")
		s.wear(value(t, "{'s': {'type': 'sphere', 'outputs': {'found': 'k'}}}"), keys)
		s.thief("thief", 0.4, v(1, 0))
		s.step()
		is(t, "the key before", s.key("k").Value.Bool(), true)
		old := s.gus
		s.wear(value(t, edit), keys)
		*s.gus.State = s.gus.Rig.Adopt(old.Rig, old.State)
		s.step()
		is(t, "the key after "+edit, s.key("k").Value.Bool(), false)
	}
}

func TestAFaultySensorFailsAlone(t *testing.T) {
	count := sensor.NewWriter[int]("count", "")
	for message, fault := range map[string]func(*sensor.Pulse){
		"it panicked: boom":    func(*sensor.Pulse) { panic("boom") },
		"does not declare":     func(p *sensor.Pulse) { sensor.NewWriter[bool]("count", "").Write(p, true) },
		"not finite":           func(p *sensor.Pulse) { p.Detect(sensor.Signal{Strength: 1, Distance: math.NaN()}) },
		"not among its inputs": func(p *sensor.Pulse) { p.Input("s") },
	} {
		s := newStage(t).equip("'type': 'sphere'")
		thief := s.thief("thief", 0.4, v(1, 0))
		faulty, err := sensor.Definition[struct{}, int]{Name: "faulty", Outputs: []sensor.Output{count.Output}, Update: func(p *sensor.Pulse, _ *struct{}, n *int) {
			*n++
			p.Detect(p.SignalOf(thief))
			if count.Write(p, *n); *n == 3 {
				fault(p)
			}
		}}.Configure("bad", struct{}{}, layers)
		if err != nil {
			t.Fatal(err)
		}
		faulty.Interval = 0
		rig, _ := sensor.NewRig([]*sensor.Config{faulty, s.gus.Rig.Sensors[0]}, nil)
		s.gus.Rig, s.gus.State = rig, new(rig.NewState())
		s.step()
		s.why(thief)
		s.step()
		is(t, "the count", s.key("bad.count").Value.Number(), 2)
		changes := s.step().Changes
		is(t, "events", fmt.Sprint(len(changes), changes[0].Event, changes[1].Event), "2 sensor_failed lost")
		is(t, "the fault is "+message, strings.Contains(s.gus.State.Sensors[0].Fault, message), true)
		is(t, "its key", s.key("bad.count").Writer, blackboard.Nobody)
		is(t, "who pulses", fmt.Sprint(s.step().Pulsed), "[1]")
		is(t, "the gate", stoppedBy(s.why(thief)).Name, "working")
		is(t, "the fault after an edit", rig.Adopt(rig, s.gus.State).Sensors[0].Fault, "")
	}
}

func TestASteadyPulseAllocatesNothing(t *testing.T) {
	s := newStage(t)
	s.wear(value(t, `{'eyes': {'type': 'optical', 'outputs': {'position': 'seen'}, 'ignore': ['pane'], 'lose_range': 12}, 'ray': {'type': 'ray', 'shape': {'box': [1, 1]}, 'min_slope': 5},
		'first': {'type': 'ray', 'obstructed_by': 'all'}, 'arc': {'type': 'arc'}, 'near': {'type': 'sphere'}, 'route': {'type': 'waypoint'},
		'ears': {'type': 'auditory', 'muffled_by': {'wall': 0.5}}, 'both': {'type': 'boolean', 'of': ['eyes', 'near']}}`), value(t, "{'seen': {'type': 'vector', 'temporal': true}}"))
	s.thief("a", 0.4, v(2, 0))
	s.thing("b", character, geom.NewBox(1, 1), v(5, 0))
	s.box("wall", wall, 3, 3.2, 0.1, 3)
	noises := []sensor.Noise{{Position: v(4, 1), Radius: 9}}
	if n := testing.AllocsPerRun(200, func() { s.step(noises...) }); n > 0 {
		t.Errorf("%v allocations a tick", n)
	}
}

func TestACastIsDrawnSolidUpToItsObstruction(t *testing.T) {
	s := newStage(t).equip("'type': 'ray', 'obstructed_by': ['wall']")
	s.box("wall", wall, 2, 3, -1, 1)
	g := gizmo.List{Show: gizmo.Casts}
	s.Draw(&g, &s.World, s.gus, 0)
	solid, faint := g.Gizmos[0], g.Gizmos[1]
	is(t, "the sweeps", fmt.Sprint(solid.Tone, solid.To, faint.Tone, faint.From, faint.To), fmt.Sprint(gizmo.Plain, v(2, 0), gizmo.Faint, v(2, 0), v(5, 0)))
}
