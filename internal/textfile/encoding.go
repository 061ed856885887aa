// Package textfile reads text files in the encodings that editors save, and
// writes them back byte for byte. Line ends are left as they are.
package textfile

import (
	"encoding/binary"
	"unicode/utf16"

	"golang.org/x/text/encoding/charmap"
)

// Encoding is the way a file's text is stored. The zero value is plain UTF-8.
type Encoding uint8

// The encodings that Decode recognises. Those ending in BOM start with a byte order mark.
const (
	UTF8 Encoding = iota
	UTF8BOM
	UTF16LE
	UTF16BE
	UTF16LEBOM
	UTF16BEBOM
	UTF32LEBOM
	UTF32BEBOM
	Windows1252 // assumed for unmarked text that is not valid UTF-8
)

type byteOrder interface {
	binary.ByteOrder
	binary.AppendByteOrder
}

var forms = [...]struct {
	name  string
	mark  string
	width int // bytes in a code unit
	order byteOrder
}{
	UTF8:        {"UTF-8", "", 1, nil},
	UTF8BOM:     {"UTF-8 with BOM", "\xef\xbb\xbf", 1, nil},
	UTF16LE:     {"UTF-16 LE", "", 2, binary.LittleEndian},
	UTF16BE:     {"UTF-16 BE", "", 2, binary.BigEndian},
	UTF16LEBOM:  {"UTF-16 LE with BOM", "\xff\xfe", 2, binary.LittleEndian},
	UTF16BEBOM:  {"UTF-16 BE with BOM", "\xfe\xff", 2, binary.BigEndian},
	UTF32LEBOM:  {"UTF-32 LE with BOM", "\xff\xfe\x00\x00", 4, binary.LittleEndian},
	UTF32BEBOM:  {"UTF-32 BE with BOM", "\x00\x00\xfe\xff", 4, binary.BigEndian},
	Windows1252: {"Windows-1252", "", 1, nil},
}

// String is the encoding's usual name, such as "UTF-16 LE with BOM".
func (e Encoding) String() string { return forms[e].name }

// Encode is the inverse of Decode. If text has gained a character that
// Windows-1252 lacks, the whole of it is written as UTF-8, so nothing is lost.
func (e Encoding) Encode(text string) []byte {
	form := forms[e]
	out := append(make([]byte, 0, len(form.mark)+len(text)*form.width), form.mark...)
	switch {
	case form.width == 2:
		for _, unit := range utf16.Encode([]rune(text)) {
			out = form.order.AppendUint16(out, unit)
		}
	case form.width == 4:
		for _, r := range text {
			out = form.order.AppendUint32(out, uint32(r))
		}
	case e == Windows1252:
		for _, r := range text {
			b, ok := charmap.Windows1252.EncodeRune(r)
			if !ok {
				return []byte(text)
			}
			out = append(out, b)
		}
	default:
		out = append(out, text...)
	}
	return out
}
