package replay

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"sync"
	"sync/atomic"

	"sightline/ai"
	"sightline/ai/setting"
	"sightline/internal/build"
	"sightline/internal/figure"
	"sightline/sandbox"
	"sightline/sandbox/replay/internal/slr"
	"sightline/scenes"
)

// A recording has three streams. A record of the first two is JSON; one of the
// track is a tick's hash and then its code.
const (
	commandStream = iota
	eventStream
	trackStream
	streamCount
)

const hashSize = 8

var errTooManyCommands = fmt.Errorf("the commands are over the limit of %d values", maxValues)

// Recording is a run, finished or still growing. It is safe for concurrent use.
type Recording struct {
	file *os.File // that it is read from, if it is too large to read whole

	// These never change.
	scene     *scenes.Scene
	untrusted bool            // the scene came from a file, and was opened without Trust
	build     string          // that recorded it
	rules     int             // the version of that build's rules
	layout    json.RawMessage // of that build's state
	first     int
	origin    int // the keyframe that the track starts with, at or before first
	pins      pins
	linked    bool // a game gave its poses, which only its track has
	header    func() (slr.Chunk, error)

	last     atomic.Int64
	recorder *recorder // nil if it was read or cut

	mu      sync.Mutex
	streams [streamCount]slr.Stream
	pages   [6]cachedPage // the latest first

	// A window reads these on every frame, and mu is held for as long as coding takes.
	notesMu   sync.Mutex
	damage    string
	bookmarks []Bookmark
	logged    []Series
}

type cachedPage struct {
	of   slr.Chunk
	page slr.Page
}

// pins lists the ticks at which a run becomes pinned, and stops being, by turns.
type pins []int

// before returns the changes that come before a tick.
func (p pins) before(tick int) pins {
	n, _ := slices.BinarySearch(p, tick)
	return p[:n:n]
}

func (p pins) at(tick int) bool { return len(p.before(tick+1))%2 == 1 }

// from returns the pins of a run that is pinned, or not, for good from a tick.
func (p pins) from(tick int, pinned bool) pins {
	p = p.before(tick)
	if p.at(tick) != pinned {
		return append(p, tick)
	}
	return p
}

// Entry is a command, and the tick that it was applied just before.
type Entry struct {
	Tick    int
	Command scenes.Command
}

// Scene returns the scene as the run began, before any live edit.
func (r *Recording) Scene() *scenes.Scene { return r.scene }

// Build returns the version of Sightline that made the recording.
func (r *Recording) Build() string { return r.build }

// Rules returns the version of the rules that the recording was made under.
func (r *Recording) Rules() int { return r.rules }

// OtherRules tells, in a sentence or two, that the recording was made under
// other rules than this build's. It is "" if it was not.
func (r *Recording) OtherRules() string {
	if r.rules == build.Rules {
		return ""
	}
	return fmt.Sprintf("This was recorded under other rules (version %d; this build has version %d). It is shown as it was recorded, "+
		"but overlays, Why and anything played again use this build's rules, and may disagree.", r.rules, build.Rules)
}

// First returns the first tick, which is 0 unless the recording is a cut.
func (r *Recording) First() int { return r.first }

// Last returns the last tick so far.
func (r *Recording) Last() int { return int(r.last.Load()) }

// Size returns about how many bytes the recording takes, in memory or in its file.
func (r *Recording) Size() (bytes int64) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for i := range r.streams {
		for _, c := range r.streams[i].Chunks {
			bytes += int64(c.Size())
		}
	}
	return bytes
}

// Pinned reports whether any of the run repeats another's moves.
func (r *Recording) Pinned() bool { return len(r.pins.before(r.Last()+1)) > 0 }

// PinnedAt reports whether the run repeats another's moves on a tick.
func (r *Recording) PinnedAt(tick int) bool { return r.pins.at(tick) }

// Linked reports whether a game played the run. Its moves are then the same in every fork.
func (r *Recording) Linked() bool { return r.linked }

// Damage says what is wrong with the file, or is "" if it is whole. Damage that
// the checksums miss shows once that part has been read.
func (r *Recording) Damage() string {
	r.notesMu.Lock()
	defer r.notesMu.Unlock()
	return r.damage
}

// damaged notes a fault found in reading, if there was one, and returns it in full.
func (r *Recording) damaged(tick int, fault error) error {
	if fault == nil {
		return nil
	}
	err := fmt.Errorf("the recording is damaged near %s: %w", figure.Time(tick), fault)
	r.notesMu.Lock()
	defer r.notesMu.Unlock()
	if r.damage == "" {
		r.damage = err.Error()
	}
	return err
}

func (r *Recording) checkTick(tick int) error {
	if tick < r.first || tick > r.Last() {
		return fmt.Errorf("%s is outside the recording, which runs from %s to %s", figure.Time(tick), figure.Time(r.first), figure.Time(r.Last()))
	}
	return nil
}

// Hash returns the hash of a tick's state, as sandbox.World.Hash gave it, or 0
// for a tick that the recording lacks.
func (r *Recording) Hash(tick int) (hash uint64) {
	if r.checkTick(tick) == nil {
		_ = r.each(trackStream, tick, tick, func(_ int, record []byte) error { // Damage tells of a fault
			if len(record) >= hashSize {
				hash = binary.LittleEndian.Uint64(record)
			}
			return nil
		})
	}
	return hash
}

// Commands returns every command in order, apart from the scene's own. Those
// applied after the last tick have the tick Last()+1. It decodes them all, up to
// the first few hundred thousand; for a part, use [Recording.AppendCommands].
func (r *Recording) Commands() []Entry { return r.AppendCommands(nil, r.first, r.Last()+1) }

// AppendCommands appends the commands of a range of ticks.
func (r *Recording) AppendCommands(buf []Entry, from, to int) []Entry {
	if r.recorder.hasNoCommands(from) {
		return buf
	}
	buf, _ = r.appendCommands(buf, max(from, r.first), min(to, r.Last()+1)) // Damage tells of a fault
	return buf
}

func (r *Recording) appendCommands(buf []Entry, from, to int) ([]Entry, error) {
	values := 0
	err := r.each(commandStream, from, to, func(tick int, record []byte) error {
		values += max(2, countValues(record))
		if values > maxValues {
			return errTooManyCommands
		}
		command, err := decodeCommand(r.scene, record)
		if err == nil {
			buf = append(buf, Entry{tick, command})
		}
		return err
	})
	return buf, err
}

// encodeCommand writes a command less its defaults, which are those that the scene was recorded under.
func encodeCommand(scene *scenes.Scene, c scenes.Command) ([]byte, error) {
	return setting.Encode(setting.Of[scenes.Command](), &c, setting.Names{Instead: scene.Declarations()}).MarshalJSON()
}

func decodeCommand(scene *scenes.Scene, text []byte) (c scenes.Command, err error) {
	var v setting.Value
	if err := decodeJSON(text, &v); err != nil {
		return c, err
	}
	err = setting.Decode(setting.Of[scenes.Command](), v, setting.Names{Instead: scene.Declarations()}, &c).Err()
	return c, err
}

// AppendEvents appends the events of a range of ticks.
func (r *Recording) AppendEvents(buf []sandbox.Event, from, to int) []sandbox.Event {
	from, to = max(from, r.first), min(to, r.Last())
	buf, recent := r.recorder.appendRecent(buf, from, to)
	if !recent {
		buf, _ = r.appendEvents(buf, from, to) // Damage tells of a fault
	}
	return buf
}

func (r *Recording) appendEvents(buf []sandbox.Event, from, to int) ([]sandbox.Event, error) {
	const shortest = len(`{"tick":0,"time":0,"object":"","event":"x"}`)
	counting, count := from, 0
	err := r.each(eventStream, from, to, func(tick int, record []byte) error {
		if tick != counting {
			counting, count = tick, 0
		}
		count++
		if count > maxEvents {
			return fmt.Errorf("one tick is over the limit of %d events", maxEvents)
		}
		var e sandbox.Event
		if err := json.Unmarshal(record, &e); err != nil || len(record) < shortest {
			return errors.New("an event makes no sense")
		}
		e.Tick, e.Time = tick, ai.Seconds(tick)
		buf = append(buf, e)
		return nil
	})
	return buf, err
}

// lock locks the recording, with everything up to a tick in its streams.
func (r *Recording) lock(tick int) {
	r.mu.Lock()
	if r.recorder != nil && tick > r.recorder.absorbed {
		r.recorder.absorb()
	}
}

// each visits a stream's records for a range of ticks.
func (r *Recording) each(stream, from, to int, visit func(tick int, record []byte) error) error {
	if from > to {
		return nil
	}
	r.lock(to)
	s := &r.streams[stream]
	start := s.Find(from)
	chunks, open := slices.Clone(s.Chunks[start:min(s.Find(to+1)+1, len(s.Chunks))]), s.Open()
	r.mu.Unlock()
	for _, c := range chunks {
		if c.First > to {
			return nil
		}
		page, err := r.page(c)
		if err == nil {
			err = page.Each(from, to, visit)
		}
		if errors.Is(err, errTooManyCommands) && from < to {
			return err // the range is too long, and the file is none the worse
		} else if err != nil {
			return r.damaged(max(from, c.First), err)
		}
	}
	return r.damaged(from, open.Each(from, to, visit))
}

// page decompresses a chunk, unless it is among the last few that were.
func (r *Recording) page(c slr.Chunk) (page slr.Page, err error) {
	const large = 8 << 20 // bytes; only one page this large is kept
	r.mu.Lock()
	defer r.mu.Unlock()
	i := slices.IndexFunc(r.pages[:], func(p cachedPage) bool { return p.of == c })
	if i >= 0 {
		page = r.pages[i].page
	} else if page, err = c.Page(); err != nil {
		return page, err
	} else if i = len(r.pages) - 1; page.Size() > large {
		clear(r.pages[:])
	}
	copy(r.pages[1:], r.pages[:i])
	r.pages[0] = cachedPage{c, page}
	return page, nil
}

// keyframeAt returns the tick of the last keyframe at or before a tick.
func (r *Recording) keyframeAt(tick int) int {
	r.lock(tick)
	defer r.mu.Unlock()
	track := &r.streams[trackStream]
	if open := track.Open(); open.Size() > 0 && open.Kind == slr.Keyframe && open.First <= tick {
		return open.First
	}
	for _, c := range slices.Backward(track.Chunks[:min(track.Find(tick)+1, len(track.Chunks))]) {
		if c.Kind == slr.Keyframe && c.First <= tick {
			return c.First
		}
	}
	return r.origin
}

// slice returns the streams for a range of ticks that starts with a keyframe.
// The commands have an end of their own.
func (r *Recording) slice(from, to, commandsTo int) (streams [streamCount]slr.Stream, err error) {
	r.lock(to + 1)
	for i, end := range [streamCount]int{commandStream: commandsTo, eventStream: to, trackStream: to} {
		if err == nil {
			streams[i], err = r.streams[i].Slice(from, end)
		}
	}
	r.mu.Unlock()
	return streams, r.damaged(to, err)
}

// Cut returns a range of ticks as a recording that stands alone. Ticks keep
// their numbers. So that it verifies, it also holds, unseen, the few seconds
// back to the keyframe before.
func (r *Recording) Cut(from, to int) (*Recording, error) {
	if from > to {
		return nil, fmt.Errorf("the cut would end at %s, before it starts at %s", figure.Time(to), figure.Time(from))
	}
	for _, tick := range []int{from, to} {
		if err := r.checkTick(tick); err != nil {
			return nil, err
		}
	}
	cut := &Recording{
		scene: r.scene, untrusted: r.untrusted,
		build: r.build, rules: r.rules, layout: r.layout,
		first: from, origin: r.keyframeAt(from), pins: r.pins.before(to + 1), linked: r.linked,
	}
	cut.header = sync.OnceValues(cut.encodeHeader)
	cut.last.Store(int64(to))
	cut.bookmarks, cut.logged = r.notesBetween(from, to)
	var err error
	if cut.streams, err = r.slice(cut.origin, to, to); err != nil {
		return nil, err
	}
	return cut, nil
}
