package export

import (
	"cmp"
	"encoding/csv"
	"encoding/json"
	"io"
	"strconv"
	"strings"

	"sightline/ai/setting"
)

// row is one setting of an archetype or an agent.
type row struct {
	kind, name, path, unit string
	value                  setting.Value
}

// WriteCSV writes a line for each value: its kind, its owner's name, its path,
// the value and its unit. The kinds are export, for the version and the
// conventions, then attitude, archetype, agent, collider and sample. A value that is a
// list or a map is written as JSON.
func (d *Document) WriteCSV(w io.Writer) error {
	f, out := &d.head, csv.NewWriter(w)
	write := func(r row) {
		_ = out.Write([]string{r.kind, guard(r.name), guard(r.path), cell(r.value), guard(r.unit)})
	} // Error reports it
	_ = out.Write([]string{"kind", "name", "setting", "value", "unit"}) // likewise
	top := struct {
		Version int      `json:"sightline_export"`
		Engine  string   `json:"engine"`
		Variant string   `json:"variant,omitempty"`
		View    string   `json:"view,omitempty"`
		Gravity float64  `json:"gravity,omitempty"`
		Layers  []string `json:"layers"`
		Conventions
	}{f.Version, f.Engine, f.Variant, f.View, f.Gravity, f.Layers, f.Conventions}
	if err := fields(top, func(e setting.Entry) { write(row{"export", f.Scene, e.Key, "", e.Value}) }); err != nil {
		return err
	}
	for _, r := range d.attitudes {
		write(r)
	}
	for _, s := range d.sections {
		for _, name := range s.names {
			_, err := d.resolve(s, name, func(path string, v setting.Value, unit string) { write(row{s.kind, name, path, unit, v}) })
			if err = cmp.Or(err, out.Error()); err != nil {
				return err
			}
		}
	}
	units := map[string]string{"facing": f.Conventions.Angle}
	for _, key := range []string{"at", "height", "shape", "target", "target_radius", "target_height", "noise_radius", "contact"} {
		units[key] = f.Conventions.Length
	}
	numbered := func(kind string, i int) func(setting.Entry) {
		return func(e setting.Entry) { write(row{kind, strconv.Itoa(i), e.Key, units[e.Key], e.Value}) }
	}
	for i, c := range d.colliders {
		if err := fields(c, numbered("collider", i)); err != nil {
			return err
		}
	}
	for i, s := range d.samples {
		if err := fields(s, numbered("sample", i)); err != nil {
			return err
		}
	}
	out.Flush()
	return out.Error()
}

// fields visits the fields of a struct as JSON has them.
func fields[T any](record T, visit func(setting.Entry)) error {
	data, err := json.Marshal(record)
	if err != nil {
		return err
	}
	var v setting.Value
	err = v.UnmarshalJSON(data)
	for _, e := range v.Map {
		visit(e)
	}
	return err
}

func cell(v setting.Value) string {
	switch v.Form {
	case setting.IsNull:
		return ""
	case setting.IsText:
		return guard(v.Text)
	default:
		data, _ := v.MarshalJSON() // a scene holds no NaN or infinity
		return string(data)
	}
}

// guard keeps a spreadsheet from running a text as a formula.
func guard(text string) string {
	if text != "" && strings.ContainsRune("=+-@\t\r", rune(text[0])) {
		return "'" + text
	}
	return text
}
