// Package track holds what a timeline draws of a recording: its events, each
// agent's tiers, and sampled values. All of it is built a piece at a time, so a
// recording may be hours long or still growing.
package track

import (
	"slices"
	"sort"
	"time"

	"sightline/ai"
	"sightline/ai/alert"
	"sightline/ai/event"
	"sightline/physics2d/geom"
	"sightline/sandbox"
	"sightline/sandbox/replay"
	"sightline/scenes"
	"sightline/ui/internal/roster"
)

// word is the number of a text in a Log's table. 0 is the empty text.
type word int32

// entry is an event in a quarter of the memory, with its numbers rounded for showing.
type entry struct {
	tick         int32
	kind         scenes.EventKind
	placed       bool
	allied       bool    // an agent senses a friend
	probing      bool    // a footing probe finds or loses something
	words        [8]word // object, target, source, sensor, tier, previous, cause, detail
	x, y, amount float32
}

// Band is a tier that an agent has from a tick on.
type Band struct {
	Tick   int
	Tier   alert.Tier
	Absent bool // it is out of the world
}

// Lane is the history of one agent, or in a side view of the player.
type Lane struct {
	ID    string
	Bands []Band  // never empty
	Marks []int32 // the events worth a mark, as indexes into the Log
	// Flights are its times in the air, in order. The last has no Landing while it lasts.
	Flights []Flight

	interest interest
	trigger  bool
}

// Log is the index of one recording's events.
type Log struct {
	Recording *replay.Recording
	Lanes     []Lane  // by id, and then those of spawned agents as they came
	Marks     []int32 // of all objects

	next    int // the first tick not yet taken in
	entries []entry
	texts   []string
	words   map[string]word
	lanes   map[string]int
	events  []sandbox.Event
	player  *replay.Player // to look at objects that the scene lacks

	scene       *scenes.Scene // as it was last looked at
	sidesChange bool          // so that scene may be out of date
	hideAllies  bool
	allied      int
}

// NewLog returns an index that has taken in nothing yet.
func NewLog(r *replay.Recording) *Log {
	l := &Log{Recording: r, next: r.First(), texts: []string{""}, words: map[string]word{"": 0}, lanes: map[string]int{}}
	scene := r.Scene()
	if l.next > 0 && l.seek(l.next) { // a cut starts with its objects as they were
		scene = l.player.Frame().Scene()
	}
	l.scene = scene
	for _, line := range scene.Script {
		l.watchSides(line.Command)
	}
	for _, rule := range scene.On {
		for _, c := range rule.Do {
			l.watchSides(c)
		}
	}
	for _, spec := range scene.Objects {
		band := Band{Tick: l.next, Absent: !spec.Present}
		if l.player != nil {
			o, _ := l.player.Frame().Find(spec.ID)
			band.Tier, band.Absent = o.Alert.Tier, !o.Present
		}
		l.addLane(spec, band)
	}
	return l
}

func (l *Log) seek(tick int) bool {
	if l.player == nil {
		l.player = l.Recording.NewPlayer()
	}
	return l.player.Seek(tick) == nil
}

func (l *Log) addLane(o *scenes.Object, first Band) {
	jumps := l.scene.View == scenes.SideView && slices.Contains(o.Tags, "player")
	if (o.IsAgent() || jumps) && l.Lane(o.ID) == nil {
		l.lanes[o.ID] = len(l.Lanes)
		l.Lanes = append(l.Lanes, Lane{ID: o.ID, Bands: []Band{first}, trigger: roster.IsTrigger(o)})
	}
}

// noteSpawn gives a spawned agent a lane, if it has none.
func (l *Log) noteSpawn(e *sandbox.Event) {
	if l.Lane(e.Object) != nil || !l.seek(e.Tick) {
		return
	}
	l.scene = l.player.Frame().Scene()
	if o, ok := l.player.Frame().Find(e.Object); ok {
		l.addLane(o.Spec, Band{Tick: l.Recording.First(), Absent: true})
	}
}

// Through returns the last tick that has been taken in.
func (l *Log) Through() int { return l.next - 1 }

// CatchUp takes in new ticks until there are none or its time is spent.
func (l *Log) CatchUp(budget time.Duration) {
	for start, last := time.Now(), l.Recording.Last(); l.next <= last; {
		to := min(l.next+ai.TickRate-1, last)
		for _, entry := range l.Recording.AppendCommands(nil, l.next, to) {
			l.watchSides(entry.Command)
		}
		l.events = l.Recording.AppendEvents(l.events[:0], l.next, to)
		for i := range l.events {
			l.add(&l.events[i])
		}
		l.next = to + 1
		if time.Since(start) >= budget {
			return
		}
	}
}

// Marked reports whether a kind of event gets a mark on the timeline. The rest
// come so often that they would hide these.
func Marked(kind scenes.EventKind) bool {
	switch kind {
	case scenes.Obstructed, scenes.Cleared, scenes.TargetChanged, scenes.ModeChanged, scenes.Buffed, scenes.Unbuffed, event.Jumped, event.Landed:
		return false
	}
	return true
}

func (l *Log) add(e *sandbox.Event) {
	x := entry{tick: int32(e.Tick), kind: e.Kind, amount: float32(e.Amount)}
	for i, text := range [...]string{e.Object, e.Target, e.Source, e.Sensor, e.Tier, e.Previous, e.Cause, e.Detail} {
		w, known := l.words[text]
		if !known {
			w = word(len(l.texts))
			l.words[text], l.texts = w, append(l.texts, text)
		}
		x.words[i] = w
	}
	x.placed = e.Position != nil
	if x.placed {
		x.x, x.y = float32(e.Position.X), float32(e.Position.Y)
	}
	x.allied, x.probing = l.betweenAllies(e), l.isProbing(e)
	if x.allied {
		l.allied++
	}
	if e.Kind == scenes.Spawned {
		l.noteSpawn(e)
	}
	l.entries = append(l.entries, x)
	l.mark(int32(len(l.entries) - 1))
	lane := l.Lane(e.Object)
	if lane == nil {
		return
	}
	lane.noteFlight(e, int32(len(l.entries)-1))
	switch e.Kind {
	case scenes.AlertChanged:
		lane.Bands = append(lane.Bands, Band{Tick: e.Tick, Tier: alert.TierNamed(e.Tier)})
	case scenes.Died, scenes.Removed, scenes.Respawned, scenes.Spawned:
		lane.Bands = append(lane.Bands, Band{Tick: e.Tick, Absent: e.Kind == scenes.Died || e.Kind == scenes.Removed})
	}
}

// mark lists an event among the marks, if it is worth one.
func (l *Log) mark(index int32) {
	x := &l.entries[index]
	if !Marked(x.kind) || x.allied && l.hideAllies || l.isFootwork(x) {
		return
	}
	l.Marks = append(l.Marks, index)
	if lane := l.Lane(l.texts[x.words[0]]); lane != nil {
		lane.Marks, lane.interest = append(lane.Marks, index), max(lane.interest, interestOf(x.kind))
	}
}

// Lane returns an agent's lane, or nil.
func (l *Log) Lane(id string) *Lane {
	if i, ok := l.lanes[id]; ok {
		return &l.Lanes[i]
	}
	return nil
}

// Len returns the number of events.
func (l *Log) Len() int { return len(l.entries) }

// Tick returns when an event happened.
func (l *Log) Tick(i int32) int { return int(l.entries[i].tick) }

// Kind returns what kind an event is of.
func (l *Log) Kind(i int32) scenes.EventKind { return l.entries[i].kind }

// Event returns an event, without its Since.
func (l *Log) Event(i int32) sandbox.Event {
	x := &l.entries[i]
	text := func(field int) string { return l.texts[x.words[field]] }
	e := sandbox.Event{Tick: int(x.tick), Time: ai.Seconds(int(x.tick)), Kind: x.kind, Amount: float64(x.amount),
		Object: text(0), Target: text(1), Source: text(2), Sensor: text(3), Tier: text(4), Previous: text(5), Cause: text(6), Detail: text(7)}
	if x.placed {
		e.Position = new(geom.V(float64(x.x), float64(x.y)))
	}
	return e
}

// Before returns how many of some events, which are in order, come before a tick.
func (l *Log) Before(events []int32, tick int) int {
	return sort.Search(len(events), func(i int) bool { return l.Tick(events[i]) >= tick })
}

// BandAt returns the index of the band that holds a tick.
func (lane *Lane) BandAt(tick int) int {
	return max(0, sort.Search(len(lane.Bands), func(i int) bool { return lane.Bands[i].Tick > tick })-1)
}
