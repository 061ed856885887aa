package trace

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"sightline/ai/setting"
	"sightline/sandbox/link"
	"sightline/scenes"
)

// MaxGreeting is the most bytes in a greeting's line.
const MaxGreeting = 32 << 20

const greetingKey = `"sightline_link"`

// greets reports whether the first line of a text, after any blank lines and comments, may be a greeting.
func greets(text string) bool {
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if line != "" && line[0] != '#' && !strings.HasPrefix(line, "//") {
			return line[0] == '{' && strings.Contains(line, greetingKey)
		}
	}
	return false
}

// ParseGreeting reads a line as a greeting. It is not ok if the line is anything else.
func ParseGreeting(line []byte) (g link.Greeting, ok bool, err error) {
	const leastScale, mostScale, mostValues = 0.001, 100_000, 2_000_000
	var said struct {
		Version *float64 `json:"sightline_link"`
		link.Greeting
	}
	if !bytes.Contains(line, []byte(greetingKey)) {
		return g, false, nil
	}
	err = json.Unmarshal(bytes.TrimPrefix(line, byteOrderMark), &said)
	g = said.Greeting
	g.Game, g.Level = clip(g.Game), clip(g.Level)
	wrong, mistyped := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case said.Version == nil && (!mistyped || wrong.Field != "sightline_link"):
		return g, false, nil
	case mistyped:
		err = fmt.Errorf("the greeting's %s can't be a JSON %s", strings.TrimPrefix(wrong.Field, "Greeting."), wrong.Value)
	case *said.Version != link.Version:
		err = fmt.Errorf("the game speaks version %v of the link, and this build of Sightline speaks version %d", *said.Version, link.Version)
	case len(line) > MaxGreeting || bytes.Count(line, []byte(",")) > mostValues:
		err = fmt.Errorf("the greeting is over the limit of %d MiB or %d values", MaxGreeting>>20, mostValues)
	case g.UnitsPerMetre != 0 && (g.UnitsPerMetre < leastScale || g.UnitsPerMetre > mostScale):
		err = fmt.Errorf("units_per_metre must be from %v to %v, not %v", leastScale, mostScale, g.UnitsPerMetre)
	case !slices.Contains([]string{"", "deg", "rad"}, g.Angles):
		err = fmt.Errorf("angles must be deg or rad, not %.40q", g.Angles)
	case !slices.Contains([]string{"", "top", "side"}, g.View):
		err = fmt.Errorf("view must be top or side, not %.40q", g.View)
	case !slices.Contains([]string{"", "full", "half"}, g.ConeAngles):
		err = fmt.Errorf("cone_angles must be full or half, not %.40q", g.ConeAngles)
	}
	if string(g.Scene) == "null" {
		g.Scene = nil
	}
	return g, true, err
}

// unsendable lists the settings of a scene that could name a file or a script.
var unsendable = []string{"level", "art", "include", "script", "on", "expect"}

var byteOrderMark = []byte("\ufeff")

// sceneFor lays a greeting's scene, if it has one, under the open scene, if there is one.
func sceneFor(g link.Greeting, open *scenes.Scene) (scene *scenes.Scene, err error) {
	if g.Scene == nil && open == nil {
		return nil, fmt.Errorf("%w; give one to Sightline, or send one in the greeting", ErrNoScene)
	}
	if g.Scene == nil {
		if scene, err = withView(open, g); err != nil {
			return nil, fmt.Errorf("the greeting: %w", err)
		}
		return scene, nil
	}
	var level setting.Value
	if err := level.UnmarshalJSON(g.Scene); err != nil {
		return nil, fmt.Errorf("the greeting's scene: %w", err)
	}
	for _, name := range unsendable {
		if _, has := level.Get(name); has {
			return nil, fmt.Errorf("the greeting's scene may not have %s, as it could name a file or a script", name)
		}
	}
	if namesFile(nil, level) {
		return nil, errors.New("the greeting's scene may not give a sensor a file or a script")
	}
	for _, s := range viewOf(g) {
		if _, said := level.Get(s.Name); !said && level.Form == setting.IsMap {
			level = with(level, s.Value, s.Name)
		}
	}
	if open == nil {
		empty := with(setting.Value{}, setting.NumberValue(scenes.Version), "sightline")
		if open, err = scenes.Resolve(with(empty, setting.TextValue(cmp.Or(g.Level, g.Game, "Game")), "name"), scenes.Options{}); err != nil {
			return nil, err
		}
	}
	if scene, err = open.Over(level); err != nil {
		return nil, fmt.Errorf("the greeting's scene: %w", err)
	}
	return scene, nil
}

// opening returns the scene as the game's first frame has it.
func (r *Run) opening(onto *scenes.Scene) (*scenes.Scene, error) {
	source := onto.Source()
	for _, name := range onto.Archetypes() {
		archetype, _ := onto.Archetype(name)
		source = with(source, followed(field(source, "archetypes", name), archetype), "archetypes", name)
	}
	objects := field(source, "objects")
	for _, o := range onto.Objects {
		objects.List[o.Entry] = followed(objects.List[o.Entry], o)
	}
	for _, t := range r.tracks.all {
		if !t.opens() {
			continue
		}
		o := entryOf(&objects, onto, t.ID, t.archetype)
		*o = t.open(withoutPath(*o))
	}
	return resolve(pinned(source, objects, r.keptScript(onto)), onto)
}

// followed returns an object's or an archetype's source, changed so that only the game moves it or kills it.
func followed(source setting.Value, o *scenes.Object) setting.Value {
	if o.Health != scenes.Unlimited {
		source = with(source, immortal, "health")
	}
	if o.BodyKind() != scenes.Static || o.IsAgent() && o.Body == scenes.AutoBody && o.Solid && len(o.Parts) > 0 && o.Team != "" {
		source = with(source, kinematic, "body")
	}
	return source
}
