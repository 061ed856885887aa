package evidence

import (
	"slices"
	"testing"

	"sightline/ai/alert"
)

func TestEachKindHasItsTierWhichIsAtLeastSuspicious(t *testing.T) {
	s := Settings{Bodies: alert.Combat, Doors: alert.Unaware}
	if bodies, doors := s.Tier(Bodies), s.Tier(Doors); bodies != alert.Combat || doors != alert.Suspicious {
		t.Errorf("bodies raise %s and doors %s", bodies, doors)
	}
}

func TestADoorThatIsMovedAgainIsANewClue(t *testing.T) {
	body, door := Clue{Thing: 1}, Clue{Thing: 2, Since: 60}
	left := Prune([]Clue{body, door, {Thing: 3}}, []Clue{{Thing: 2, Since: 90}, body})
	if !slices.Equal(left, []Clue{body}) {
		t.Errorf("it still knows of %v", left)
	}
}
