package setting

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestMergeCases(t *testing.T) {
	for _, c := range [][3]string{
		{"{leash: {fov: 5}}", "{leash: 3}", "{leash: {fov: 5, range: 3}}"},
		{"{leash: 3}", "{leash: true}", "{leash: {range: 3}}"},
		{"{leash: 3}", "{leash: false}", "{leash: false}"},
		{"{leash: false}", "{leash: {fov: 5}}", "{leash: {fov: 5}}"},
		{"{count: 3, solid: true}", "{count: 0, solid: null}", "{count: 0, solid: true}"},
		{"{shape: {circle: 1}}", "{shape: {box: [1, 1]}}", "{shape: {box: [1, 1]}}"},
		{"{zones: [{fov: 1}, 2]}", "{zones: [3]}", "{zones: [3]}"},
	} {
		if got := Merge(Of[testGuard](), flow(t, c[0]), flow(t, c[1])); got.String() != c[2] {
			t.Errorf("%s over %s is %v, want %s", c[1], c[0], got, c[2])
		}
	}
}

// The oracle keeps each layer as a flat table of paths, where merging is copying one table over another.
func TestMergeAgreesWithFlatTables(t *testing.T) {
	choices := map[string][]string{
		"interval": {"0", "2", "manual"}, "solid": {"true", "false"}, "focus.range": {"1", "2"}, "focus.fov": {"0", "45"},
		"leash.range": {"3", "4"}, "leash.fov": {"0", "9"}, "muffled_by.wall": {"0", "1"}, "muffled_by.glass": {"0", "0.5"},
		"shape": {"{circle: 1}", "{box: [1, 2]}", "none"}, "zones": {"[]", "[1]", "[{fov: 3}, 2]"}, "detects": {"[]", "all", "glass"},
	}
	paths, d := slices.Sorted(maps.Keys(choices)), Of[testGuard]()
	nest := func(table map[string]string) (v Value) {
		for _, path := range paths {
			if text, ok := table[path]; ok {
				v = v.With(strings.Split(path, "."), flow(t, text))
			}
		}
		return v
	}
	rapid.Check(t, func(t *rapid.T) {
		var merged Value
		flat := map[string]string{}
		for range 4 {
			table := map[string]string{}
			for _, path := range rapid.SliceOf(rapid.SampledFrom(paths)).Draw(t, "paths") {
				table[path] = rapid.SampledFrom(choices[path]).Draw(t, path)
			}
			layer := nest(table)
			if table["leash.range"] != "" && table["leash.fov"] == "" {
				short, _ := layer.Get("leash", "range")
				layer = layer.With([]string{"leash"}, short)
			}
			if table["solid"] == "" {
				layer = layer.With([]string{"solid"}, Value{})
			}
			before, under := merged.String(), merged
			merged = Merge(d, merged, layer)
			if under.String() != before {
				t.Fatal("Merge changed its argument")
			}
			maps.Copy(flat, table)
		}
		got, want := Fill(d, merged, testNames), Fill(d, nest(flat), testNames)
		for _, path := range paths {
			a, _ := got.Get(strings.Split(path, ".")...)
			if b, _ := want.Get(strings.Split(path, ".")...); !a.Equal(b) {
				t.Fatalf("%s is %v, want %v", path, a, b)
			}
		}
	})
}
