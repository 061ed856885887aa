package threat

import (
	"testing"

	"sightline/ai"
)

var usual = Settings{Decay: 2, Limit: 100}

func TestThreatDecaysAndTheTopChanges(t *testing.T) {
	var table Table
	table.Add(&usual, 1, 10, 0)
	table.Add(&usual, 2, 10, 0)
	table.Add(&usual, ai.Unknown, 99, 0)
	if top, _ := table.Top(&usual, 0); top != 1 {
		t.Errorf("the tie goes to %d, not the first met", top)
	}
	table.Add(&usual, 2, 4, 121)
	if top, _ := table.Top(&usual, 121); top != 2 || usual.Of(table[0], 121) != 6 || usual.Of(table[1], 121) != 10 {
		t.Errorf("2 s on, the top of %v is %d", table, top)
	}
	if table.Fade(&usual, 301); len(table) != 1 {
		t.Errorf("5 s on, it holds %v", table)
	}
	table.Forget(2)
	if _, found := table.Top(&usual, 301); found {
		t.Errorf("it still holds %v", table)
	}
}

func TestLimits(t *testing.T) {
	var table Table
	for i := range maxEntries {
		table.Add(&usual, ai.Entity(i+1), float64(50-i), 0)
	}
	table.Add(&usual, 100, 1, 0)
	table.Add(&usual, 101, 1e6, 0)
	if last := table[len(table)-1]; len(table) != maxEntries || last.Enemy != 101 || last.Amount != usual.Limit {
		t.Errorf("a full table ends with %v, of %d", last, len(table))
	}
}

func TestOnlyWhatWasEarnedIsSetAside(t *testing.T) {
	rules := Settings{Damage: 1, Decay: 2, Limit: 100}
	var table Table
	table.Add(&rules, 1, 30, 0)
	table.Suffer(&rules, Source{1, 1}, 50, 0)
	table.Add(&rules, 2, 20, 0)
	table.Add(&rules, 3, 90, 0)
	table.SetAside(&rules, 1, 61)
	table.SetAside(&rules, 3, 61)
	if next := table.Choose(&rules, 1, 61); next != 2 || len(table) != 2 || rules.Of(table[0], 122) != 48 {
		t.Errorf("the target is %d, of %v", next, table)
	}
	table.Add(&rules, 1, 0, 122) // word of him that is worth nothing in itself
	if next := table.Choose(&rules, 2, 122); next != 1 {
		t.Errorf("the target is %d, of %v", next, table)
	}
}
