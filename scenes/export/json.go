package export

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"
	"strings"
)

const indent = "  "

// WriteJSON writes the export as JSON.
func (d *Document) WriteJSON(w io.Writer) error {
	out := &jsonWriter{Writer: bufio.NewWriter(w)}
	out.write(bytes.TrimSuffix(encode(out, d.head, 0), []byte("\n}")))
	for _, s := range d.sections {
		out.member(s.kind+"s", "{}", len(s.names), func(i int) {
			v, err := d.resolve(s, s.names[i], ignoreLeaf)
			out.note(err)
			name, _ := json.Marshal(s.names[i]) // any string can be marshalled
			out.write(append(name, ": "...))
			out.write(encode(out, v, 2))
		})
	}
	out.member("colliders", "[]", len(d.colliders), func(i int) { out.write(encode(out, d.colliders[i], 2)) })
	out.member("samples", "[]", len(d.samples), func(i int) { out.write(encode(out, d.samples[i], 2)) })
	out.write([]byte("\n}\n"))
	out.note(out.Flush())
	return out.err
}

// jsonWriter writes one indented object a piece at a time, and stops at its first error.
type jsonWriter struct {
	*bufio.Writer
	scratch bytes.Buffer
	err     error
}

func (w *jsonWriter) note(err error) {
	if w.err == nil {
		w.err = err
	}
}

func (w *jsonWriter) write(text []byte) {
	if w.err == nil {
		_, w.err = w.Write(text)
	}
}

// member adds a map or a list to the object, between a pair of brackets.
func (w *jsonWriter) member(key, brackets string, count int, item func(i int)) {
	w.write([]byte(",\n" + indent + `"` + key + `": ` + brackets[:1]))
	for i := 0; i < count && w.err == nil; i++ {
		if i > 0 {
			w.write([]byte(","))
		}
		w.write([]byte("\n" + indent + indent))
		item(i)
	}
	if count > 0 {
		w.write([]byte("\n" + indent))
	}
	w.write([]byte(brackets[1:]))
}

// encode returns a value as it is written at a depth. The result is valid until the next call.
func encode[T any](w *jsonWriter, v T, depth int) []byte {
	w.scratch.Reset()
	encoder := json.NewEncoder(&w.scratch)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent(strings.Repeat(indent, depth), indent)
	w.note(encoder.Encode(v))
	return bytes.TrimSuffix(w.scratch.Bytes(), []byte("\n"))
}
