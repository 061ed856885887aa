// Package packedpath writes a long path as a short text: base64 of varints, each
// the change in one number from the point before.
package packedpath

import (
	"encoding/base64"
	"encoding/binary"
	"errors"
)

// How many steps make a second, a metre and a degree.
const (
	PerSecond = 6000
	PerMetre  = 10_000
	PerDegree = 100
)

// Point is a time, x, y and facing, in whole steps.
type Point [4]int64

// Pack returns the text of a path. Unless faced, it leaves out the facings.
func Pack(path []Point, faced bool) string {
	width := 3
	if faced {
		width = 4
	}
	raw, last := []byte{byte(width)}, Point{}
	for _, p := range path {
		for i := range width {
			raw = binary.AppendVarint(raw, p[i]-last[i])
		}
		last = p
	}
	return base64.RawStdEncoding.EncodeToString(raw)
}

var errDamaged = errors.New("it is not a packed path")

// Unpack calls visit with each point of a text that Pack wrote, until it returns an error.
func Unpack(text string, visit func(p Point, faced bool) error) error {
	raw, err := base64.RawStdEncoding.DecodeString(text)
	if err != nil || len(raw) == 0 || raw[0] < 3 || raw[0] > 4 {
		return errDamaged
	}
	width, p := int(raw[0]), Point{}
	for raw = raw[1:]; len(raw) > 0 && err == nil; err = visit(p, width == 4) {
		for i := range width {
			change, n := binary.Varint(raw)
			if n <= 0 {
				return errDamaged
			}
			p[i], raw = p[i]+change, raw[n:]
		}
	}
	return err
}
