package scenes

import (
	"encoding/json"
	"testing"
)

// FuzzResolve checks that no text panics, that every problem has a place, and that whatever loads can be described,
// changed and bundled.
func FuzzResolve(f *testing.F) {
	f.Add(barracks, "gus.sensors.watch.zones.0.range", "3")
	f.Add(barracks+`script: [{at: 1, set: {guard.leash: false, ann.keys.k: bool}}, {at: 2, pulse: gus.eyes}]
on: [{event: alert, tier: alert, do: [{set: {$object.speed: 2}}, {open: gate}]}]
expect: [{object: gus, key: last_seen, equals: [1, 2]}]`, "script.0.set.guard.leash", "true")
	f.Add("{sightline: 1, objects: [{id: a, party: a, sensors: {b: {type: boolean, of: r}, r: {type: ray, ignore: a}}}]}", "a.sensors.r", "arc")
	f.Add("{sightline: 1, archetypes: {a: {extend: b}, b: {properties: {p: [1, 2]}}}, objects: [{archetype: a}]}", "b.properties.p.x", "null")
	f.Add("sightline: 1", "name", "\xff\xff\x80")
	f.Fuzz(func(t *testing.T, text, path, value string) {
		d, err := ParseDocument("s.yaml", []byte(text))
		if err != nil {
			return
		}
		s, err := Resolve(d.Value(), Options{})
		if err != nil {
			if p := asProblems(err)[0]; p.Pos.Line == 0 || p.Message == "" {
				t.Fatalf("a problem has no place: %v", err)
			}
			return
		}
		if v, err := ParseValue(value); err == nil {
			if next, err := s.Set(path, v); err == nil {
				s = next
			}
		}
		_, _ = s.Lookup(path)
		for _, o := range s.Objects {
			if _, err := s.Lookup("objects." + o.ID); err != nil && s.object("objects") == nil {
				t.Fatal(err)
			}
		}
		raw, err := json.Marshal(s.Bundle())
		var b Bundle
		if err == nil {
			err = json.Unmarshal(raw, &b)
		}
		if err != nil {
			t.Fatal(err)
		}
		if opened, err := b.Open(false); err != nil || meaning(opened) != meaning(s) {
			t.Fatalf("the bundle means something else: %v\n%s", err, raw)
		}
	})
}
