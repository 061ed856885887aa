package tiled

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"io"
	"strings"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zlib"
	"github.com/klauspost/compress/zstd"

	"sightline/scenes/level/internal/tilemap"
)

// readChunks reads a tile layer's cells: one chunk, or many in an infinite map.
func (r *reader) readChunks(layer *element, sets *palette) []tilemap.Chunk {
	data := layer.child("data")
	if data == nil {
		data = layer // in JSON the layer holds these itself
	}
	var chunks []tilemap.Chunk
	read := func(e *element, at, size image.Point) {
		if r.Keep(r.m.CountCells(e.at, size.X, size.Y)) && size.X > 0 && size.Y > 0 {
			cells := r.readCells(data, e, size.X*size.Y)
			for i, gid := range cells {
				if gid != 0 {
					cells[i] = uint32(r.cell(sets, e.at, gid))
				}
			}
			chunks = append(chunks, tilemap.Chunk{Rectangle: image.Rectangle{Min: at, Max: at.Add(size)}, Cells: cells})
		}
	}
	point := func(e *element, x, y string) image.Point { return image.Pt(r.whole(e, x), r.whole(e, y)) }
	for _, c := range data.children {
		if c.name == "chunk" {
			read(c, point(c, "x", "y"), point(c, "width", "height"))
		}
	}
	if empty := len(bytes.TrimSpace(data.text)) == 0; data.child("chunk") != nil || empty && r.infinite {
		return chunks
	}
	size := point(layer, "width", "height")
	if size == (image.Point{}) {
		size = r.cells
	}
	if size.X == 0 || size.Y == 0 {
		r.Failf(layer.at, "the layer %.40q needs a width and a height", layer.get("name"))
	}
	read(data, point(layer, "x", "y"), size)
	return chunks
}

// readCells decodes the text of e, in the encoding that format states.
func (r *reader) readCells(format, e *element, count int) []uint32 {
	switch encoding := strings.ToLower(format.get("encoding")); {
	case encoding == "base64" && (format.name == "data" || e.get("packed") != ""), encoding == "" && e.get("packed") != "":
		cells, err := r.unpack(e.text, strings.ToLower(format.get("compression")), count)
		if err != nil {
			r.Failf(e.at, "%w", err)
		}
		return cells
	case encoding == "csv", encoding == "", encoding == "base64":
		return r.Cells(e.textAt, string(e.text), count)
	default:
		r.Failf(format.at, "the encoding must be csv or base64, not %.40q", encoding)
		return nil
	}
}

// unpack decompresses no more than the cells it expects, so a small file cannot ask for unbounded memory.
func (r *reader) unpack(text []byte, compression string, count int) ([]uint32, error) {
	text = bytes.Map(func(c rune) rune {
		if c <= ' ' || c == '=' {
			return -1
		}
		return c
	}, text)
	packed, err := base64.RawStdEncoding.AppendDecode(nil, text)
	if err != nil {
		return nil, errors.New("the data is not valid base64")
	}
	stream, err := r.decompressor(compression, bytes.NewReader(packed))
	if err != nil {
		return nil, err
	}
	cells := make([]uint32, 0, count)
	buf := make([]byte, min(4*count+4, 1<<16))
	for {
		n, err := fill(stream, buf)
		if len(cells)+(n+3)/4 > count {
			return nil, fmt.Errorf("the data has more than the %d cells that its width and height call for", count)
		}
		for i := 0; i+4 <= n; i += 4 {
			cells = append(cells, binary.LittleEndian.Uint32(buf[i:]))
		}
		switch {
		case err == nil:
		case !errors.Is(err, io.EOF):
			return nil, fmt.Errorf("the %s data is damaged: %w", compression, err)
		case len(cells) < count:
			return nil, fmt.Errorf("the data has %d cells, but its width and height call for %d", len(cells), count)
		default:
			return cells, nil
		}
	}
}

// fill is io.ReadFull, except that it tells a clean end from a stream that was cut short.
func fill(r io.Reader, buf []byte) (n int, err error) {
	for n < len(buf) && err == nil {
		var more int
		more, err = r.Read(buf[n:])
		n += more
	}
	return n, err
}

func (r *reader) decompressor(compression string, packed io.Reader) (stream io.Reader, err error) {
	switch compression {
	case "":
		return packed, nil
	case "zlib":
		stream, err = zlib.NewReader(packed)
	case "gzip":
		stream, err = gzip.NewReader(packed)
	case "zstd":
		if r.zstd == nil {
			r.zstd, err = zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecoderLowmem(true), zstd.WithDecoderMaxWindow(4*tilemap.MaxCells))
		}
		if err == nil {
			stream, err = r.zstd, r.zstd.Reset(packed)
		}
	default:
		return nil, fmt.Errorf("the compression must be zlib, gzip or zstd, not %.40q", compression)
	}
	if err != nil {
		return nil, fmt.Errorf("the %s data is damaged: %w", compression, err)
	}
	return stream, nil
}
