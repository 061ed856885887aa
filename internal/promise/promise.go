// Package promise lets tests hold what a release promised: its commands, flags,
// JSON fields and the like. A baseline is a text file with a promise on each
// line. More may be promised at any time, and nothing may be taken back.
package promise

import (
	"encoding"
	"encoding/json"
	"errors"
	"io/fs"
	"maps"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
)

// Releasing reports whether baselines are to gain what this build adds. They never lose anything.
func Releasing() bool { return os.Getenv("SIGHTLINE_RELEASING") != "" }

// Keep fails the test for each promise in a baseline that is not among those made now.
func Keep(t testing.TB, baseline string, now []string) {
	t.Helper()
	text, err := os.ReadFile(baseline)
	if err != nil && (!Releasing() || !errors.Is(err, fs.ErrNotExist)) {
		t.Fatal(err)
	}
	released := strings.FieldsFunc(string(text), func(c rune) bool { return c == '\n' || c == '\r' })
	if len(released) == 0 && !Releasing() {
		t.Errorf("%s is empty", baseline)
	}
	for _, line := range released {
		if !slices.Contains(now, line) {
			t.Errorf("%s: this was released, and is now gone or changed: %s", baseline, line)
		}
	}
	if Releasing() && !t.Failed() {
		all := slices.Compact(slices.Sorted(slices.Values(now)))
		if err := os.WriteFile(baseline, []byte(strings.Join(all, "\n")+"\n"), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

// Fields lists every field that JSON of a type can have, as "PATH TYPE". One
// that is never left out is also listed as "PATH always".
func Fields[T any](root string) []string { return fields(root, reflect.TypeFor[T](), nil) }

func fields(path string, t reflect.Type, outer []reflect.Type) []string {
	switch {
	case t.Kind() == reflect.Pointer:
		return fields(path, t.Elem(), outer)
	case reflect.PointerTo(t).Implements(reflect.TypeFor[json.Marshaler]()), slices.Contains(outer, t):
		return []string{path + " value"}
	case reflect.PointerTo(t).Implements(reflect.TypeFor[encoding.TextMarshaler]()), t.Kind() == reflect.String:
		return []string{path + " string"}
	case t.Kind() == reflect.Slice, t.Kind() == reflect.Array:
		return fields(path+"[]", t.Elem(), outer)
	case t.Kind() == reflect.Map:
		return fields(path+".*", t.Elem(), outer)
	case t.Kind() == reflect.Struct:
		return structFields(path, t, append(outer, t))
	case reflect.Zero(t).CanInt(), reflect.Zero(t).CanUint():
		return []string{path + " integer"}
	}
	return []string{path + " " + t.Kind().String()}
}

func structFields(path string, t reflect.Type, outer []reflect.Type) (lines []string) {
	for f := range t.Fields() {
		name, options, _ := strings.Cut(f.Tag.Get("json"), ",")
		if name == "" && f.Anonymous {
			lines = append(lines, fields(path, f.Type, outer)...)
			continue
		}
		if name == "-" || !f.IsExported() {
			continue
		}
		if name == "" {
			name = f.Name
		}
		lines = append(lines, fields(path+"."+name, f.Type, outer)...)
		if !strings.Contains(options, "omit") {
			lines = append(lines, path+"."+name+" always")
		}
	}
	return lines
}

// Printed lists the fields in some JSON, or in lines of it, as "PATH TYPE". A null is no field.
func Printed(root, text string) ([]string, error) {
	found := map[string]bool{}
	for values := json.NewDecoder(strings.NewReader(text)); values.More(); {
		var v any
		if err := values.Decode(&v); err != nil {
			return nil, err
		}
		notePrinted(found, root, v)
	}
	return slices.Sorted(maps.Keys(found)), nil
}

func notePrinted(found map[string]bool, path string, v any) {
	switch v := v.(type) {
	case nil:
	case map[string]any:
		for key, item := range v {
			notePrinted(found, path+"."+key, item)
		}
	case []any:
		for _, item := range v {
			notePrinted(found, path+"[]", item)
		}
	default:
		found[path+" "+reflect.TypeOf(v).String()] = true
	}
}
