package scenes

import (
	"bytes"
	"encoding/json"

	"sightline/ai/sensor"
	"sightline/ai/setting"
	"sightline/scenes/internal/describe"
	"sightline/scenes/internal/script"
)

// Schema returns a JSON Schema (draft 2020-12) for scene files, with every registered kind of sensor. It gives an
// editor completion and help. It can't check names, so [Resolve] refuses more than it does.
func Schema() []byte {
	text := setting.TextValue
	object := describe.Keyword("type", text("object"))
	mapOf := func(item describe.Node) describe.Node { return describe.With(object, "additionalProperties", item) }
	s := describe.Schema{Special: map[*setting.Decl]describe.Node{}}
	properties := mapOf(describe.AnyOf(s.Of(&setting.Decl{Kind: setting.KindText}, true), describe.Ref("vector")))
	s.Special[settingsDecl.Field("properties")] = properties
	s.Special[objectDecl.Field("properties")] = properties
	s.Special[objectDecl.Field("sensors")] = mapOf(describe.Ref("sensor"))
	s.Special[objectDecl.Field("keys")] = s.Of(keysDecl, false)
	s.Special[fileDecl.Field("archetypes")] = mapOf(describe.Ref("archetype"))
	s.Special[fileDecl.Field("objects")] = describe.With(describe.Keyword("type", text("array")), "items", describe.Ref("object"))
	s.Special[settingsDecl.Field("sightline")] = describe.Keyword("const", setting.NumberValue(Version))
	s.Special[settingsDecl.At("on", "0", "do", "0")] = describe.Single(s.Of(commandDecl, true))

	// An object and an archetype share one definition of each setting.
	defs := s.Defs()
	for _, f := range objectDecl.Fields {
		name := "object." + f.Name
		defs, s.Special[f] = describe.With(defs, name, s.Of(f, false)), describe.Ref(name)
	}
	defs = describe.With(defs, "object", s.Of(objectDecl, false))
	defs = describe.With(defs, "archetype", s.Of(archetypeDecl, false))

	// A sensor that overrides an archetype's has no type, and so may be of any kind.
	forms := []describe.Node{describe.Enum(kindNames()...), describe.Keyword("type", text("boolean"))}
	for _, kind := range sensor.Kinds() {
		typed := new(*kind.Settings.Field("type"))
		s.Special[typed] = describe.Keyword("const", text(kind.Name))
		defs = describe.With(defs, "sensor."+kind.Name, s.Of(kind.Settings.WithField(typed), false))
		forms = append(forms, describe.Ref("sensor."+kind.Name))
	}
	// A script declares its own settings, which no schema can know. Its type and file may be inherited.
	scripted := s.Of(setting.Of[sensor.Common]().WithField(script.File), false)
	scripted = scripted.With([]string{"properties", "type"}, describe.Keyword("const", text(script.Type))).Without([]string{"additionalProperties"})
	forms = append(forms, scripted)
	defs = describe.With(defs, "sensor", describe.AnyOf(forms...))

	root := describe.With(describe.Keyword("$schema", text("https://json-schema.org/draft/2020-12/schema")), "title", text("Sightline scene"))
	root.Map = append(root.Map, s.Of(fileDecl, true).Map...)
	compact, err := describe.With(root, "$defs", defs).MarshalJSON()
	var out bytes.Buffer
	if err == nil {
		err = json.Indent(&out, compact, "", "  ")
	}
	if err != nil {
		panic("scenes: a declaration holds a number that is not finite: " + err.Error())
	}
	return append(out.Bytes(), '\n')
}
