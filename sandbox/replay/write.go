package replay

import (
	"encoding/json"
	"fmt"
	"io"
	"math"
	"slices"

	"sightline/internal/atomicfile"
	"sightline/sandbox/replay/internal/slr"
	"sightline/scenes"
)

// header is the JSON of a file's first chunk.
type header struct {
	First  int             `json:"first"`
	Rules  int             `json:"rules,omitempty"` // absent in the first release, whose rules are 1
	Pins   pins            `json:"pins,omitempty"`
	Linked bool            `json:"linked,omitempty"`
	Layout json.RawMessage `json:"layout"`
	Scene  scenes.Bundle   `json:"scene"`
}

func (r *Recording) encodeHeader() (slr.Chunk, error) {
	return jsonChunk(slr.Header, "scene", header{First: r.first, Rules: r.rules, Pins: r.pins, Linked: r.linked, Layout: r.layout, Scene: r.scene.Bundle()})
}

func jsonChunk[T any](kind slr.Kind, what string, v T) (slr.Chunk, error) {
	text, err := json.Marshal(v)
	if err == nil {
		err = checkJSON(text)
	}
	if err != nil {
		return slr.Chunk{}, fmt.Errorf("a recording can't hold its %s: %w", what, err)
	}
	return slr.New(kind, 0, 0, text), nil
}

// bookmarksChunk and loggedChunk return the notes. In a file, the last chunk of each kind counts.
func (r *Recording) bookmarksChunk() (slr.Chunk, error) {
	return jsonChunk(slr.Bookmarks, "bookmarks", r.Bookmarks())
}

func (r *Recording) loggedChunk() (slr.Chunk, error) {
	return jsonChunk(slr.Logged, "logged values", r.Logged())
}

// chunksAfter returns, in the order of a file, the sealed chunks beyond the
// first few of each stream, and if asked the open records as chunks.
func (r *Recording) chunksAfter(skip [streamCount]int, withOpen bool) (sealed, open []slr.Chunk) {
	var pages [streamCount]slr.Page
	r.lock(math.MaxInt)
	for i := range r.streams {
		sealed, pages[i] = append(sealed, r.streams[i].Chunks[skip[i]:]...), r.streams[i].Open()
	}
	r.mu.Unlock()
	slr.Sort(sealed)
	for _, p := range pages {
		if withOpen && p.Size() > 0 {
			open = append(open, p.Chunk())
		}
	}
	return sealed, open
}

func endChunk() slr.Chunk { return slr.New(slr.End, 0, 0, nil) }

// WriteTo writes the recording, as it is now, as a whole file.
func (r *Recording) WriteTo(w io.Writer) (int64, error) {
	head, err := r.header()
	if err != nil {
		return 0, err
	}
	bookmarks, err := r.bookmarksChunk()
	if err != nil {
		return 0, err
	}
	logged, err := r.loggedChunk()
	if err != nil {
		return 0, err
	}
	sealed, open := r.chunksAfter([streamCount]int{}, true)
	body := append(sealed, open...)
	slr.Sort(body)
	n, err := w.Write(slr.AppendPreamble(nil, r.build))
	total := int64(n)
	for _, c := range slices.Concat([]slr.Chunk{head, bookmarks, logged}, body, []slr.Chunk{endChunk()}) {
		if err != nil {
			break
		}
		var b []byte
		if b, err = c.Bytes(); err != nil {
			return total, r.damaged(c.First, err)
		}
		n, err = w.Write(b)
		total += int64(n)
	}
	return total, err
}

// Save writes the recording to a file. If it fails, the old file is untouched.
func (r *Recording) Save(path string) error {
	return atomicfile.WriteWith(path, func(w io.Writer) error {
		_, err := r.WriteTo(w)
		return err
	})
}
