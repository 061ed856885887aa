// Package yamltext reads YAML and JSON into setting values that know their
// place in the file, and changes the text so that it means a new value while
// every other byte stays as it was.
//
//   - Read: [Parse], [ParseValue].
//   - Change: [Tree.Set], [Tree.Delete], [Tree.Insert], [Tree.Rename], [Tree.Move].
//   - Write afresh: [Format].
//   - Remember a change: [Diff].
//
// The language is YAML 1.2 with its core schema (so on, y and no are text) and
// merge keys. What a scene has no use for is refused by name: several
// documents, keys that are not plain or quoted text, custom tags, and numbers
// that are not finite.
//
// The parser is our own because editing needs the byte at which each value
// ends, and the limits must hold while parsing. go.yaml.in/yaml offers neither,
// and github.com/goccy/go-yaml needs memory quadratic in nesting and in a map's
// size. The tests hold the parser to go.yaml.in/yaml's answers.
package yamltext

// Limits on a text. MaxValues, MaxBytes and MaxDepth count each alias as a copy
// of what it names, so they bound the work of whoever walks the value.
const (
	MaxBytes  = 64 << 20
	MaxValues = 2_000_000 // scalars, lists and maps; a wall takes about ten
	MaxDepth  = 100
)
