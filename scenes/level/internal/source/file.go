package source

import (
	"fmt"
	"regexp"
	"strings"

	"sightline/internal/textfile"
)

// File is the text of one file, in UTF-8.
type File struct{ Name, Text string }

var xmlEncoding = regexp.MustCompile(`^\s*<\?xml[^>]*encoding\s*=\s*["']([^"']+)["']`)

// Decode turns a file's bytes into text. An XML declaration's encoding counts only when the bytes are not Unicode,
// because editors convert a file without updating that line.
func Decode(name string, raw []byte) (*File, error) {
	text, found, err := textfile.Decode(name, raw)
	if err != nil {
		return nil, err
	}
	f := &File{name, text}
	m := xmlEncoding.FindStringSubmatch(text[:min(len(text), 200)])
	if found != textfile.Windows1252 || m == nil || strings.HasPrefix(strings.ToLower(m[1]), "utf") {
		return f, nil
	}
	var known bool
	f.Text, known = decodeAs(m[1], raw)
	if !known {
		f.Text = text
		return nil, Place{File: f}.Errorf("cannot read the encoding %q; save the file as UTF-8", m[1])
	}
	return f, nil
}

// Starts reports whether the first character that is not white space is c.
func (f *File) Starts(c byte) bool {
	text := strings.TrimLeft(f.Text, space)
	return text != "" && text[0] == c
}

const space = " \t\r\n"

// Place is a byte offset in a file.
type Place struct {
	File   *File
	Offset int
}

// String is "file:line".
func (p Place) String() string {
	before := p.File.Text[:max(0, min(p.Offset, len(p.File.Text)))]
	return fmt.Sprintf("%s:%d", p.File.Name, 1+max(strings.Count(before, "\n"), strings.Count(before, "\r")))
}

// Errorf returns an error of the form "file:line: cause".
func (p Place) Errorf(format string, args ...any) error {
	return placedError{p, fmt.Errorf(format, args...)}
}

// placedError counts lines only when it is shown, since that takes a pass over the file.
type placedError struct {
	at    Place
	cause error
}

func (e placedError) Error() string { return e.at.String() + ": " + e.cause.Error() }
func (e placedError) Unwrap() error { return e.cause }

// Short cuts a name or a property's value to a length beyond any that means something here. Templates and groups
// repeat their texts, so a huge one would cost far more than its share of the file.
func Short(text string) string {
	const longest = 256
	if len(text) <= longest {
		return text
	}
	return strings.ToValidUTF8(text[:longest], "")
}

// Faults keeps the first error of a reader, so that the reader need not check every field it reads.
type Faults struct{ Err error }

// Keep remembers err if it is the first, and reports whether all is still well.
func (f *Faults) Keep(err error) bool {
	if f.Err == nil {
		f.Err = err
	}
	return f.Err == nil
}

// Failf remembers an error at a place, if it is the first.
func (f *Faults) Failf(at Place, format string, args ...any) {
	if f.Err == nil {
		f.Err = at.Errorf(format, args...)
	}
}
