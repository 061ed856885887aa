// Package textfile reads text files in the encodings that editors save, and
// writes them back byte for byte. Line ends are left as they are.
package textfile

import (
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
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

var (
	utf16LE = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	utf16BE = unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
)

var forms = [...]struct {
	name  string
	mark  string
	codec encoding.Encoding // of what follows the mark
}{
	UTF8:        {"UTF-8", "", unicode.UTF8},
	UTF8BOM:     {"UTF-8 with BOM", "\xef\xbb\xbf", unicode.UTF8},
	UTF16LE:     {"UTF-16 LE", "", utf16LE},
	UTF16BE:     {"UTF-16 BE", "", utf16BE},
	UTF16LEBOM:  {"UTF-16 LE with BOM", "\xff\xfe", utf16LE},
	UTF16BEBOM:  {"UTF-16 BE with BOM", "\xfe\xff", utf16BE},
	UTF32LEBOM:  {"UTF-32 LE with BOM", "\xff\xfe\x00\x00", utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM)},
	UTF32BEBOM:  {"UTF-32 BE with BOM", "\x00\x00\xfe\xff", utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM)},
	Windows1252: {"Windows-1252", "", charmap.Windows1252},
}

// String is the encoding's usual name, such as "UTF-16 LE with BOM".
func (e Encoding) String() string { return forms[e].name }

// Encode is the inverse of Decode. If text has gained a character that
// Windows-1252 lacks, the whole of it is written as UTF-8, so nothing is lost.
func (e Encoding) Encode(text string) []byte {
	encoded, err := forms[e].codec.NewEncoder().String(text)
	if err != nil {
		return []byte(text)
	}
	return []byte(forms[e].mark + encoded)
}
