package files_test

import (
	"strings"
	"testing"

	"sightline/ai/setting"
)

const (
	cast       = "archetypes:\n  guard: {sensors: {eyes: {type: optical, range: 6}}}   # shared\n"
	castLevel  = "sightline: 1\ninclude: cast.yaml\nobjects: [{id: gus, archetype: guard}]\n"
	guardRange = "guard.sensors.eyes.range"
)

func startWithCast(t *testing.T) *user {
	u := start(t)
	u.Close()
	u.write("cast.yaml", cast)
	u.launch(u.write("level.yaml", castLevel))
	return u
}

func TestASharedFileIsSavedAndFollowed(t *testing.T) {
	u := startWithCast(t)
	u.must(u.Stage.Set(guardRange, setting.NumberValue(9)))
	u.waitTitle("level.yaml •")
	u.Key("Ctrl+S")
	u.WaitText("Saved level.yaml, cast.yaml")
	u.expectFile("cast.yaml", "range: 9}}}   # shared")
	u.expectFile("level.yaml", castLevel)
	u.Frames(60) // the watcher sees the save

	u.write("cast.yaml", strings.Replace(cast, "6", "7", 1))
	u.WaitText("Reloaded cast.yaml")
	u.Expect(gusRange, "7")
	u.write("cast.yaml", strings.Replace(cast, "6", "[7", 1))
	u.WaitText("cast.yaml:2")
	u.write("cast.yaml", strings.Replace(cast, "6", "7", 1))
	u.Wait("the error to go", func() bool { return !u.HasText("last good scene") })

	u.must(u.Stage.Set(guardRange, setting.NumberValue(12)))
	u.write("cast.yaml", strings.Replace(cast, "6", "8", 1))
	u.WaitText("cast.yaml was changed outside")
	u.Click("Keep mine")
	u.Key("Ctrl+S")
	u.expectFile("cast.yaml", "range: 8")
	u.Click("Replace")
	u.expectFile("cast.yaml", "range: 12")
}

func TestAnUnsavedEditOfASharedFileIsRecovered(t *testing.T) {
	u := startWithCast(t)
	u.must(u.Stage.Set(guardRange, setting.NumberValue(9)))
	u.Close()
	u.launch("guard-post")
	u.Click("Recover")
	u.waitTitle("level.yaml •")
	u.Expect(gusRange, "9")
	u.expectFile("cast.yaml", "range: 6")
	u.Key("Ctrl+S")
	u.expectFile("cast.yaml", "range: 9")
}

func TestALevelReloadsUnaskedWhenOnlyItsCastHasUnsavedEdits(t *testing.T) {
	u := startWithCast(t)
	u.must(u.Stage.Set(guardRange, setting.NumberValue(9)))
	u.Frames(60)
	u.write("level.yaml", castLevel+"duration: 7\n")
	u.WaitText("Reloaded level.yaml")
	u.Expect("duration", "7")
	u.Expect(gusRange, "9")
	u.Key("Ctrl+S")
	u.expectFile("cast.yaml", "range: 9")
	u.expectFile("level.yaml", "duration: 7")
}
