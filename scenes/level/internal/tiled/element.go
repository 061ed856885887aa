package tiled

import (
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"math"
	"strings"

	"sightline/physics2d/geom"
	"sightline/scenes/level/internal/source"
)

// Limits on the XML elements or JSON objects of all a map's files, cells aside.
const (
	maxElements = 500_000
	maxAttrs    = 3_000_000
	maxOwnAttrs = 10_000 // of one element
)

// element is an XML element, or the JSON that means the same. Names are lower case.
type element struct {
	name     string
	at       source.Place
	attrs    []attr
	children []*element
	text     []byte
	textAt   source.Place
}

type attr struct{ name, value string }

func (e *element) lookup(name string) (string, bool) {
	for _, a := range e.attrs {
		if a.name == name {
			return a.value, true
		}
	}
	return "", false
}

func (e *element) get(name string) string {
	value, _ := e.lookup(name)
	return value
}

func (r *reader) set(e *element, name, value string) {
	r.attrs++
	if r.attrs > maxAttrs {
		r.Failf(e.at, "the map has more than the limit of %d attributes", maxAttrs)
	} else if len(e.attrs) == maxOwnAttrs {
		r.Failf(e.at, tooManyAttrs, maxOwnAttrs)
	}
	e.attrs = append(e.attrs, attr{name, value})
}

const tooManyAttrs = "this has more than the limit of %d attributes"

// checkAttrs refuses a tag with too many attributes before the XML decoder gathers them all.
func (r *reader) checkAttrs(f *source.File) {
	offset := 0
	for part := range strings.SplitSeq(f.Text, "<") {
		if len(part) > maxOwnAttrs && strings.Count(part, "=") > maxOwnAttrs {
			r.Failf(source.Place{File: f, Offset: offset}, tooManyAttrs, maxOwnAttrs)
			return
		}
		offset += len(part) + 1
	}
}

func (e *element) child(name string) *element {
	for _, c := range e.children {
		if c.name == name {
			return c
		}
	}
	return nil
}

// add appends a new child to parent.
func (r *reader) add(parent *element, name string, at source.Place) *element {
	r.elements++
	if r.elements > maxElements {
		r.Failf(at, "the map has more than the limit of %d elements", maxElements)
	}
	e := &element{name: name, at: at, textAt: at}
	parent.children = append(parent.children, e)
	return e
}

// parse reads a file in either syntax, whatever its extension. Its root must be the element named.
func (r *reader) parse(f *source.File, root string) *element {
	top := &element{}
	if f.Starts('<') {
		r.parseXML(f, top)
	} else if j, err := source.ParseJSON(f); r.Keep(err) {
		r.fromJSON(top, jsonRoot(j), j)
	}
	if len(top.children) == 0 {
		r.Failf(source.Place{File: f}, "this is not a Tiled %s", root)
	} else if e := top.children[0]; e.name != root {
		r.Failf(e.at, "this is not a Tiled %s: it holds a %.40q", root, e.name)
	}
	if r.Err != nil {
		return nil
	}
	return top.children[0]
}

func (r *reader) parseXML(f *source.File, top *element) {
	r.checkAttrs(f)
	d := xml.NewDecoder(strings.NewReader(f.Text))
	d.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	open := []*element{top}
	for r.Err == nil {
		at := source.Place{File: f, Offset: int(d.InputOffset())}
		token, err := d.RawToken()
		parent := open[len(open)-1]
		if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
			r.Failf(source.Place{File: f, Offset: int(d.InputOffset())}, "not valid XML: %s", syntax.Msg)
		} else if err != nil {
			if !errors.Is(err, io.EOF) {
				r.Failf(at, "not valid XML: %w", err)
			} else if parent != top {
				r.Failf(at, "not valid XML: the file ends inside <%s>", parent.name)
			}
			return
		}
		switch t := token.(type) {
		case xml.StartElement:
			open = append(open, r.start(parent, t, at))
			if len(open) > source.MaxNesting+1 {
				r.Failf(at, "nested deeper than the limit of %d", source.MaxNesting)
			}
		case xml.EndElement:
			if parent == top || !strings.EqualFold(t.Name.Local, parent.name) {
				r.Failf(at, "not valid XML: </%s> does not close <%s>", t.Name.Local, parent.name)
				return
			}
			open = open[:len(open)-1]
		case xml.CharData:
			if parent.name == "data" || parent.name == "chunk" || parent.name == "property" || parent.name == "item" {
				if parent.text == nil {
					parent.textAt = at
				}
				parent.text = append(parent.text, t...)
			}
		}
	}
}

// start adds an XML element to its parent. Those that are one cell each become comma-separated text instead.
func (r *reader) start(parent *element, t xml.StartElement, at source.Place) *element {
	name := strings.ToLower(t.Name.Local)
	if name == "tile" && (parent.name == "data" || parent.name == "chunk") {
		gid := "0"
		for _, a := range t.Attr {
			if strings.EqualFold(a.Name.Local, "gid") {
				gid = cmp.Or(a.Value, gid)
			}
		}
		parent.text = append(append(parent.text, gid...), ',')
		return &element{name: name}
	}
	e := r.add(parent, name, at)
	for _, a := range t.Attr {
		r.set(e, strings.ToLower(a.Name.Local), a.Value)
	}
	return e
}

func (r *reader) number(e *element, name string, otherwise float64) float64 {
	text := e.get(name)
	if text == "" {
		return otherwise
	}
	return r.Number(e.at, name, text)
}

func (r *reader) whole(e *element, name string) int {
	x := r.number(e, name, 0)
	if x != math.Floor(x) {
		r.Failf(e.at, "%s must be a whole number, not %v", name, x)
	}
	return int(x)
}

func (r *reader) vec(e *element, x, y string, otherwise geom.Vec) geom.Vec {
	return geom.V(r.number(e, x, otherwise.X), r.number(e, y, otherwise.Y))
}

func (r *reader) size(e *element, width, height string, otherwise geom.Vec) geom.Vec {
	v := r.vec(e, width, height, otherwise)
	if v.X < 0 || v.Y < 0 {
		r.Failf(e.at, "%s and %s cannot be negative, but are %v and %v", width, height, v.X, v.Y)
	}
	return v
}
