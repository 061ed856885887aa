package setting

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Pos is a place in a file. Lines and columns count from 1, and the zero Pos is an unknown place.
type Pos struct {
	File   string `json:"file,omitempty"`
	Line   int    `json:"line,omitempty"`
	Column int    `json:"column,omitempty"`
}

// String returns "file:line:column", less whatever is unknown.
func (p Pos) String() string {
	var parts []string
	if p.File != "" {
		parts = append(parts, p.File)
	}
	if p.Line > 0 {
		parts = append(parts, fmt.Sprint(p.Line))
		if p.Column > 0 {
			parts = append(parts, fmt.Sprint(p.Column))
		}
	}
	return strings.Join(parts, ":")
}

// Problem is one thing wrong with a value.
type Problem struct {
	Pos     Pos    `json:"pos,omitzero"`
	Path    string `json:"path,omitempty"`   // the setting, with dots between names
	Object  string `json:"object,omitempty"` // the id of the object it concerns, if any
	Message string `json:"message"`          // complete without Path
	Missing bool   `json:"-"`                // the only fault is that a required setting is unset
	Warning bool   `json:"warning,omitempty"`
}

// Error returns "file:line:column: message".
func (p Problem) Error() string {
	message := p.Message
	if p.Warning {
		message = "warning: " + message
	}
	if place := p.Pos.String(); place != "" {
		return place + ": " + message
	}
	return message
}

// Problems is an error that lists several problems.
type Problems []Problem

// Error returns one problem a line.
func (ps Problems) Error() string {
	lines := make([]string, len(ps))
	for i, p := range ps {
		lines[i] = p.Error()
	}
	return strings.Join(lines, "\n")
}

// Err returns ps as an error, or nil if there are none.
func (ps Problems) Err() error {
	if len(ps) == 0 {
		return nil
	}
	return ps
}

// Sort puts the problems in file order.
func (ps Problems) Sort() {
	slices.SortStableFunc(ps, func(a, b Problem) int {
		return cmp.Or(cmp.Compare(a.Pos.File, b.Pos.File), cmp.Compare(a.Pos.Line, b.Pos.Line),
			cmp.Compare(a.Pos.Column, b.Pos.Column))
	})
}

// Suggest returns ` (did you mean "x"?)` for the known word nearest to word, or "" if none is near.
func Suggest(word string, known []string) string {
	const longest = 100 // edit distance is quadratic, and nobody mistypes a name this long
	if word == "" || len(word) > longest {
		return ""
	}
	typed := strings.ToLower(word)
	allowed := 1 + len(typed)/4
	best, least := "", allowed+2
	for _, name := range known {
		if name == word || name == "" || len(name) > longest {
			continue
		}
		lower := strings.ToLower(name)
		distance := least
		if max(len(lower)-len(typed), len(typed)-len(lower)) <= allowed {
			if d := typos(typed, lower); d <= allowed && d < max(len(typed), len(lower)) {
				distance = d
			}
		}
		if min(len(typed), len(lower)) >= 3 && (strings.Contains(lower, typed) || strings.HasPrefix(typed, lower)) {
			distance = min(distance, allowed+1)
		}
		if distance < least {
			best, least = name, distance
		}
	}
	if best == "" {
		return ""
	}
	return fmt.Sprintf(" (did you mean %q?)", best)
}

// synonyms gives the names that people may mean by another word for the same thing, likeliest first.
var synonyms = map[string][]string{
	"agent": {"object"}, "when": {"event", "at"}, "time": {"at"}, "position": {"at"}, "pos": {"at", "position"},
	"id": {"name"}, "name": {"id"}, "angle": {"fov", "facing", "direction"}, "rotation": {"facing"}, "facing": {"look", "direction"},
	"range": {"radius", "length"}, "radius": {"range"}, "distance": {"range", "length", "radius"},
}

// Hint is what follows the name of an unknown setting in a message: the setting that it is another word for or a
// mistyping of, as [Suggest] gives it, or else the choices.
func Hint(word string, known []string) string {
	const mostListed = 50
	if strings.EqualFold(word, "true") && slices.Contains(known, "on") {
		return `; write "on", in quotes: PyYAML and other YAML 1.1 tools read a bare on as true, and save it so`
	}
	for _, name := range synonyms[word] {
		if slices.Contains(known, name) {
			return fmt.Sprintf(" (did you mean %q?)", name)
		}
	}
	if near := Suggest(word, known); near != "" || len(known) == 0 || len(known) > mostListed {
		return near
	}
	return "; use " + OneOf(known)
}

// typos is the edit distance, except that two neighbours swapped count as one slip.
func typos(a, b string) int {
	if len(a) == len(b) {
		i := 0
		for i < len(a) && a[i] == b[i] {
			i++
		}
		if i+1 < len(a) && a[i] == b[i+1] && a[i+1] == b[i] && a[i+2:] == b[i+2:] {
			return 1
		}
	}
	return levenshtein.ComputeDistance(a, b)
}
