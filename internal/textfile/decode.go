package textfile

import (
	"bytes"
	"fmt"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

// Decode returns raw as UTF-8 with no byte order mark, and the encoding whose
// Encode gives raw back. Binary or damaged data is an error of the form
// "name:line: cause".
func Decode(name string, raw []byte) (text string, enc Encoding, err error) {
	enc = detect(raw)
	raw = raw[len(forms[enc].mark):]
	var b strings.Builder
	b.Grow(len(raw) / forms[enc].width)
	for len(raw) > 0 {
		r, size := enc.next(raw)
		switch {
		case size == 0 && enc == Windows1252:
			return "", enc, fmt.Errorf("%s:%d: byte 0x%02X is neither UTF-8 nor Windows-1252 text; save the file as UTF-8", name, lastLine(b.String()), raw[0])
		case size == 0:
			return "", enc, fmt.Errorf("%s:%d: a character is damaged or cut short (the file is %v)", name, lastLine(b.String()), enc)
		case isBinary(r):
			return "", enc, fmt.Errorf("%s:%d: binary data, not text (control character 0x%02X)", name, lastLine(b.String()), r)
		}
		b.WriteRune(r)
		raw = raw[size:]
	}
	return b.String(), enc, nil
}

func detect(raw []byte) Encoding {
	// The UTF-32 LE mark begins with the UTF-16 LE one.
	for _, e := range []Encoding{UTF8BOM, UTF32LEBOM, UTF32BEBOM, UTF16LEBOM, UTF16BEBOM} {
		if bytes.HasPrefix(raw, []byte(forms[e].mark)) {
			return e
		}
	}
	// Unmarked UTF-16 shows in its ASCII characters, each of which has a zero on the same side.
	head := raw[:min(len(raw), 4096)]
	var little, big int
	for i := 0; i+1 < len(head); i += 2 {
		if a, b := head[i], head[i+1]; a != 0 && b == 0 {
			little++
		} else if a == 0 && b != 0 {
			big++
		}
	}
	switch {
	case little > big && 16*little > len(head):
		return UTF16LE
	case big > little && 16*big > len(head):
		return UTF16BE
	case utf8.Valid(raw):
		return UTF8
	}
	return Windows1252
}

// next decodes the first character of raw. The size is 0 if there is no valid one.
func (e Encoding) next(raw []byte) (r rune, size int) {
	form := &forms[e]
	switch {
	case len(raw) < form.width:
	case form.width == 4:
		if r = rune(form.order.Uint32(raw)); utf8.ValidRune(r) {
			return r, 4
		}
	case form.width == 2:
		if r = rune(form.order.Uint16(raw)); !utf16.IsSurrogate(r) {
			return r, 2
		}
		if len(raw) >= 4 {
			if r = utf16.DecodeRune(r, rune(form.order.Uint16(raw[2:]))); r != utf8.RuneError {
				return r, 4
			}
		}
	case e == Windows1252:
		if r = charmap.Windows1252.DecodeByte(raw[0]); r != utf8.RuneError {
			return r, 1
		}
	default:
		if r, size = utf8.DecodeRune(raw); r != utf8.RuneError || size > 1 {
			return r, size
		}
	}
	return 0, 0
}

// isBinary allows the control characters that turn up in text: white space, escape and the DOS end mark.
func isBinary(r rune) bool {
	return r < ' ' && !strings.ContainsRune("\t\n\v\f\r\x1a\x1b", r)
}

// lastLine counts from 1, taking LF, CRLF and CR alike as line ends.
func lastLine(text string) int {
	return 1 + strings.Count(text, "\n") + strings.Count(text, "\r") - strings.Count(text, "\r\n")
}
