package scenes

import (
	"bytes"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"sightline/ai/sensor"
	"sightline/ai/setting"
)

func TestSchemaAgreesWithLoading(t *testing.T) {
	parse := func(raw []byte, err error) any {
		if err != nil {
			t.Fatal(err)
		}
		doc, err := jsonschema.UnmarshalJSON(bytes.NewReader(raw))
		if err != nil {
			t.Fatal(err)
		}
		return doc
	}
	const name = "urn:sightline:scene"
	compiler := jsonschema.NewCompiler()
	if err := compiler.AddResource(name, parse(Schema(), nil)); err != nil {
		t.Fatal(err)
	}
	schema, err := compiler.Compile(name)
	if err != nil {
		t.Fatal(err)
	}
	for _, listing := range Shipped() {
		d, err := OpenShipped(listing.Name)
		if err == nil {
			err = schema.Validate(parse(d.Value().MarshalJSON()))
		}
		if err != nil {
			t.Errorf("%s: %v", listing.Name, err)
		}
	}
	turret, err := OpenShipped("custom-sensor")
	noDocumentError(t, err)
	noDocumentError(t, turret.Set([]string{"archetypes", "raider", "sensors"}, yamlValue(t, "{near: {type: script, file: nearest.star}}")))
	for override, valid := range map[string]bool{"{radius: 3}": true, "{type: script, radius: 3}": true, "{radius: 3, interval: -1}": false} {
		v := turret.Value().With([]string{"objects", "3", "sensors", "near"}, yamlValue(t, override))
		_, refused := Resolve(v, turret.options())
		if err := schema.Validate(parse(v.MarshalJSON())); (err == nil) != valid || (refused == nil) != valid {
			t.Errorf("a script's override %s: the schema says %v, and loading says %v", override, err, refused)
		}
	}
	for lines, valid := range map[string]bool{
		"": true,
		"  - {id: 7, archetype: guard, sensors: {ears: false, r: reader, eyes: {interval: manual, detects: wall}}, tags: a, health: unlimited}": true,
		"on: [{event: died, do: [{radio: $object}]}]\nexpect: [{object: gus, stays_within: 3}]":                                                 true,

		"  - {sped: 1}":                            false,
		"  - {speed: -1}":                          false,
		"  - {shape: {circle: 1, box: [1, 1]}}":    false,
		"  - {path: [[1, 2]]}":                     false,
		"  - {sensors: {e: {type: sonar}}}":        false,
		"  - {sensors: {e: {type: ray, fov: 3}}}":  false,
		"  - {properties: {a: {b: 1}}}":            false,
		"script: [{remove: gus}]":                  false,
		"on: [{event: died, do: [{}]}]":            false,
		"expect: [{object: gus, reaches: asleep}]": false,
	} {
		v := yamlValue(t, barracks+lines)
		_, refused := Resolve(v, Options{})
		if err := schema.Validate(parse(v.MarshalJSON())); (err == nil) != valid || (refused == nil) != valid {
			t.Errorf("%s: the schema says %v, and loading says %v", lines, err, refused)
		}
	}
}

func TestReferenceExplainsEverySetting(t *testing.T) {
	page := Reference()
	var check func(d *setting.Decl)
	check = func(d *setting.Decl) {
		for _, f := range d.Fields {
			if f.Help == "" || !strings.Contains(page, f.Name+"` |") {
				t.Errorf("%s.%s has no help, or is not on the page", d.Name, f.Name)
			}
			check(f)
		}
		if d.Elem != nil {
			check(d.Elem)
		}
	}
	check(fileDecl)
	check(objectDecl)
	for _, kind := range sensor.Kinds() {
		check(kind.Settings)
	}
	if row := "| `leash.radius` | number (m) from 0 up to 1000000 | `12` |"; !strings.Contains(page, row) {
		t.Errorf("the page lacks %s", row)
	}
}
