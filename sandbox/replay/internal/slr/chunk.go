// Package slr is the container of a recording: a preamble, and then
// checksummed, compressed chunks. It does not know what the chunks mean.
//
// Numbers are little-endian. A chunk is:
//
//	kind      1 byte
//	first     4 bytes, the first tick that it is about
//	last      4 bytes
//	size      4 bytes, of the contents
//	stored    4 bytes, of what follows
//	contents  Zstandard
//	checksum  4 bytes, CRC-32C of all the above
package slr

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"sync"

	"github.com/klauspost/compress/zstd"
)

// Kind says what a chunk holds. A reader skips kinds that it does not know.
type Kind byte

// The kinds of chunk.
const (
	Header    Kind = 'H'
	Bookmarks Kind = 'B'
	Logged    Kind = 'L'
	Commands  Kind = 'C'
	Events    Kind = 'E'
	Keyframe  Kind = 'K' // ticks of the track, of which the first is whole
	Track     Kind = 'T' // ticks that go on from the chunk before
	End       Kind = 'Z'
)

// Limits on a chunk's contents.
const (
	MaxSize = 64 << 20
	// MaxRatio bounds the contents as a multiple of the stored size, so that a
	// small file can't stand for a huge one. Writers pad to keep within it.
	MaxRatio = 64
)

const (
	headSize     = 17
	checksumSize = 4
)

var (
	le         = binary.LittleEndian
	castagnoli = crc32.MakeTable(crc32.Castagnoli)

	errChecksum = errors.New("a checksum is wrong")
	errCutOff   = errors.New("it is cut off")
)

// The options are constant and valid, so no constructor fails.
var (
	compressor = sync.OnceValue(func() *zstd.Encoder {
		e, _ := zstd.NewWriter(nil, zstd.WithEncoderCRC(false), zstd.WithWindowSize(1<<20), zstd.WithEncoderConcurrency(2), zstd.WithAllLitEntropyCompression(true))
		return e
	})
	// The track is coded already, so looking hard for repeats in it is wasted.
	skimmer = sync.OnceValue(func() *zstd.Encoder {
		e, _ := zstd.NewWriter(nil, zstd.WithEncoderCRC(false), zstd.WithWindowSize(1<<20),
			zstd.WithEncoderConcurrency(1), zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithNoEntropyCompression(true))
		return e
	})
	decompressor = sync.OnceValue(func() *zstd.Decoder {
		d, _ := zstd.NewReader(nil, zstd.WithDecoderMaxMemory(MaxSize), zstd.WithDecodeAllCapLimit(true))
		return d
	})
)

// Chunk says where a chunk is, in memory or in a file. It never changes.
type Chunk struct {
	Kind        Kind
	First, Last int
	from        io.ReaderAt
	offset      int64
	length      int
}

// New compresses contents into a chunk in memory.
func New(kind Kind, first, last int, contents []byte) Chunk {
	const skippableFrame = 0x184d2a50
	encoder := compressor
	if kind == Keyframe || kind == Track {
		encoder = skimmer
	}
	b := encoder().EncodeAll(contents, make([]byte, headSize))
	if short := len(contents)/MaxRatio + 1 - len(b); short > 0 {
		b = append(le.AppendUint32(le.AppendUint32(b, skippableFrame), uint32(short)), make([]byte, short)...)
	}
	b[0] = byte(kind)
	for i, n := range [...]int{first, last, len(contents), len(b) - headSize} {
		le.PutUint32(b[1+4*i:], uint32(n))
	}
	b = bytes.Clone(le.AppendUint32(b, crc32.Checksum(b, castagnoli)))
	return Chunk{Kind: kind, First: first, Last: last, from: bytes.NewReader(b), length: len(b)}
}

// In returns the chunk's copy at an offset in a file.
func (c Chunk) In(file io.ReaderAt, offset int64) Chunk {
	c.from, c.offset = file, offset
	return c
}

// Bytes returns the chunk as a file holds it.
func (c Chunk) Bytes() ([]byte, error) { return c.read(nil) }

// Size returns how many bytes the chunk takes, compressed.
func (c Chunk) Size() int { return c.length }

func (c Chunk) read(buf []byte) ([]byte, error) {
	if cap(buf) < c.length {
		buf = make([]byte, c.length)
	}
	buf = buf[:c.length]
	if err := readAt(c.from, buf, c.offset); err != nil {
		return nil, err
	}
	if end := len(buf) - checksumSize; crc32.Checksum(buf[:end], castagnoli) != le.Uint32(buf[end:]) {
		return nil, errChecksum
	}
	return buf, nil
}

func readAt(from io.ReaderAt, buf []byte, offset int64) error {
	n, err := from.ReadAt(buf, offset)
	if n == len(buf) {
		return nil
	}
	if errors.Is(err, io.EOF) {
		return errCutOff
	}
	return err
}

// Contents returns what the chunk was made from.
func (c Chunk) Contents() ([]byte, error) {
	b, err := c.Bytes()
	if err != nil {
		return nil, err
	}
	size := int(le.Uint32(b[9:]))
	if err := checkSize(size, len(b)); err != nil {
		return nil, err
	}
	contents, err := decompressor().DecodeAll(b[headSize:len(b)-checksumSize], make([]byte, 0, size))
	if err != nil || len(contents) != size {
		return nil, errors.New("a chunk does not decompress")
	}
	return contents, nil
}

func checkSize(size, length int) error {
	if size < 0 || size > MaxSize || size/MaxRatio > length {
		return fmt.Errorf("a chunk is over the limit of %d MiB, or %d times its stored size", MaxSize>>20, MaxRatio)
	}
	return nil
}
