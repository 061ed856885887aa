// Package setting declares each tunable once, as a struct field with tags, and derives the rest from that: decoding
// with defaults, validation, merging of overrides, and the description that inspectors, schemas and manuals read.
//
// To declare settings, tag a struct and call [Of]. To read them, call [Decode] on a [Value], which is a piece of a
// YAML or JSON file. [Merge] lays overrides over a base, and [Defaults] gives a struct with every default in place.
//
// # Tags
//
//	name       the name in a file; the field's name in snake_case by default; "-" skips the field
//	help       one or two sentences for tooltips and the reference
//	unit       such as "m", "s" or "deg"
//	min, max   the inclusive range; above is an exclusive minimum
//	soft       "lo,hi", the range of a slider
//	default    a value in flow YAML; on a struct or pointer it overrides the defaults of the fields within
//	required   "true" if the setting must be given
//	words      "manual=-1": words that stand for numbers outside the range
//	handle     the canvas handle: radius, angle, length, direction, point, offset, shape or spacing
//	ref        what a name refers to: object, part, archetype, sensor, key, team, tag, property or file
//	keys       on a Map, what its keys refer to: layer, or anything that ref takes
//	shorthand  a field: a value that is not a map stands for {field: value}
//	tuple      "a,b,c": a list stands for those fields in order, and trailing ones may be left out
//
// On a slice or a [Map], the tags from unit onward, except default and required, describe each element.
//
// # Types
//
// A setting is a bool, an integer, a float64, a string, a geom.Vec, a geom.Shape, a physics2d.Mask (a list of layer
// names, or "all"), a physics2d.Layer (NoLayer when unset), a [Curve], a [Value] (taken as it is), an integer type
// with the method Options() []string (a choice by word), or a struct, slice or [Map] of settings. The fields of an
// embedded struct count as the outer struct's own. A pointer is optional: it is nil when unset with no default, or
// when the value is false, and true stands for a struct with all its defaults.
package setting
