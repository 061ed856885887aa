package replay

import (
	"context"
	"fmt"
	"strconv"

	"sightline/internal/figure"
	"sightline/sandbox"
)

// Divergence is the first tick at which two runs differ, and how.
type Divergence struct {
	Tick int `json:"tick"`
	sandbox.Difference
	// Text tells it in a designer's words, with A's side first. Only [Diff] sets it.
	Text string `json:"text,omitempty"`
}

func (d *Divergence) String() string {
	return fmt.Sprintf("at tick %d (%s), %s", d.Tick, figure.Time(d.Tick), d.Difference)
}

func (d *Divergence) Error() string { return d.String() }

// Verify re-simulates a recording from its commands, and compares the state and
// the events of every tick. It returns nil if they are exact. Otherwise A is
// what was recorded and B what this build does. A pinned recording is replayed
// against its own moves. With [Recording.OtherRules], a divergence is no fault
// of the recording or of this build.
func Verify(ctx context.Context, r *Recording, o Options) (*Divergence, error) {
	run, err := r.rerunFrom(r.origin, r.pins, Change{}, o)
	if err != nil {
		return nil, err
	}
	var recorded []sandbox.Event
	for events, last := run.opening, r.Last(); ; events = run.world.Events() {
		tick := run.world.Tick()
		if d, err := run.differs(); d != nil || err != nil {
			return d, err
		}
		if recorded, err = r.appendEvents(recorded[:0], tick, tick); err != nil {
			return nil, err
		}
		if d, differ := compareEvents(recorded, events); differ {
			return &Divergence{Tick: tick, Difference: d}, nil
		}
		if o.report(tick-r.origin, last-r.origin); tick == last {
			return nil, nil
		}
		if err := run.advance(ctx); err != nil {
			return nil, err
		}
	}
}

func (o Options) report(done, total int) {
	if o.Progress != nil {
		o.Progress(done, total)
	}
}

// differs compares the rerun's tick with the recorded one.
func (run *rerun) differs() (*Divergence, error) {
	tick, p := run.world.Tick(), run.original
	if err := p.show(tick); err != nil {
		return nil, err
	}
	recorded, now := p.cursor.hash, run.world.Hash()
	if recorded == now && p.cursor.state.Hash() == now {
		return nil, nil
	}
	if d, differ := sandbox.Compare(p.Frame(), run.Frame()); differ {
		return &Divergence{Tick: tick, Difference: d}, nil
	}
	if run.of.foreign() {
		return nil, nil // equal fields hash otherwise when they are laid out otherwise
	}
	if recorded == now {
		recorded = p.cursor.state.Hash()
	}
	return &Divergence{Tick: tick, Difference: sandbox.Difference{Field: "hash", A: fmt.Sprintf("%016x", recorded), B: fmt.Sprintf("%016x", now)}}, nil
}

func compareEvents(a, b []sandbox.Event) (sandbox.Difference, bool) {
	for i := range max(len(a), len(b)) {
		switch {
		case i >= len(a):
			return sandbox.Difference{Object: b[i].Object, Field: "event", A: "nothing", B: strconv.Quote(b[i].String())}, true
		case i >= len(b):
			return sandbox.Difference{Object: a[i].Object, Field: "event", A: strconv.Quote(a[i].String()), B: "nothing"}, true
		}
		if x, y := string(encodeEvent(a[i])), string(encodeEvent(b[i])); x != y {
			return sandbox.Difference{Object: a[i].Object, Field: "event", A: x, B: y}, true
		}
	}
	return sandbox.Difference{}, false
}
