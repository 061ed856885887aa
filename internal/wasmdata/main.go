// Wasmdata joins the data segments of a WebAssembly file that Go has linked, in place.
//
// The linker leaves out each short run of zeros, at the cost of up to 100,000 headers. That makes the file smaller, but
// its gzipped form larger. Memory starts as zeros, so to put them back changes nothing else.
package main

import (
	"bytes"
	"encoding/binary"
	"errors"
	"log"
	"os"
	"slices"

	"sightline/internal/atomicfile"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: wasmdata FILE.wasm")
	}
	module, err := os.ReadFile(os.Args[1])
	if err == nil {
		module, err = join(module)
	}
	if err == nil {
		err = atomicfile.Write(os.Args[1], module)
	}
	if err != nil {
		log.Fatal(err)
	}
}

const (
	preamble    = "\x00asm\x01\x00\x00\x00"
	dataSection = 11
	// A segment is: to memory 0, i32.const, its address, end, its length and its bytes.
	opening, closing = "\x00\x41", "\x0b"
	longestGap       = 4096
)

var errForm = errors.New("the file is not laid out as Go's linker does it")

// reader takes pieces off the front of some bytes. After an error, they are all empty.
type reader struct {
	rest []byte
	err  error
}

func (r *reader) take(n uint64) (piece []byte) {
	if n > uint64(len(r.rest)) {
		r.rest, r.err = nil, errForm
		return nil
	}
	piece, r.rest = r.rest[:n], r.rest[n:]
	return piece
}

func (r *reader) expect(text string) {
	if string(r.take(uint64(len(text)))) != text {
		r.rest, r.err = nil, errForm
	}
}

func (r *reader) number() uint64 {
	x, size := binary.Uvarint(r.rest)
	if size <= 0 {
		r.rest, r.err = nil, errForm
		return 0
	}
	r.rest = r.rest[size:]
	return x
}

func join(module []byte) ([]byte, error) {
	r, out := &reader{rest: module}, []byte(preamble)
	for r.expect(preamble); len(r.rest) > 0; {
		id := r.number()
		body := r.take(r.number())
		if id == dataSection {
			var err error
			if body, err = joinSegments(body); err != nil {
				return nil, err
			}
		}
		out = append(binary.AppendUvarint(append(out, byte(id)), uint64(len(body))), body...)
	}
	return out, r.err
}

func joinSegments(section []byte) ([]byte, error) {
	type segment struct{ address, data []byte } // the address as it is written, which is signed
	var joined []segment
	r, end := &reader{rest: section}, uint64(0)
	for n := r.number(); n > 0 && r.err == nil; n-- {
		r.expect(opening)
		written := r.rest
		address := r.number()
		written = written[:len(written)-len(r.rest)]
		r.expect(closing)
		data := r.take(r.number())
		if len(joined) == 0 || address < end || address > end+longestGap {
			joined = append(joined, segment{written, bytes.Clone(data)})
		} else {
			last := &joined[len(joined)-1]
			last.data = append(append(last.data, make([]byte, address-end)...), data...)
		}
		end = address + uint64(len(data))
	}
	out := binary.AppendUvarint(nil, uint64(len(joined)))
	for _, s := range joined {
		out = append(out, slices.Concat([]byte(opening), s.address, []byte(closing), binary.AppendUvarint(nil, uint64(len(s.data))), s.data)...)
	}
	return out, r.err
}
