package scenes

import (
	"fmt"
	"slices"
	"strings"

	"sightline/ai/sensor"
	"sightline/ai/setting"
	"sightline/scenes/internal/describe"
	"sightline/scenes/internal/script"
)

const referenceIntroduction = "# Settings reference\n\n" +
	"Every setting of a scene file, generated from the declarations that the program itself reads.\n\n" +
	"Units are metres, seconds and degrees. Y is up, 0 degrees is +X, and angles run anticlockwise. " +
	"Dots show nesting: `leash.radius` is written `leash: {radius: 12}`. `N` is an index in a list, from 0, and `NAME` is a name that you choose.\n\n" +
	"A value comes from the object, or else its archetype, or else the archetype which that one extends, or else the default. " +
	"Groups merge setting by setting; lists, shapes and curves are replaced whole. `null` leaves a setting unset. " +
	"`false` removes an inherited sensor, key or optional group.\n\n" +
	"| Type | Written as |\n|---|---|\n" +
	"| shape | `{circle: radius}`, `{box: [width, height]}`, `{capsule: {radius: r, length: l}}`, `{polygon: [[x, y], ...]}`, `{polyline: [[x, y], ...]}` or `none` |\n" +
	"| layer | a name from `layers`, or `none` |\n" +
	"| layers | a list of names from `layers`, one name, or `all` |\n" +
	"| curve | `none`, `linear`, `quadratic`, `smooth`, or `[[x, y], ...]` with x rising from 0 to 1 |\n\n"

// Reference returns the reference page for every setting, in Markdown, with every registered kind of sensor.
func Reference() string {
	var out strings.Builder
	links := map[*setting.Decl]string{
		fileDecl.Field("archetypes"): "name: [archetype](#objects-and-archetypes)",
		fileDecl.Field("objects"):    "list of [objects](#objects-and-archetypes)",
		fileDecl.Field("script"):     "list of [commands](#commands), each with a time `at`",
		fileDecl.Field("on"):         "list of [rules](#rules)",
		fileDecl.Field("expect"):     "list of [checks](#checks)",
		fileDecl.At("on", "0", "do"): "list of [commands](#commands)",
		objectDecl.Field("sensors"):  "name: [sensor](#sensors)",
	}
	section := func(heading, words string, d *setting.Decl) {
		fmt.Fprintf(&out, "%s\n\n%s\n\n", heading, words)
		if len(d.Fields) > 0 {
			describe.Table(&out, d, links)
		}
	}
	out.WriteString(referenceIntroduction)
	section("## Scene", "The top level of the file.", fileDecl)
	section("## Objects and archetypes", "An archetype has the same settings as an object, with `extend` in place of `id` and `archetype`.", objectDecl)
	common := setting.Of[sensor.Common]()
	section("## Sensors", "Every sensor has these settings, and those of its type.", common)
	for _, kind := range sensor.Kinds() {
		own := *kind.Settings
		own.Fields = slices.DeleteFunc(slices.Clone(own.Fields), func(f *setting.Decl) bool { return common.Field(f.Name) != nil })
		alerts := "`false`"
		if given := kind.Settings.Field("alerts").Default; given.Form != setting.IsNull {
			alerts = "`" + given.String() + "`"
		}
		section("### `"+kind.Name+"`", describe.Cell(kind.Help)+" The default of `alerts` is "+alerts+".", &own)
		if len(kind.Outputs) > 0 {
			out.WriteString("| Output | Type | Meaning |\n|---|---|---|\n")
			for _, o := range kind.Outputs {
				fmt.Fprintf(&out, "| `%s` | %v | %s |\n", o.Name, o.Type, describe.Cell(o.Help))
			}
			out.WriteString("\n")
		}
	}
	section("### `"+script.Type+"`", "A sensor written in Starlark, which declares its own settings and outputs: see [custom sensors](custom-sensors.md).",
		&setting.Decl{Kind: setting.KindGroup, Fields: []*setting.Decl{script.File}})
	section("## Commands", "A line holds exactly one command.", commandDecl)
	section("## Rules", "A rule runs commands when an event fires.", fileDecl.At("on", "0"))
	section("## Checks", "A line holds exactly one of `"+strings.Join(claimNames, "`, `")+"`.", fileDecl.At("expect", "0"))
	out.WriteString("## Limits\n\n| What | At most |\n|---|---|\n")
	for _, limit := range []setting.Named[int]{
		{Name: "Objects", Value: maxObjects},
		{Name: "Colliders", Value: maxColliders},
		{Name: "Vertices in one shape", Value: setting.MaxVertices},
		{Name: "Vertices in all", Value: maxSceneVertices},
		{Name: "Any coordinate or length, in metres", Value: MaxCoordinate},
		{Name: "Layers", Value: maxLayers},
		{Name: "Lights", Value: maxLights},
		{Name: "Included files", Value: maxIncludes},
		{Name: "Variants", Value: maxVariants},
		{Name: "Archetypes", Value: maxArchetypes},
		{Name: "Archetypes in a chain of `extend`", Value: MaxArchetypeDepth},
		{Name: "Values copied from archetypes by objects that override part of a group", Value: maxInherited},
		{Name: "Sensors on one object", Value: maxSensors},
		{Name: "Keys on one object", Value: MaxKeys},
		{Name: "Bytes in an id or name", Value: maxNameLength},
		{Name: "Bytes in a script", Value: maxFileBytes},
		{Name: "Steps in one run of a script", Value: script.MaxSteps},
	} {
		fmt.Fprintf(&out, "| %s | %d |\n", limit.Name, limit.Value)
	}
	return out.String()
}
