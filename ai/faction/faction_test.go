package faction

import (
	"testing"

	"sightline/ai"
	"sightline/ai/setting"
)

func regards(own, other string, attitude Attitude) setting.Named[setting.Map[Attitude]] {
	return setting.Named[setting.Map[Attitude]]{Name: own, Value: setting.Map[Attitude]{{Name: other, Value: attitude}}}
}

func TestAnAttitudeHoldsBothWaysUnlessTheReverseIsGiven(t *testing.T) {
	table := NewTable(Attitudes{
		regards("police", "civilians", Neutral), regards("wolves", "sheep", Hostile), regards("sheep", "wolves", Friendly), regards("rats", "rats", Hostile),
	})
	for pair, want := range map[[2]string]Attitude{
		{"police", "civilians"}: Neutral, {"civilians", "police"}: Neutral,
		{"wolves", "sheep"}: Hostile, {"sheep", "wolves"}: Friendly,
		{"rats", "rats"}: Hostile, {"police", "police"}: Friendly, {"police", "rats"}: Hostile,
		{"", "police"}: Neutral, {"police", ""}: Neutral, {"", ""}: Neutral,
	} {
		if got := table.Between(pair[0], pair[1]); got != want {
			t.Errorf("%q is %s to %q, want %s", pair[0], got, pair[1], want)
		}
	}
	if none := NewTable(nil); none.Between("a", "b") != Hostile || none.Between("a", "a") != Friendly {
		t.Error("an empty table lacks the defaults")
	}
}

func TestAGrudgeIsAgainstOneNeutral(t *testing.T) {
	table := NewTable(Attitudes{regards("police", "civilians", Neutral)})
	var grudges Grudges
	for _, other := range []string{"police", "thieves", ""} {
		if grudges.Offend(table, "police", other, 1) {
			t.Errorf("one of %q becomes a new enemy", other)
		}
	}
	if !grudges.Offend(table, "police", "civilians", 1) || grudges.Offend(table, "police", "civilians", 1) {
		t.Error("a neutral must become an enemy, once")
	}
	if table.Toward("police", grudges, "civilians", 1) != Hostile || table.Toward("police", grudges, "civilians", 2) != Neutral {
		t.Errorf("the grudges %v are not against the first alone", grudges)
	}
	for who := ai.Entity(2); who <= 33; who++ {
		grudges.Offend(table, "police", "civilians", who)
	}
	if len(grudges) != 32 || grudges[0] != 2 {
		t.Errorf("the oldest should have gone from %v", grudges)
	}
}

func TestWhatGivesADisguiseAway(t *testing.T) {
	d := Disguise{As: "guards", Within: 2}
	if d.GivenAway(2, "") != TooNear || d.GivenAway(2.01, "") != "" || d.GivenAway(9, Running) != Running {
		t.Error("it must fail within 2 m, and beyond only by conduct")
	}
}
