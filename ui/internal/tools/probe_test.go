package tools

import (
	"fmt"
	"testing"

	"sightline/ai"
	"sightline/ai/alert"
	"sightline/physics2d/geom"
	"sightline/scenes"
	"sightline/ui/internal/handle"
)

const watched = `sightline: 1
objects:
  - {id: gus, team: guards, alert: {time_to_detect: 2}, sensors: {
      eyes: {type: optical, range: 10, interval: 0, distance_falloff: linear}, ears: {type: auditory}}}
  - {id: sandbags, at: [4, 2], shape: {box: [0.4, 2]}, layer: wall, height: 1.1}
  - {id: thief, at: [-20, 0], shape: {circle: 0.4}, layer: character, team: thieves, tags: [player], speed: 2}
`

func TestTheProbeForetellsARun(t *testing.T) {
	l := open(t, watched)
	l.Key("P")
	l.MoveTo(l.Pixel(4, -1))
	l.says("Probe/Verdict", "Seen by 1 agent")
	l.CheckLayout()
	foretold := l.Value("Probe/gus")
	l.Report(l.Stage.Do(scenes.Command{Teleport: &scenes.Teleport{Object: "thief", To: geom.V(4, -1)}}))
	for gus, _ := l.Stage.Frame().Find("gus"); gus.Alert.Tier < alert.Combat && l.Stage.Run().Tick() < 600; gus, _ = l.Stage.Frame().Find("gus") {
		l.Stage.Run().Step(1)
	}
	if want := fmt.Sprintf("combat in %s s", handle.Figure(ai.Seconds(l.Stage.Run().Tick()))); len(foretold) < len(want) || foretold[:len(want)] != want {
		t.Errorf("the probe says %q, and the run %q", foretold, want)
	}
}

func TestTheProbeSaysWhyNot(t *testing.T) {
	l := open(t, watched)
	l.Key("P")
	l.MoveTo(l.Pixel(5, 2.5))
	l.says("Probe/Verdict", "Seen")
	l.Click("Probe/stance/crouch")
	l.MoveTo(l.Pixel(5, 2.5))
	l.says("Probe/gus", "sandbags")
	l.MoveTo(l.Pixel(11, 0))
	l.says("Probe/gus", "10 m")
	l.Click("Probe/stance/run", "Probe/moving")
	l.MoveTo(l.Pixel(-2, 0))
	l.says("Probe/gus", "hears its footsteps")
}

func TestAPinnedProbeFollowsTuning(t *testing.T) {
	l := open(t, watched)
	l.Key("P")
	l.click(11, 0)
	l.Key("V")
	l.says("Probe/Verdict", "Unseen")
	l.click(0, 0)
	l.pull("sensors.eyes.range", 20, 0)
	l.says("Probe/Verdict", "Seen")
	l.Key("P", "Escape", "V")
	if l.Has("Probe/Verdict") {
		t.Error("Escape does not let the probe go")
	}
}
