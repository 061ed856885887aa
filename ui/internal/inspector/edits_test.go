package inspector_test

import (
	"testing"

	"sightline/ui/internal/desktest"
	"sightline/ui/internal/inspector"
)

const watch = `sightline: 1
archetypes:
  guard: {shape: {circle: 0.4}, layer: character, team: guards, speed: 1, keys: {who: {type: object}, word: {type: string}}, sensors: {eyes: {type: optical, range: 6}}}
  captain: {extend: guard, sensors: {eyes: {range: 20}}}
objects:
  - {id: gus, archetype: guard, sensors: {eyes: {range: 9}}, patrol: [[0, 0], [4, 0]], leash: {radius: 9, home: [1, 1]}}
  - {id: ada, archetype: guard, at: [0, 3], sensors: {eyes: {range: 8, fov: 30}}}
  - {id: bob, archetype: captain, at: [0, 6]}
  - {id: cam, team: guards, at: [0, 9], pan: {from: -30, to: 30}, sensors: {eyes: optical}}
  - {id: fence, at: [0, -6], shape: {box: [14, 0.4]}, layer: wall}
expect:
  - {object: ada, key: who, equals: gus}
  - {object: ada, key: word, equals: gus}
`

func openWatch(t *testing.T, selected ...string) *desktest.Window {
	w := desktest.Open(t, watch, inspector.Install)
	w.Selection.Set(selected...)
	w.Frames(1)
	return w
}

func TestAPartyChangesItsLeaderAsAWhole(t *testing.T) {
	for _, running := range []bool{false, true} {
		w := openWatch(t, "gus", "ada", "bob")
		if running {
			w.RunFor(5)
		}
		everyoneFollows := func(leader string) {
			t.Helper()
			for _, id := range []string{"gus", "ada", "bob"} {
				w.Expect(id+".party.leader", leader)
			}
		}
		w.Click("Inspector/Team and party", "party/on")
		everyoneFollows("bob")
		for _, leader := range []string{"gus", "ada", "bob", "gus"} {
			w.Click("leader")
			if w.Has("leader/fence") {
				t.Error("a wall is offered as a leader")
			}
			w.Click("leader/" + leader)
			everyoneFollows(leader)
		}
		w.Key("Ctrl+Z")
		everyoneFollows("bob")
		w.Key("Ctrl+Shift+Z")
		if running {
			w.RunFor(130)
			w.Stage.Run().Seek(100) // which builds the scene again from the run's edits
			everyoneFollows("gus")
			w.Key("Ctrl+K", "Ctrl+E")
		}
		everyoneFollows("gus")
	}
}

func TestApplyingToAnArchetypeOffersToReplaceOtherOverrides(t *testing.T) {
	for answer, want := range map[string][2]string{"Keep them": {"8", "20"}, "Replace them": {"9", "9"}} {
		w := openWatch(t, "gus")
		choose(w, "eyes/range/label", "Apply to guard")
		w.WaitText("ada.sensors.eyes.range is 8")
		w.CheckLayout()
		w.Click(answer)
		w.Expect("guard.sensors.eyes.range", "9")
		w.Expect("ada.sensors.eyes.range", want[0])
		w.Expect("bob.sensors.eyes.range", want[1])
		w.Expect("ada.sensors.eyes.fov", "30")
	}
}

func TestATypedPoseTakesAlongWhatADragDoes(t *testing.T) {
	w := openWatch(t, "gus")
	w.Enter("Inspector/at/x", "2.5")
	w.ExpectSource("patrol: [[2.5, 0], [6.5, 0]]", "home: [3.5, 1]")
	w.Key("Ctrl+Z")
	w.ExpectSource(watch)
	w.Selection.Set("cam")
	w.Enter("Inspector/facing", "90")
	w.ExpectSource("pan: {from: 60, to: 120}")
	w.RunFor(0)
	w.Enter("Inspector/facing now", "100")
	w.Expect("cam.pan.from", "70")
}

func TestARefusedNameKeepsTheKeyboardAndEqualsFollows(t *testing.T) {
	w := openWatch(t, "gus")
	w.Key("F2")
	w.Type("ada")
	w.Key("Enter")
	w.WaitText("there is already an object")
	w.Type("augustus")
	w.Key("Enter")
	w.ExpectSource("key: who, equals: augustus}", "key: word, equals: gus}")
}

func TestANewSensorIsScrolledIntoView(t *testing.T) {
	w := openWatch(t, "gus")
	for _, name := range []string{"eyes-2", "eyes-3"} {
		w.Click("Add a sensor", "Add a sensor/optical")
		w.Frames(2)
		if !w.Find("sensors/"+name).Visible || !w.Find(name+"/range").Visible {
			t.Errorf("%s is out of view", name)
		}
	}
}
