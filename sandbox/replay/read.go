package replay

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"sightline/ai/setting"
	"sightline/internal/figure"
	"sightline/internal/textfile"
	"sightline/sandbox"
	"sightline/sandbox/replay/internal/slr"
)

const (
	// maxValues bounds one piece of JSON, as a scene file is bounded.
	maxValues = 2_000_000
	// maxEvents bounds the events of one tick.
	maxEvents = 200_000
	// maxKeyframeGap bounds the ticks from one keyframe to the next.
	maxKeyframeGap = 10 * sandbox.KeyframeTicks
	// A file up to this size is read whole. A larger one is read as it is needed.
	smallFile = 32 << 20
)

// Detect reports whether a file is a recording, by its name or its first bytes.
func Detect(name string, start []byte) bool {
	return strings.EqualFold(filepath.Ext(name), ".slr") || bytes.HasPrefix(start, []byte(slr.Magic))
}

// Open opens a recording. It reads and writes no other file, and runs nothing.
// A file that is cut off or damaged opens up to its last good chunk, and
// [Recording.Damage] says so.
func Open(path string, o Options) (*Recording, error) {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() <= smallFile {
		data, err := textfile.Read(path, 2*smallFile) // it may still be growing
		if err != nil {
			return nil, err
		}
		return Read(path, data, o)
	}
	file, err := openShared(path, os.O_RDONLY)
	if err != nil {
		return nil, err
	}
	r, err := read(path, file, o)
	if err != nil {
		_ = file.Close() // it was only read
		return nil, err
	}
	r.file = file
	return r, nil
}

// Close closes the file that a large recording is read from, for a program that
// is about to replace it. The recording, its forks and its cuts can't be read afterwards.
func (r *Recording) Close() {
	if r != nil && r.file != nil {
		_ = r.file.Close() // it was only read
	}
}

// openShared opens a file so that it can be replaced or deleted while it is
// open, on Windows too. The garbage collector closes it, since forks and cuts
// go on reading it.
func openShared(path string, flag int) (*os.File, error) {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	folder, err := os.OpenRoot(filepath.Dir(path))
	if err != nil {
		return nil, err
	}
	defer func() { _ = folder.Close() }()
	return folder.OpenFile(filepath.Base(path), flag, 0o600)
}

// Read is [Open] for the bytes of a file, which it keeps. Errors start with name.
func Read(name string, data []byte, o Options) (*Recording, error) {
	return read(name, bytes.NewReader(data), o)
}

func read(name string, from io.ReaderAt, o Options) (*Recording, error) {
	r := &Recording{untrusted: !o.Trust}
	h, err := r.index(from)
	if err == nil {
		if r.scene, err = h.Scene.Open(o.Trust); err != nil {
			err = fmt.Errorf("the recording's scene can't be read: %s", err.Error())
		}
	}
	if err == nil {
		err = r.newPlayer().Seek(r.first)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return r, nil
}

// index fills in everything but the scene, and decompresses no stream.
func (r *Recording) index(from io.ReaderAt) (h header, err error) {
	file, err := slr.Open(from)
	if err != nil {
		return h, err
	}
	r.build = strings.Map(printable, file.Build)
	var fault error
	var bookmarks, logged *slr.Chunk
	keyframe := 0
	for c, err := range file.Chunks() {
		switch {
		case err != nil:
		case r.header == nil:
			if err = decodeChunk(&c, &h); err == nil && c.Kind == slr.Header {
				r.header = func() (slr.Chunk, error) { return c, nil }
			}
		case c.Kind == slr.Bookmarks:
			bookmarks = &c
		case c.Kind == slr.Logged:
			logged = &c
		default:
			err = r.indexChunk(c, &keyframe)
		}
		fault = err
		if fault != nil || r.header == nil {
			break
		}
	}
	track := r.streams[trackStream].Chunks
	if r.header == nil || len(track) == 0 || track[len(track)-1].Last < h.First || track[0].First > h.First || !slices.IsSorted(h.Pins) {
		if fault == nil {
			fault = errors.New("its first tick is missing")
		}
		return h, fmt.Errorf("none of the recording can be played: %w", fault)
	}
	r.first, r.origin, r.pins, r.layout = h.First, track[0].First, h.Pins, h.Layout
	r.linked = h.Linked
	r.rules = max(h.Rules, 1)
	r.last.Store(int64(track[len(track)-1].Last))
	if fault != nil {
		r.damage = fmt.Sprintf("the recording plays only up to %s: %v", figure.Time(r.Last()), fault)
	}
	if err := r.readNotes(bookmarks, logged); err != nil && fault == nil {
		r.damage = fmt.Sprintf("the recording's bookmarks or logged values are damaged: %v", err)
	}
	return h, nil
}

func printable(c rune) rune {
	if c < ' ' || c > '~' {
		return '?'
	}
	return c
}

// streamOf returns the stream that holds a kind of chunk.
func streamOf(kind slr.Kind) (stream int, ok bool) {
	switch kind {
	case slr.Commands:
		return commandStream, true
	case slr.Events:
		return eventStream, true
	default:
		return trackStream, kind == slr.Keyframe || kind == slr.Track
	}
}

func (r *Recording) indexChunk(c slr.Chunk, keyframe *int) error {
	stream, known := streamOf(c.Kind)
	if !known {
		return nil
	}
	s := &r.streams[stream]
	follows := stream != trackStream || c.Kind == slr.Keyframe
	if n := len(s.Chunks); n > 0 && stream == trackStream {
		follows = c.First == s.Chunks[n-1].Last+1
	} else if n > 0 {
		follows = c.First >= s.Chunks[n-1].Last
	}
	if c.Kind == slr.Keyframe {
		*keyframe = c.First
	}
	if !follows || (stream == trackStream && (*keyframe%sandbox.KeyframeTicks != 0 || c.Last-*keyframe >= maxKeyframeGap)) {
		return errors.New("a chunk is missing or out of order")
	}
	s.Chunks = append(s.Chunks, c)
	return nil
}

func (r *Recording) readNotes(bookmarks, logged *slr.Chunk) error {
	var marks []Bookmark
	var stored []*struct {
		Series
		Values setting.Value `json:"values"` // as one list, which takes far less memory to read
	}
	if err := errors.Join(decodeChunk(bookmarks, &marks), decodeChunk(logged, &stored)); err != nil {
		return err
	}
	var series []Series
	for _, s := range stored {
		if s == nil || len(s.Ticks) != len(s.Values.List) {
			return errors.New("a series does not have one value for each tick")
		}
		series = append(series, Series{s.Object, s.Name, s.Ticks, s.Values.List})
	}
	r.SetBookmarks(marks)
	r.SetLogged(series)
	return nil
}

// decodeChunk reads a chunk of JSON, if there is one.
func decodeChunk[T any](c *slr.Chunk, into *T) error {
	if c == nil {
		return nil
	}
	text, err := c.Contents()
	if err != nil {
		return err
	}
	return decodeJSON(text, into)
}

func decodeJSON[T any](text []byte, into *T) error {
	if err := checkJSON(text); err != nil {
		return err
	}
	return json.Unmarshal(text, into)
}

// checkJSON refuses text that is past the limits, before any memory is spent on it.
func checkJSON(text []byte) error {
	if len(text) > slr.MaxSize/2 || countValues(text) > maxValues {
		return fmt.Errorf("it is over the limit of %d values or %d MiB", maxValues, slr.MaxSize>>21)
	}
	return nil
}

func countValues(text []byte) int {
	values, quoted := 0, false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\':
			i++
		case c == '"':
			quoted = !quoted
		case !quoted && (c == ',' || c == ':' || c == '[' || c == '{'):
			values++
		}
	}
	return values
}
