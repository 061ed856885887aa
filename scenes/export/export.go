// Package export writes a scene's tuned values for a game engine: every
// archetype and agent with its defaults and overrides resolved, in the engine's
// units and axes, as JSON or CSV. The conversions follow from each setting's
// declaration, so they cover custom sensors too.
//
//   - Convert a scene: [New], [Options].
//   - Write it: [Document.WriteJSON], [Document.WriteCSV].
package export

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"sightline/ai/setting"
	"sightline/physics2d"
	"sightline/physics2d/geom"
	"sightline/scenes"
)

// version is that of the format. Fields may be added within a version.
const version = 1

// Options say what to export, and for which engine.
type Options struct {
	Engine string  // godot, unity or plain
	Scale  float64 // the engine's units in a metre; 0 is 64 for Godot and otherwise 1
	// Conventions, if set, take the place of the engine's and of Scale.
	Conventions *Conventions
	// Samples, and the Bodies that they were taken among, are in Sightline's own units.
	Samples []Sample
	Bodies  []Body
}

// Body is an object as it stood when the samples were taken.
type Body struct {
	ID        string
	Pose      geom.Pose
	Colliders []physics2d.Collider
	Parts     []string // as [scenes.Object.PartIDs]
}

// Sample is a question put to a real sensor, with its answer, for a test inside
// an engine to repeat.
type Sample struct {
	Agent  string   `json:"agent"`
	Sensor string   `json:"sensor"`
	At     geom.Vec `json:"at"` // the agent's place
	Facing float64  `json:"facing"`

	Target geom.Vec `json:"target"`
	Radius float64  `json:"target_radius"`          // 0 is a point
	Height float64  `json:"target_height"`          // lower cover does not hide it
	Noise  float64  `json:"noise_radius,omitempty"` // set if the target is a noise

	Detected bool     `json:"detected"`
	Strength float64  `json:"strength"`
	Contact  *Contact `json:"contact,omitempty"` // set if a cast detects the target
}

// Contact is where a cast meets its target.
type Contact struct {
	Distance float64  `json:"distance"`
	Point    geom.Vec `json:"point"`
	Normal   geom.Vec `json:"normal"`
}

// Document is an export, ready to be written. It converts each object as it writes it, so a crowd takes little memory.
type Document struct {
	scene     *scenes.Scene
	head      head
	attitudes []row
	sections  []section
	colliders []collider
	samples   []Sample
	note      string
}

// section is the archetypes, the agents, or the characters, which are the objects that have a team and no sensors.
type section struct {
	kind   string
	prefix string // of their paths
	names  []string
}

// head is what comes before the sections.
type head struct {
	Version     int           `json:"sightline_export"`
	Scene       string        `json:"scene"`
	Variant     string        `json:"variant,omitempty"`
	Engine      string        `json:"engine"`
	Conventions Conventions   `json:"conventions"`
	LevelScale  float64       `json:"level_pixels_per_metre,omitempty"` // of the map that the scene links or draws
	View        string        `json:"view,omitempty"`                   // side, or empty
	Gravity     float64       `json:"gravity,omitempty"`                // in a side view
	Layers      []string      `json:"layers"`
	Attitudes   setting.Value `json:"attitudes,omitzero"`
}

// collider is one shape of the scene, as it stands at the start.
type collider struct {
	Object string        `json:"object"`
	Part   string        `json:"part,omitempty"`
	Layer  string        `json:"layer"`
	Height float64       `json:"height"`
	At     geom.Vec      `json:"at"`
	Facing float64       `json:"facing"`
	Shape  setting.Value `json:"shape"`
	OneWay bool          `json:"one_way,omitempty"`
	Ladder bool          `json:"ladder,omitempty"`
}

// New resolves and converts a scene.
func New(scene *scenes.Scene, o Options) (*Document, error) {
	conventions, err := conventionsOf(o.Engine, o.Scale)
	if o.Conventions != nil {
		conventions, err = *o.Conventions, nil
	}
	if err != nil {
		return nil, err
	}
	d := &Document{scene: scene, head: head{Version: version, Scene: scene.Name, Engine: o.Engine, Conventions: conventions,
		Layers: append([]string{}, scene.Layers...)}}
	d.head.Variant = scene.AppliedVariant
	if scene.View == scenes.SideView {
		d.head.View, d.head.Gravity = "side", conventions.length(scene.Gravity)
	}
	d.head.LevelScale = tidy(scene.Art.PixelsPerMetre())
	if own := d.head.LevelScale; o.Scale == 0 && conventions.Length == "px" && own != 0 && own != conventions.PerMetre {
		d.note = fmt.Sprintf("this export has %v px a metre, but the level has %v; give --scale %[2]v for a game that uses the level's pixels",
			conventions.PerMetre, own)
	}
	var agents, characters []string
	for _, object := range scene.Objects {
		if object.IsAgent() {
			agents = append(agents, object.ID)
		} else if object.Team != "" {
			characters = append(characters, object.ID)
		}
	}
	d.addAttitudes(scene)
	d.sections = []section{{"archetype", "archetypes.", scene.Archetypes()}, {"agent", "objects.", agents}, {"character", "objects.", characters}}
	for _, s := range o.Samples {
		d.samples = append(d.samples, conventions.sample(s))
	}
	for _, body := range o.Bodies {
		d.addColliders(body)
	}
	return d, nil
}

// Note says, if no scale was given, that the default differs from that of the scene's level. Otherwise it is "".
func (d *Document) Note() string { return d.note }

// resolve returns the converted settings of one of a section's names, and tells leaf of each that holds no others.
func (d *Document) resolve(s section, name string, leaf func(path string, v setting.Value, unit string)) (setting.Value, error) {
	found, err := d.scene.Lookup("." + s.prefix + name)
	if err != nil {
		return setting.Value{}, err
	}
	o, _ := d.scene.Archetype(name)
	if i, ok := d.scene.Index(name); ok && s.kind != "archetype" {
		o = d.scene.Objects[i]
	}
	found.Value = withTurn(o, found.Value, "")
	return (&converter{d.head.Conventions, d.scene.Layers, leaf}).convert(found.Decl, found.Value, ""), nil
}

func ignoreLeaf(string, setting.Value, string) {}

// Object returns every setting of one object as an export has it, or with a name such as sensors only that setting.
func (c Conventions) Object(scene *scenes.Scene, id, name string) (setting.Value, error) {
	found, err := scene.Lookup(strings.TrimSuffix("objects."+id+"."+name, "."))
	if err != nil || found.Absent {
		return setting.Value{}, err
	}
	if i, ok := scene.Index(id); ok {
		found.Value = withTurn(scene.Objects[i], found.Value, name)
	}
	return (&converter{c, scene.Layers, ignoreLeaf}).convert(found.Decl, found.Value, name), nil
}

// withTurn returns an object's settings, or one of them by name, with the turn that it really has. A side view changes
// it, and a game mirrors its sensors by it.
func withTurn(o *scenes.Object, v setting.Value, name string) setting.Value {
	switch turn := setting.TextValue(o.Turn.Options()[o.Turning()]); {
	case o.Turning() == o.Turn:
	case name == "":
		return v.With([]string{"turn"}, turn)
	case name == "turn":
		return turn
	}
	return v
}

// addAttitudes writes each attitude that the scene gives both ways, so that a game need only look one up.
func (d *Document) addAttitudes(scene *scenes.Scene) {
	for _, own := range scene.Attitudes {
		for _, other := range own.Value.Names() {
			for _, pair := range [][]string{{own.Name, other}, {other, own.Name}} {
				if _, written := d.head.Attitudes.Get(pair...); written {
					continue
				}
				attitude := setting.TextValue(scene.Factions().Between(pair[0], pair[1]).String())
				d.head.Attitudes = d.head.Attitudes.With(pair, attitude)
				d.attitudes = append(d.attitudes, row{"attitude", pair[0], pair[1], "", attitude})
			}
		}
	}
}

func (d *Document) addColliders(b Body) {
	c := &d.head.Conventions
	for i, part := range b.Colliders {
		if int(part.Layer) >= len(d.head.Layers) {
			continue // no sensor can meet it
		}
		pose := b.Pose.Compose(part.Offset)
		out := collider{
			Object: b.ID,
			Layer:  d.head.Layers[part.Layer],
			Height: c.length(part.Height),
			At:     c.point(pose.At),
			Facing: c.bearing(pose.Facing),
			Shape:  c.shape(part.Shape),
		}
		if d.head.View != "" {
			out.OneWay, out.Ladder = part.OneWay, part.Ladder
		}
		if i < len(b.Parts) {
			out.Part = cmp.Or(b.Parts[i], strconv.Itoa(i))
		}
		d.colliders = append(d.colliders, out)
	}
}

func (c *Conventions) sample(s Sample) Sample {
	s.At, s.Facing, s.Target = c.point(s.At), c.bearing(s.Facing), c.point(s.Target)
	s.Radius, s.Height, s.Noise, s.Strength = c.length(s.Radius), c.length(s.Height), c.length(s.Noise), tidy(s.Strength)
	if s.Contact != nil {
		s.Contact = &Contact{c.length(s.Contact.Distance), c.point(s.Contact.Point), c.vector(s.Contact.Normal, 1)}
	}
	return s
}
