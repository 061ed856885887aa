package debugger

import (
	"testing"

	"sightline/ai"
	"sightline/ui/internal/debugger/track"
	"sightline/ui/internal/desktest"
)

func TestThreatIsExplainedAndPlotted(t *testing.T) {
	w := desktest.Open(t, "../../../scenes/shipped/camp.yaml", Install)
	w.RunFor(ai.Ticks(11))
	w.Selection.Set("ogre")
	w.Key("F7")
	w.WaitText("Why this target?")
	shot(w, "why-target")
	f := w.Stage.Frame()
	ogre, _ := f.Find("ogre")
	values := map[string]float64{}
	for _, name := range track.FightChannels(f.Scene(), ogre.Spec) {
		values[track.Label(name)] = track.Channel{Agent: "ogre", Name: name}.Read(f)
	}
	if values["health mage"] != 60 || values["health ogre"] != ogre.Health || values["threat mage"] < 30 || values["threat tank"] < values["threat mage"] {
		t.Errorf("the plots read %v", values)
	}
}
