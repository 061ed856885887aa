package slr

import (
	"encoding/binary"
	"errors"
	"slices"
	"sort"
)

var errRecord = errors.New("a chunk's records are out of order or cut off")

// Stream is a list of records in order of tick: whole chunks, and then those
// that are not yet in one. In a chunk, a record is its tick less the chunk's
// first and its length, both as varints, and then its bytes.
type Stream struct {
	Chunks []Chunk
	open   Page
}

// Page is the records of one chunk, ready to read.
type Page struct {
	Kind        Kind
	First, Last int
	records     []byte // only ever added to, so readers may share it
}

// Add adds a record. The kind counts only if the record starts a chunk.
func (s *Stream) Add(kind Kind, tick int, record []byte) {
	p := &s.open
	if len(p.records) == 0 {
		p.Kind, p.First = kind, tick
	}
	p.Last = tick
	p.records = append(binary.AppendUvarint(binary.AppendUvarint(p.records, uint64(tick-p.First)), uint64(len(record))), record...)
}

// Open returns the records that are in no chunk yet.
func (s *Stream) Open() Page { return s.open }

// Seal puts the open records, if there are any, in a chunk.
func (s *Stream) Seal() {
	if size := s.open.Size(); size > 0 {
		s.Chunks, s.open = append(s.Chunks, s.open.Chunk()), Page{records: make([]byte, 0, size+size/4)}
	}
}

// Find returns the index of the first chunk that reaches a tick, or len(s.Chunks).
func (s *Stream) Find(tick int) int {
	return sort.Search(len(s.Chunks), func(i int) bool { return s.Chunks[i].Last >= tick })
}

// Slice returns a stream of the records from one tick to another, inclusive. It
// shares the chunks that lie wholly between them.
func (s *Stream) Slice(from, to int) (Stream, error) {
	var out Stream
	trim := func(p Page) error {
		err := p.Each(from, to, func(tick int, record []byte) error { out.Add(p.Kind, tick, record); return nil })
		out.Seal()
		return err
	}
	for _, c := range s.Chunks[s.Find(from):] {
		if c.First > to {
			break
		}
		if c.First >= from && c.Last <= to {
			out.Chunks = append(out.Chunks, c)
			continue
		}
		p, err := c.Page()
		if err == nil {
			err = trim(p)
		}
		if err != nil {
			return Stream{}, err
		}
	}
	err := trim(s.open)
	return out, err
}

// Page decompresses a chunk of a stream.
func (c Chunk) Page() (Page, error) {
	records, err := c.Contents()
	return Page{c.Kind, c.First, c.Last, records}, err
}

// Size returns the bytes in the page.
func (p Page) Size() int { return len(p.records) }

// Chunk compresses the page.
func (p Page) Chunk() Chunk { return New(p.Kind, p.First, p.Last, p.records) }

// Each visits the records from one tick to another, inclusive, until there is an error.
func (p Page) Each(from, to int, visit func(tick int, record []byte) error) error {
	for rest, previous := p.records, p.First; len(rest) > 0; {
		after, n := binary.Uvarint(rest)
		length, m := binary.Uvarint(rest[max(n, 0):])
		if n <= 0 || m <= 0 || after > uint64(p.Last-p.First) || length > uint64(len(rest)-n-m) || p.First+int(after) < previous {
			return errRecord
		}
		tick, record := p.First+int(after), rest[n+m:n+m+int(length)]
		if rest, previous = rest[n+m+len(record):], tick; tick > to {
			break
		}
		if tick >= from {
			if err := visit(tick, record); err != nil {
				return err
			}
		}
	}
	return nil
}

// Place returns where a chunk belongs among those of other streams. Commands
// and events come before the ticks that they belong to, so that a file which is
// cut off anywhere has all of them for the track that is left.
func (c Chunk) Place() int {
	if c.Kind == Keyframe || c.Kind == Track {
		return 2*c.Last + 1
	}
	return 2 * c.First
}

// Sort puts chunks in the order of [Chunk.Place].
func Sort(chunks []Chunk) {
	slices.SortStableFunc(chunks, func(a, b Chunk) int { return a.Place() - b.Place() })
}
