package textfile

import (
	"bytes"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
	"pgregory.net/rapid"
)

func TestEveryEncodingRoundTrips(t *testing.T) {
	for want, oracle := range map[Encoding]encoding.Encoding{
		UTF8:        unicode.UTF8,
		UTF8BOM:     unicode.UTF8BOM,
		UTF16LE:     unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM),
		UTF16BE:     unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
		UTF16LEBOM:  unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
		UTF16BEBOM:  unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
		UTF32LEBOM:  utf32.UTF32(utf32.LittleEndian, utf32.UseBOM),
		UTF32BEBOM:  utf32.UTF32(utf32.BigEndian, utf32.UseBOM),
		Windows1252: charmap.Windows1252,
	} {
		text := "name: “Café” €\r\n\tb: 1\rc\n"
		if want != Windows1252 {
			text = "一衛兵 🐺 \ufffd" + text
		}
		raw, err := oracle.NewEncoder().Bytes([]byte(text))
		if err != nil {
			t.Fatal(err)
		}
		got, enc, err := Decode("a.yaml", raw)
		if got != text || enc != want || err != nil || !bytes.Equal(enc.Encode(got), raw) {
			t.Errorf("%v: got %q as %v, %v", want, got, enc, err)
		}
	}
}

func TestWhateverDecodesEncodesToTheSameBytes(t *testing.T) {
	piece := rapid.SampledFrom([]string{"a", "a\x00", "\x00a", "\n", "\xe9", "\xc3\xa9", "\x3d\xd8", "\x3a\xdc", "\x81", "\xff\xfe", "\x00\x00"})
	rapid.Check(t, func(t *rapid.T) {
		for _, form := range forms {
			raw := form.mark + strings.Join(rapid.SliceOfN(piece, 0, 6).Draw(t, "pieces"), "")
			if text, enc, err := Decode("a", []byte(raw)); err == nil && string(enc.Encode(text)) != raw {
				t.Fatalf("%q as %v came back as %q", raw, enc, enc.Encode(text))
			}
		}
	})
}

func TestNewCharactersOutgrowWindows1252(t *testing.T) {
	if got := string(Windows1252.Encode("é衛")); got != "é衛" {
		t.Errorf("got %q", got)
	}
}

func TestBadDataNamesLineAndCause(t *testing.T) {
	for raw, want := range map[string]string{
		"first: 1\r\nsecond: 2\rthird\x00": "a.yaml:3: binary data",
		"PK\x03\x04":                       "a.yaml:1: binary data",
		"\x00\x00\x00\x00":                 "a.yaml:1: binary data",
		"a\n\x81":                          "a.yaml:2: byte 0x81 is neither",
		"\xef\xbb\xbfa\n\xe9":              "a.yaml:2: a character is damaged",
		"\xff\xfea\x00\n\x00b":             "a.yaml:2: a character is damaged or cut short (the file is UTF-16 LE with BOM)",
		"\xef\xbb\xbf\ufffd\n\xef\xbf":     "a.yaml:2: a character is damaged",
		"\xfe\xff\xd8\x3d\x00a":            "a.yaml:1: a character is damaged",
	} {
		if _, _, err := Decode("a.yaml", []byte(raw)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", raw, err, want)
		}
	}
}
