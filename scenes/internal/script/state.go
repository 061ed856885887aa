package script

import (
	"fmt"

	"go.starlark.net/starlark"

	"sightline/ai"
	"sightline/physics2d/geom"
)

const maxStateWords = 10_000

// memory is a script's state as plain data.
type memory struct {
	Version uint64 // of the script that saved it. Another starts afresh.
	Cells   []cell // a dict, with each container followed by what it holds
}

type form uint8

const (
	noneForm form = iota
	boolForm
	intForm
	floatForm
	stringForm
	vectorForm
	objectForm
	listForm
	tupleForm
	dictForm
)

// cell is one value.
type cell struct {
	Form form
	N    int64 // a bool, an int, an entity, or how many values a container holds
	geom.Vec
	Text string
}

// keep saves the state that a pulse leaves.
func (m *memory) keep(r *run, state *starlark.Dict) error {
	if weight(state) > maxStateWords {
		return fmt.Errorf("the state holds itself, or more than the limit of %d values", maxStateWords)
	}
	m.Version, m.Cells = r.program.version, m.Cells[:0]
	return m.add(state)
}

func (m *memory) add(v starlark.Value) (err error) {
	var c cell
	var items []starlark.Value
	switch v := v.(type) {
	case starlark.NoneType:
	case starlark.Bool:
		if c.Form = boolForm; v {
			c.N = 1
		}
	case starlark.Int:
		c.Form, err = intForm, starlark.AsInt(v, &c.N)
	case starlark.Float:
		c.Form, err = floatForm, (*number)(&c.X).Unpack(v)
	case starlark.String:
		c.Form, c.Text = stringForm, string(v)
	case vector:
		c.Form, err = vectorForm, (*vector)(&c.Vec).Unpack(v)
	case object:
		c.Form, c.N = objectForm, int64(v.entity)
	case *starlark.List:
		c.Form = listForm
		for item := range v.Elements() {
			items = append(items, item)
		}
	case starlark.Tuple:
		c.Form, items = tupleForm, v
	case *starlark.Dict:
		c.Form = dictForm
		for key, item := range v.Entries() {
			items = append(items, key, item)
		}
	default:
		return fmt.Errorf("the state can't hold a %s: keep numbers, strings, vectors, objects, lists, tuples and dicts", v.Type())
	}
	if err != nil {
		return fmt.Errorf("the state can't hold %v: %w", v, err)
	}
	c.N += int64(len(items))
	m.Cells = append(m.Cells, c)
	for i := 0; i < len(items) && err == nil; i++ {
		err = m.add(items[i])
	}
	return err
}

// recall returns the state as a new dict.
func (m *memory) recall(r *run) *starlark.Dict {
	if cells := m.Cells; m.Version == r.program.version {
		if state, ok := take(r, &cells, 0).(*starlark.Dict); ok {
			return state
		}
	}
	return new(starlark.Dict)
}

// take reads one value from the front of cells. They may come from a damaged recording.
func take(r *run, cells *[]cell, depth int) starlark.Value {
	if len(*cells) == 0 {
		return starlark.None
	}
	c := (*cells)[0]
	*cells = (*cells)[1:]
	switch c.Form {
	case boolForm:
		return starlark.Bool(c.N != 0)
	case intForm:
		return starlark.MakeInt64(c.N)
	case floatForm:
		return starlark.Float(c.X)
	case stringForm:
		return starlark.String(c.Text)
	case vectorForm:
		return vector(c.Vec)
	case objectForm:
		return r.objectOrNone(ai.Entity(c.N))
	}
	var items []starlark.Value
	for ; c.N > 0 && len(*cells) > 0 && depth <= maxNesting; c.N-- {
		items = append(items, take(r, cells, depth+1))
	}
	switch c.Form {
	case listForm:
		return starlark.NewList(items)
	case tupleForm:
		return starlark.Tuple(items)
	case dictForm:
		dict := starlark.NewDict(len(items) / 2)
		for i := 1; i < len(items); i += 2 {
			_ = dict.SetKey(items[i-1], items[i]) // only damage gives a key that can't be one
		}
		return dict
	}
	return starlark.None
}
