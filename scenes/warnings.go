package scenes

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"sightline/ai/faction"
	"sightline/ai/leash"
	"sightline/ai/sensor"
	"sightline/ai/setting"
	"sightline/physics2d"
	"sightline/physics2d/geom"
)

// review looks for what is allowed but probably not meant.
type review struct {
	*Scene
	warnings setting.Problems
	said     map[setting.Problem]bool

	layers, crowded physics2d.Mask // those that at least one object is on, and at least two
	scenery         physics2d.Mask // those that scenery is on
	opaque          physics2d.Mask // and of them those with more than low cover, less glass
	tags            []string
	teams           map[string]bool
	reviewed        map[*sensor.Config]bool
}

func warningsOf(s *Scene) setting.Problems {
	v := &review{Scene: s, said: map[setting.Problem]bool{}, reviewed: map[*sensor.Config]bool{}, teams: s.teamsInUse()}
	for _, o := range s.Objects {
		own := o.layers()
		v.crowded |= v.layers & own
		v.layers |= own
		if o.IsScenery() {
			v.scenery |= own
			v.addOpaque(o)
		}
		if len(o.Tags) > 0 && !slices.Equal(o.Tags, v.tags[max(0, len(v.tags)-len(o.Tags)):]) {
			v.tags = append(v.tags, o.Tags...)
		}
	}
	slices.Sort(v.tags)
	v.tags = slices.Compact(v.tags)
	for i := 0; i < len(s.Objects) && len(v.warnings) < setting.MaxProblems; i++ {
		v.body(s.Objects[i])
		v.motion(s.Objects[i])
		v.senses(s.Objects[i])
		v.conduct(s.Objects[i])
		v.sideView(s.Objects[i])
	}
	v.walls()
	v.timeline()
	v.lights()
	v.attitudeNames()
	v.warnings.Sort()
	return v.warnings
}

// IsScenery reports whether the object is solid and still, senses nothing and is on no team, as a wall or a door is.
func (o *Object) IsScenery() bool {
	return o.Solid && o.Team == "" && o.BodyKind() == Static && !o.IsAgent()
}

func (v *review) addOpaque(o *Object) {
	for _, part := range o.Parts {
		if part.Height == 0 && part.Layer != physics2d.NoLayer && v.Layers[part.Layer] != "glass" {
			v.opaque |= part.Layer.Mask()
		}
	}
}

func (o *Object) layers() (mask physics2d.Mask) {
	for i := range o.Parts {
		if layer := o.Parts[i].Layer; layer != physics2d.NoLayer {
			mask |= layer.Mask()
		}
	}
	return mask
}

// warn adds a warning about a setting of an object, or of the scene if o is nil. One about a setting that is written
// in an archetype is given for the first of its objects only.
func (v *review) warn(o *Object, path, format string, args ...any) {
	p := setting.Problem{Path: path, Message: fmt.Sprintf(format, args...), Warning: true}
	if steps := strings.Split(path, "."); o == nil {
		p.Pos = posOf(v.source, steps...)
	} else {
		p.Pos = v.posOf(o, steps...)
	}
	if len(v.warnings) >= setting.MaxProblems || v.said[p] && p.Pos.Line > 0 {
		return
	}
	v.said[p] = true
	if o != nil {
		p.Object, p.Path, p.Message = o.ID, o.ID+"."+path, o.ID+": "+p.Message
	}
	v.warnings = append(v.warnings, p)
}

func (v *review) body(o *Object) {
	switch {
	case len(o.Parts) > 0:
	case o.Door != nil:
		v.warn(o, "door", "the door has no shape, so it blocks nothing")
	case o.Hides != nil:
		v.warn(o, "hides", "the hiding place has no shape, so nobody can stand in it")
	case o.Layer != physics2d.NoLayer:
		v.warn(o, "layer", "it has a layer but no shape, so nothing can sense it")
	}
	if o.Team != "" && len(o.Parts) > 0 && o.layers() == 0 && !o.IsAgent() {
		v.warn(o, "shape", "it has a team and a shape but no layer, so no enemy can see it")
	}
	if o.IsScenery() && !o.Ladder && len(o.Parts) > 0 && o.layers() == 0 && v.posOf(o, "layer") == o.Pos {
		v.warn(o, "shape", "it has no layer, so sensors pass through it; give it one, or write layer: none if that is meant")
	}
	if o.Hides != nil && o.Solid && len(o.Parts) > 0 {
		v.warn(o, "hides", "the hiding place is solid, so nobody can walk into it; give it solid: false")
	}
}

func (v *review) motion(o *Object) {
	if v.Pinned {
		return
	}
	// Two angles that lie close on either side of the wrap, such as 350 and 10, hardly mean the long way round.
	if p := o.Pan; p != nil && p.From-p.To > 270 && p.From-p.To < 360 {
		v.warn(o, "pan", "the pan from %v to %v goes the long way round; for the short way, write to: %v", p.From, p.To, p.To+360)
	}
	static, stuck := o.BodyKind() == Static, ""
	if o.Body == Static {
		stuck = "its body is static"
	} else if o.Speed == 0 {
		stuck = "it has no speed"
	}
	switch {
	case static && len(o.Path) > 1:
		v.warn(o, "body", "it has a path but can't move: %s", stuck)
	case o.Patrol == nil:
	case len(o.Patrol.Points) == 0:
		v.warn(o, "patrol", "the patrol has no points")
	case len(o.Path) > 0:
		v.warn(o, "patrol", "it follows its path, so it does not walk its patrol")
	case stuck != "":
		v.warn(o, "patrol", "it has a patrol but can't move: %s", stuck)
	}
	if o.Party != nil && o.Party.Leader != o.ID {
		if leader := v.object(o.Party.Leader); static || o.Speed == 0 && !o.Party.Snap {
			v.warn(o, "party", "it is in a party but can't follow: %s", stuck)
		} else if v.Attitude(o, leader) == faction.Hostile {
			v.warn(o, "party", "its leader %s is an enemy, on the team %s", leader.ID, leader.Team)
		}
	}
	if o.Leash == nil || o.Patrol == nil || o.Leash.Anchor == leash.AtEngagement {
		return
	}
	home := *cmp.Or(o.Leash.Home, &o.At)
	for i, stop := range o.Patrol.Points {
		if distance := stop.At.Dist(home); distance > o.Leash.Radius {
			v.warn(o, "patrol.points."+strconv.Itoa(i), "the patrol point %v is %.3g m from home, outside the leash of %v m; anchor: engagement suits a long patrol",
				stop.At, distance, o.Leash.Radius)
			return
		}
	}
}

func (v *review) senses(o *Object) {
	if !o.IsAgent() {
		return
	}
	if o.Team == "" && slices.ContainsFunc(o.Rig.Sensors, func(c *sensor.Config) bool { return c.Enabled && c.Alerts != nil && !c.Listens() }) {
		v.warn(o, "sensors", "it has no team, so nothing that it detects is an enemy or raises its alert")
	}
	for i, c := range o.Rig.Sensors {
		if v.reviewed[c] || !c.Enabled {
			continue
		}
		v.reviewed[c] = true
		path, source, names := "sensors."+c.Name, o.Sensors[i].Value, setting.Names{Layers: v.Layers}
		v.wiring(o, c)
		number := func(name string) (n float64) {
			if d := c.Kind.Settings.Field(name); d != nil && d.Kind == setting.KindFloat {
				_ = setting.Decode(d, field(source, name), names, &n)
			}
			return n
		}
		if least, most := number("min_slope"), number("max_slope"); least > most && c.Kind.Settings.Field("max_slope") != nil {
			v.warn(o, path+".min_slope", "the sensor %s detects nothing: min_slope is above max_slope", c.Name)
		}
		if lose := number("lose_range"); lose > 0 && lose < number("range") && len(field(source, "zones").List) == 0 {
			v.warn(o, path+".lose_range", "the lose_range of %s is shorter than its range, so it does nothing", c.Name)
		}
		v.replaced(o, c, source)
		var mask physics2d.Mask
		if d := c.Kind.Settings.Field("detects"); d != nil && d.Kind == setting.KindMask {
			_ = setting.Decode(d, field(source, d.Name), names, &mask) // the scene has loaded, so it decodes
			// A cast with an empty mask still reports what obstructs it, which may be all that it is for.
			probes := field(source, d.Name).Form != setting.IsNull && slices.ContainsFunc(c.Kind.Outputs, func(out sensor.Output) bool { return out.Name == "obstructed" })
			if mask == 0 && !probes {
				v.warn(o, path+".detects", "the sensor %s detects nothing: its detects lists no layer", c.Name)
			} else if mask != 0 && mask&(v.crowded|v.layers&^o.layers()) == 0 {
				v.warn(o, path+".detects", "the sensor %s detects nothing: no other object is on the layers %v", c.Name, setting.MaskValue(mask, v.Layers))
			}
		}
		v.obstruction(o, c, source, mask)
		if d := c.Kind.Settings.Field("tags"); d != nil && d.Kind == setting.KindList && d.Elem.Kind == setting.KindText {
			var tags []string
			_ = setting.Decode(d, field(source, d.Name), names, &tags)
			if len(tags) > 0 && !slices.ContainsFunc(tags, func(tag string) bool { _, used := slices.BinarySearch(v.tags, tag); return used }) {
				v.warn(o, path+".tags", "the sensor %s detects nothing: no object has the tag %s%s",
					c.Name, setting.OneOf(tags), setting.Suggest(tags[0], v.tags[:min(len(v.tags), 1000)]))
			}
		}
	}
}

// obstruction finds a sensor that sees through every wall. An empty obstructed_by says that this is meant.
func (v *review) obstruction(o *Object, c *sensor.Config, source setting.Value, detects physics2d.Mask) {
	d := c.Kind.Settings.Field("obstructed_by")
	if d == nil || d.Kind != setting.KindMask || len(d.Default.List) == 0 {
		return
	}
	var mask physics2d.Mask
	given := field(source, d.Name)
	_ = setting.Decode(d, given, setting.Names{Layers: v.Layers}, &mask) // the scene has loaded, so it decodes
	if walls := v.scenery &^ detects; mask == 0 && walls != 0 && given.Form == setting.IsNull {
		v.warn(o, "sensors."+c.Name, "nothing obstructs the sensor %s: the scene has no layer %s, which is the default; give obstructed_by, such as %v",
			c.Name, d.Default.List[0].Text, setting.MaskValue(walls, v.Layers))
	} else if walls := v.opaque &^ detects; mask != 0 && mask&v.layers == 0 && walls != 0 {
		v.warn(o, "sensors."+c.Name+"."+d.Name, "no wall obstructs the sensor %s: nothing is on %v, and the walls are on %v; add that to obstructed_by",
			c.Name, setting.MaskValue(mask, v.Layers), setting.MaskValue(walls, v.Layers))
	}
}

// replaced finds a setting that an object gives, when its archetype has another that takes that one's place.
func (v *review) replaced(o *Object, c *sensor.Config, merged setting.Value) {
	own := field(o.source, "sensors", c.Name)
	for _, e := range own.Map {
		if by := replacement(merged, e.Key); by != "" && e.Value.Form != setting.IsNull && field(own, by).Form == setting.IsNull {
			v.warn(o, "sensors."+c.Name+"."+e.Key, "the %s of %s does nothing beside its archetype's %s", e.Key, c.Name, by)
		}
	}
}

// wiring finds an output that goes to a key of its own, whose name is nearly that of a key that nothing writes.
func (v *review) wiring(o *Object, c *sensor.Config) {
	const mostKeys = 100 // every key is compared with every wire
	if len(c.Outputs) == 0 || len(o.Keys) > mostKeys {
		return
	}
	var idle []string
	for _, key := range o.Keys {
		idle = append(idle, key.Name)
	}
	for _, other := range o.Rig.Sensors {
		for _, wire := range other.Outputs {
			idle = slices.DeleteFunc(idle, func(name string) bool { return name == wire.Value })
		}
	}
	for _, wire := range c.Outputs {
		if _, declared := o.Keys.Get(wire.Value); declared {
			continue
		}
		if near := setting.Suggest(wire.Value, idle); near != "" {
			v.warn(o, "sensors."+c.Name+".outputs."+wire.Name, "the sensor %s writes to %q, which is not in keys%s", c.Name, wire.Value, near)
		}
	}
}

// walls finds agents and patrol points that are inside walls, by sweeping each wall over the points in order of X.
func (v *review) walls() {
	type spot struct {
		at     geom.Vec
		object *Object
		stop   int // -1 for where the object starts
	}
	const mostSpots = 500_000
	var spots []spot
	for _, o := range v.Objects {
		if (o.IsAgent() || o.BodyKind() == Dynamic) && o.Present && len(o.Path) == 0 {
			spots = append(spots, spot{o.At, o, -1})
		}
		for i := 0; o.Patrol != nil && i < len(o.Patrol.Points) && len(spots) < mostSpots; i++ {
			spots = append(spots, spot{o.Patrol.Points[i].At, o, i})
		}
	}
	slices.SortStableFunc(spots, func(a, b spot) int { return cmp.Compare(a.at.X, b.at.X) })
	patience := 50_000_000 // steps of work; a scene that takes more is not reviewed to the end
	for _, wall := range v.Objects {
		if wall.BodyKind() != Static || !wall.Solid || !wall.Present || wall.IsAgent() || wall.Door != nil || len(spots) == 0 {
			continue
		}
		for _, part := range wall.Parts {
			if part.Ladder || part.OneWay {
				continue
			}
			pose := geom.Pose{At: wall.At, Facing: wall.Facing}.Compose(part.Offset)
			bounds := part.Shape.Bounds(pose)
			i, _ := slices.BinarySearchFunc(spots, bounds.Min.X, func(s spot, x float64) int { return cmp.Compare(s.at.X, x) })
			for ; i < len(spots) && spots[i].at.X <= bounds.Max.X; i++ {
				s := &spots[i]
				patience--
				if patience < 0 || len(v.warnings) >= setting.MaxProblems {
					return
				}
				// A camera may be mounted above low cover.
				if !bounds.Contains(s.at) || s.object == wall || part.Height > 0 && s.object.BodyKind() == Static {
					continue
				}
				patience -= 50 + 10*len(part.Shape.Points)
				if !deepIn(part.Shape, pose, s.at) {
					continue
				}
				if s.stop < 0 {
					v.warn(s.object, "at", "it starts inside %s", wall.ID)
				} else {
					v.warn(s.object, "patrol.points."+strconv.Itoa(s.stop), "the patrol point %v is inside %s", s.at, wall.ID)
				}
			}
		}
	}
}

// deepIn reports whether a point is inside a shape and not just on its face, where a camera would be.
func deepIn(shape geom.Shape, pose geom.Pose, p geom.Vec) bool {
	const margin = 0.001
	for degrees := 0.0; degrees < 360; degrees += 90 {
		if !shape.Contains(pose, p.AddScaled(geom.Dir(degrees), margin)) {
			return false
		}
	}
	return true
}

func (v *review) lights() {
	if len(v.Lights) > 0 && v.AmbientLight == 1 {
		v.warn(nil, "lights", "lights add nothing while ambient_light is 1")
		return
	}
	for i, light := range v.Lights {
		if light.BlockedBy == 0 && v.scenery != 0 && field(v.source, "lights", strconv.Itoa(i), "blocked_by").Form == setting.IsNull {
			v.warn(nil, "lights."+strconv.Itoa(i), "the light casts no shadows: the scene has no layer wall, which is the default; give blocked_by, such as %v",
				setting.MaskValue(v.scenery, v.Layers))
			return
		}
		if light.BlockedBy != 0 && light.BlockedBy&v.layers == 0 && v.opaque != 0 {
			v.warn(nil, "lights."+strconv.Itoa(i), "the light casts no shadows: nothing is on %v, and the walls are on %v; add that to blocked_by",
				setting.MaskValue(light.BlockedBy, v.Layers), setting.MaskValue(v.opaque, v.Layers))
			return
		}
	}
}
