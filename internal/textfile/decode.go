package textfile

import (
	"bytes"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
)

// Decode returns raw as UTF-8 with no byte order mark, and the encoding whose
// Encode gives raw back. Binary or damaged data is an error of the form
// "name:line: cause".
func Decode(name string, raw []byte) (text string, enc Encoding, err error) {
	enc = detect(raw)
	raw = raw[len(forms[enc].mark):]
	if text, err = forms[enc].codec.NewDecoder().String(string(raw)); err != nil {
		return "", enc, fmt.Errorf("%s: %w", name, err)
	}
	text, damage := soundPart(text, raw, forms[enc].codec)
	if i := strings.IndexFunc(text, isBinary); i >= 0 {
		return "", enc, fmt.Errorf("%s:%d: binary data, not text (control character 0x%02X)", name, lastLine(text[:i]), text[i])
	}
	switch {
	case len(damage) == 0:
		return text, enc, nil
	case enc == Windows1252:
		return "", enc, fmt.Errorf("%s:%d: byte 0x%02X is neither UTF-8 nor Windows-1252 text; save the file as UTF-8", name, lastLine(text), damage[0])
	}
	return "", enc, fmt.Errorf("%s:%d: a character is damaged or cut short (the file is %v)", name, lastLine(text), enc)
}

// soundPart returns the decoded text up to the first damage, and the raw bytes from there on. A decoder writes U+FFFD
// for damage, but a file may hold that character too, so this finds the first one that does not encode to its bytes.
func soundPart(text string, raw []byte, codec encoding.Encoding) (sound string, damage []byte) {
	const replacement = string(utf8.RuneError)
	if !strings.Contains(text, replacement) {
		return text, nil
	}
	encoder, length := codec.NewEncoder(), 0
	for piece := range strings.SplitAfterSeq(text, replacement) {
		encoded, err := encoder.String(piece)
		if err != nil || !bytes.HasPrefix(raw, []byte(encoded)) {
			piece = strings.TrimSuffix(piece, replacement)
			encoded, _ = encoder.String(piece) // it was decoded, so it encodes
			return text[:length+len(piece)], raw[len(encoded):]
		}
		raw, length = raw[len(encoded):], length+len(piece)
	}
	return text, nil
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

// isBinary allows the control characters that turn up in text: white space, escape and the DOS end mark.
func isBinary(r rune) bool {
	return r < ' ' && !strings.ContainsRune("\t\n\v\f\r\x1a\x1b", r)
}

// lastLine counts from 1, taking LF, CRLF and CR alike as line ends.
func lastLine(text string) int {
	return 1 + strings.Count(text, "\n") + strings.Count(text, "\r") - strings.Count(text, "\r\n")
}
