package slr

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
)

// Version is the newest format that this build reads, and the one it writes.
const Version = 1

// Magic starts every recording. Like PNG's, it shows when a file was treated as text.
const Magic = "\x89SLR\r\n\x1a\n"

// MaxChunks bounds the chunks of a file. A second takes up to three.
const MaxChunks = 1 << 20

// AppendPreamble appends the start of a file, which is the same in every
// version: Magic, the version in four bytes, and the writer's name after its
// length in one.
func AppendPreamble(buf []byte, build string) []byte {
	build = build[:min(len(build), 255)]
	return append(append(le.AppendUint32(append(buf, Magic...), Version), byte(len(build))), build...)
}

// File is a recording's container.
type File struct {
	Build string // the version of Sightline that wrote it
	from  io.ReaderAt
	start int64
}

// Open reads the preamble.
func Open(from io.ReaderAt) (File, error) {
	const fixed = len(Magic) + 5
	b := make([]byte, fixed+255)
	n, err := from.ReadAt(b, 0)
	switch b = b[:n]; {
	case err != nil && !errors.Is(err, io.EOF):
		return File{}, err
	case n == 0:
		return File{}, errors.New("the file is empty")
	case !bytes.HasPrefix([]byte(Magic), b[:min(n, len(Magic))]):
		return File{}, errors.New("it is not a Sightline recording")
	case n < fixed || n < fixed+int(b[fixed-1]):
		return File{}, errors.New("the recording is cut off before its scene")
	}
	end := fixed + int(b[fixed-1])
	f := File{Build: string(b[fixed:end]), from: from, start: int64(end)}
	if version := le.Uint32(b[len(Magic):]); version > Version {
		return File{}, fmt.Errorf("the recording is in format %d, written by Sightline %q, and this build reads up to format %d; use a newer one", version, f.Build, Version)
	}
	return f, nil
}

// Chunks yields each chunk before the End, with its checksum checked. Where
// there is no sound End, the last thing that it yields is the reason.
func (f File) Chunks() iter.Seq2[Chunk, error] {
	return func(yield func(Chunk, error) bool) {
		var buf []byte
		offset := f.start
		for range MaxChunks {
			c, err := f.chunkAt(offset)
			if err == nil {
				buf, err = c.read(buf)
			}
			if (err == nil && c.Kind == End) || !yield(c, err) || err != nil {
				return
			}
			offset += int64(c.length)
		}
		yield(Chunk{}, fmt.Errorf("it is over the limit of %d chunks", MaxChunks))
	}
}

func (f File) chunkAt(offset int64) (Chunk, error) {
	var head [headSize]byte
	if err := readAt(f.from, head[:], offset); err != nil {
		return Chunk{}, err
	}
	first, last, size, stored := le.Uint32(head[1:]), le.Uint32(head[5:]), le.Uint32(head[9:]), le.Uint32(head[13:])
	if first > last || last >= 1<<30 || stored > MaxSize+MaxSize/8 {
		return Chunk{}, errors.New("a chunk's head makes no sense")
	}
	c := Chunk{Kind(head[0]), int(first), int(last), f.from, offset, headSize + int(stored) + checksumSize}
	return c, checkSize(int(size), c.length)
}
