package track

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"sightline/ai/event"
	"sightline/sandbox/replay"
)

func TestFootworkIsShownAndDrownsNothing(t *testing.T) {
	source, err := replay.Load("rooftops", replay.Options{})
	if err != nil {
		t.Fatal(err)
	}
	r, err := source.Record(t.Context(), replay.Change{}, 12*60, replay.Options{Workers: 1})
	if err != nil {
		t.Fatal(err)
	}
	log := NewLog(r)
	log.CatchUp(time.Hour)
	count := func(events []int32, id string, kind event.Kind) (n int) {
		for _, i := range events {
			if e := log.Event(i); e.Object == id && e.Kind == kind {
				n++
			}
		}
		return n
	}
	// eli crosses the bin twice: a jump onto it, and a drop from it.
	var flights []string
	for _, f := range log.Lane("eli").Flights {
		flights = append(flights, fmt.Sprint(log.Kind(f.Start), " ", log.Kind(f.Landing)))
	}
	if got := strings.Join(flights, ", "); got != "jumped landed, fell landed, jumped landed, fell landed" {
		t.Errorf("eli's flights are: %s", got)
	}
	if got := len(log.Lane("thief").Flights); got != 3 {
		t.Errorf("the thief has %d flights, want 3", got)
	}
	if m := log.Marks; count(m, "eli", event.Jumped)+count(m, "eli", event.Landed)+count(m, "eli", event.Fell)+count(m, "ada", event.Lost) > 0 || count(m, "ada", event.Balked) == 0 {
		t.Error("a jump, a landing, a planned drop or a probe has a mark, or a stop has none")
	}
	for _, c := range []struct {
		query Query
		jumps int
	}{{Query{}, 0}, {Query{Heeded: []string{"ada"}}, 0}, {Query{Heeded: []string{"eli"}}, 2}, {Query{Text: "jump"}, 2}} {
		if got := count(new(Filter).Rows(log, c.query), "eli", event.Jumped); got != c.jumps {
			t.Errorf("%+v lists %d jumps, want %d", c.query, got, c.jumps)
		}
	}
}
