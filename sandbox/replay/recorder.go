package replay

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"sync"
	"sync/atomic"
	"time"

	"sightline/ai"
	"sightline/internal/atexit"
	"sightline/internal/build"
	"sightline/internal/figure"
	"sightline/sandbox"
	"sightline/sandbox/replay/internal/delta"
	"sightline/sandbox/replay/internal/slr"
	"sightline/scenes"
)

const (
	keyframeEvery = 5 * sandbox.KeyframeTicks
	// keyframeWords brings the next keyframe forward in a large scene, so that
	// a seek has less to decode.
	keyframeWords = 8 << 20
	// wakeWords is how much of the inbox is worth a goroutine, and fullWords is
	// where the run waits for it.
	wakeWords = 48 << 10
	fullWords = 512 << 10
	// In a crowd a few ticks pass fullWords. The run then goes on for aheadTicks, or up to mostWords, so that it
	// does not wait while a keyframe is coded.
	aheadTicks = 12
	mostWords  = 4 << 20
	// chunkBytes ends a chunk before its second is up.
	chunkBytes = 1 << 20
	// flushAfter is the longest that anything waits to reach the journal.
	flushAfter = 500 * time.Millisecond
)

// recorder grows a Recording. The run's goroutine only flattens each tick into
// the inbox. Coding, hashing and compression are done by whoever next holds the
// Recording's lock and needs them: as a rule a goroutine that ends when the
// inbox is empty, or else a reader who asks for the latest ticks.
type recorder struct {
	r *Recording

	// For the run's goroutine.
	keyframe, words int    // the last keyframe's tick, and the words since
	unregister      func() // endAtExit

	inboxMu sync.Mutex
	inbox   batch
	emptied sync.Cond // on inboxMu
	awake   bool      // a goroutine is emptying it
	// recent keeps the events of the last ticks, by tick modulo its length, so that
	// a window that follows a live run need not wait for the coder.
	recent [32]tickEvents
	// For the same reason, quietFrom is a tick from which there are no commands. It is 0 until that is known.
	quietFrom int

	// Under r.mu.
	spare    batch
	state    delta.State
	record   []byte
	absorbed int // the last tick in the streams

	journal  *journal              // nil to stay in memory
	draining sync.Mutex            // held while the journal is used
	timed    atomic.Bool           // a flush is on its way
	stopped  atomic.Pointer[error] // why no more is recorded
}

// batch is what has happened since the streams were last added to.
type batch struct {
	words    []uint64
	ticks    []flatTick
	events   []sandbox.Event
	commands []flatCommand
}

func (b *batch) full() bool {
	return len(b.words) > mostWords || len(b.words) > fullWords && len(b.ticks) >= aheadTicks
}

type tickEvents struct {
	next   int // the tick after theirs, so that the zero value is of no tick
	events []sandbox.Event
}

// appendRecent appends the events of a range of ticks, if they are all recent.
func (c *recorder) appendRecent(buf []sandbox.Event, from, to int) ([]sandbox.Event, bool) {
	if c == nil {
		return buf, false
	}
	c.inboxMu.Lock()
	defer c.inboxMu.Unlock()
	start := len(buf)
	for tick := from; tick <= to; tick++ {
		kept := &c.recent[tick%len(c.recent)]
		if kept.next != tick+1 {
			return buf[:start], false
		}
		buf = append(buf, kept.events...)
	}
	return buf, true
}

// hasNoCommands reports whether it is known that there is no command at a tick or after it.
func (c *recorder) hasNoCommands(from int) bool {
	if c == nil {
		return false
	}
	c.inboxMu.Lock()
	defer c.inboxMu.Unlock()
	return c.quietFrom > 0 && from >= c.quietFrom
}

type flatTick struct {
	tick     int
	keyframe bool
	end      int // of its words
}

type flatCommand struct {
	tick int
	text []byte
}

// newRecording returns a recording with no ticks, and a recorder.
func newRecording(scene *scenes.Scene) *Recording {
	r := &Recording{scene: scene, build: build.Version(), rules: build.Rules, layout: currentLayout()}
	r.header = sync.OnceValues(r.encodeHeader)
	r.recorder = &recorder{r: r, keyframe: -keyframeEvery, absorbed: -1}
	r.recorder.emptied.L = &r.recorder.inboxMu
	return r
}

var currentLayout = sync.OnceValue(sandbox.StateLayout)

// addTick takes in the tick that a world has just played.
func (c *recorder) addTick(w *sandbox.World, events []sandbox.Event) {
	if c.stopped.Load() != nil {
		return
	}
	tick := w.Tick()
	keyframe := tick%sandbox.KeyframeTicks == 0 && (tick-c.keyframe >= keyframeEvery || c.words > keyframeWords)
	c.inboxMu.Lock()
	if c.quietFrom == 0 {
		c.quietFrom = tick + 2 // a past that it shares with another run may have commands for the next tick
	}
	in := &c.inbox
	for c.awake && in.full() {
		c.emptied.Wait()
	}
	start := len(in.words)
	in.words = w.AppendChanges(in.words)
	if keyframe {
		in.words, c.keyframe, c.words = w.AppendSnapshot(in.words[:start]), tick, 0
	}
	waiting, size := len(in.words), len(in.words)-start
	if size <= delta.MaxPartWords || delta.Fits(in.words[start:]) {
		in.ticks, in.events = append(in.ticks, flatTick{tick, keyframe, waiting}), append(in.events, events...)
		kept := &c.recent[tick%len(c.recent)]
		*kept = tickEvents{tick + 1, append(kept.events[:0], events...)}
		c.r.last.Store(int64(tick))
	} else {
		c.stop(tick, delta.ErrTooLarge)
	}
	if !c.awake && (waiting > wakeWords || tick%ai.TickRate == 0) {
		c.awake = true
		go func() {
			for c.drain(false); c.staysAwake(); {
				c.drain(false)
			}
		}()
	}
	c.inboxMu.Unlock()
	c.words += size
	c.flushSoon()
}

// staysAwake reports whether so much came in during a drain that another is due.
func (c *recorder) staysAwake() bool {
	c.inboxMu.Lock()
	defer c.inboxMu.Unlock()
	c.awake = len(c.inbox.words) > wakeWords/2
	return c.awake
}

func (c *recorder) stop(tick int, why error) {
	c.stopped.CompareAndSwap(nil, new(fmt.Errorf("recording stopped at %s: %w", figure.Time(tick), why)))
}

func (c *recorder) addCommand(tick int, text []byte) {
	if c.stopped.Load() != nil {
		return
	}
	c.inboxMu.Lock()
	c.inbox.commands = append(c.inbox.commands, flatCommand{tick, text})
	c.quietFrom = max(c.quietFrom, tick+1)
	c.inboxMu.Unlock()
	c.flushSoon()
}

// useJournal starts to stream to a journal, which may be nil, with all that
// there is so far. Nobody else has the Recording yet.
func (c *recorder) useJournal(j *journal) {
	c.draining.Lock()
	c.journal = j
	c.draining.Unlock()
	if j != nil && j.keep {
		c.unregister = atexit.Register(c.endAtExit)
	}
	c.notesChanged()
}

// endAtExit makes the file whole up to the last tick that was played, while the run may be part way through the next.
func (c *recorder) endAtExit() {
	c.draining.Lock() // for good
	c.journal.close(c.r)
}

func (c *recorder) notesChanged() {
	if c != nil && c.journal != nil {
		c.journal.staleBookmarks.Store(true)
		c.loggedChanged()
	}
}

func (c *recorder) loggedChanged() {
	if c != nil && c.journal != nil {
		c.journal.staleLogged.Store(true)
		c.flushSoon()
	}
}

// flushSoon sees to it that a run which is paused or slow reaches the journal too.
func (c *recorder) flushSoon() {
	if c.journal != nil && !c.timed.Load() && c.timed.CompareAndSwap(false, true) {
		time.AfterFunc(flushAfter, func() {
			c.timed.Store(false)
			c.drain(true)
		})
	}
}

// drain empties the inbox, and writes the journal: its whole chunks, or everything.
func (c *recorder) drain(everything bool) {
	c.draining.Lock()
	defer c.draining.Unlock()
	c.r.lock(math.MaxInt)
	due := c.journal != nil && (everything || c.journal.lags(c.r))
	c.r.mu.Unlock()
	if due {
		c.journal.flush(c.r, everything)
		if c.journal.staleLogged.Load() && !c.journal.closed {
			c.flushSoon()
		}
	}
}

// absorb moves the inbox into the streams. The Recording's lock is held.
func (c *recorder) absorb() {
	c.inboxMu.Lock()
	b := c.inbox
	c.inbox = batch{c.spare.words[:0], c.spare.ticks[:0], c.spare.events[:0], c.spare.commands[:0]}
	c.inboxMu.Unlock()
	c.emptied.Signal()
	c.spare = b
	start := 0
	for _, t := range b.ticks {
		// A command may be absorbed before its tick is, so it goes before the seal either way, and the bytes are the same.
		for ; len(b.commands) > 0 && b.commands[0].tick <= t.tick; b.commands = b.commands[1:] {
			c.log(commandStream, slr.Commands, b.commands[0].tick, b.commands[0].text)
		}
		if streams := &c.r.streams; t.tick%ai.TickRate == 0 || streams[trackStream].Open().Size() > chunkBytes {
			for i := range streams {
				streams[i].Seal()
			}
		}
		for ; len(b.events) > 0 && b.events[0].Tick <= t.tick; b.events = b.events[1:] {
			c.log(eventStream, slr.Events, t.tick, encodeEvent(b.events[0]))
		}
		if err := c.code(t, b.words[start:t.end]); err != nil {
			c.stop(t.tick, err)
			c.r.last.Store(int64(c.absorbed))
			return
		}
		start, c.absorbed = t.end, t.tick
	}
	for _, command := range b.commands {
		c.log(commandStream, slr.Commands, command.tick, command.text)
	}
}

func (c *recorder) log(stream int, kind slr.Kind, tick int, record []byte) {
	s := &c.r.streams[stream]
	if s.Add(kind, tick, record); s.Open().Size() > chunkBytes {
		s.Seal()
	}
}

// encodeEvent leaves out the event's time, which its record has.
func encodeEvent(e sandbox.Event) []byte {
	e.Tick, e.Time = 0, 0
	text, err := json.Marshal(e)
	if err != nil { // a custom sensor gave a number that JSON lacks
		e.Amount, e.Position = 0, nil
		text, _ = json.Marshal(e)
	}
	return text
}

func (c *recorder) code(t flatTick, words []uint64) (err error) {
	if c.absorbed >= 0 && t.tick != c.absorbed+1 {
		return errors.New("a tick was played that the session did not see")
	}
	kind := slr.Track
	if t.keyframe {
		kind = slr.Keyframe
		c.state.Reset()
	}
	if c.record, err = c.state.Encode(append(c.record[:0], make([]byte, hashSize)...), words); err != nil {
		return err
	}
	binary.LittleEndian.PutUint64(c.record, c.state.Hash())
	c.r.streams[trackStream].Add(kind, t.tick, c.record)
	return nil
}

func (c *recorder) err() error {
	if why := c.stopped.Load(); why != nil {
		return *why
	}
	if c.journal != nil {
		if why := c.journal.trouble.Load(); why != nil {
			return *why
		}
	}
	return nil
}

func (c *recorder) close() error {
	c.draining.Lock()
	c.r.lock(math.MaxInt)
	c.state, c.spare = delta.State{}, batch{}
	c.r.mu.Unlock()
	if c.journal != nil {
		c.journal.close(c.r)
	}
	c.draining.Unlock()
	if c.unregister != nil {
		c.unregister()
	}
	return c.err()
}
