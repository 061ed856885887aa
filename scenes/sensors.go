package scenes

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"sightline/ai/sensor"
	"sightline/ai/setting"
	"sightline/scenes/internal/script"
)

// kindKey identifies the kind of a sensor. Sensors that name a file are of one kind for each file.
func kindKey(v setting.Value) string {
	name, _ := field(v, "type").Word()
	if file, _ := field(v, "file").Word(); file != "" {
		return name + ":" + file
	}
	return name
}

// kindOf chooses the kind of a sensor from its merged value. Its error is a [setting.Problem].
func (r *resolver) kindOf(v setting.Value) (*sensor.Kind, error) {
	key := kindKey(v)
	if kind := r.scene.kinds[key]; kind != nil {
		return kind, nil
	}
	kind, err := r.standIn(key, v)
	if kind == nil && err == nil {
		kind, err = r.findKind(v)
	}
	if err != nil {
		return nil, err
	}
	r.scene.kinds = maps.Clone(r.scene.kinds) // an earlier scene may share the map
	r.scene.kinds[key] = kind
	return kind, nil
}

// findKind is where every kind that can run comes from. A kind that is made from a file reads it with r.file.
func (r *resolver) findKind(v setting.Value) (*sensor.Kind, error) {
	given := field(v, "type")
	name, _ := given.Word()
	if kind, ok := sensor.Lookup(name); ok {
		return kind, nil
	}
	if name == script.Type {
		return r.scriptKind(v)
	}
	known := append(kindNames(), script.Type)
	p := setting.Problem{Pos: cmp.Or(given.Pos, v.Pos), Path: "type", Message: "type is required: " + setting.OneOf(known)}
	if given.Form != setting.IsNull {
		p.Message = fmt.Sprintf("unknown sensor type %s%s", given.Brief(), cmp.Or(setting.Suggest(name, known), "; it can be "+setting.OneOf(known)))
	}
	return nil, p
}

func kindNames() []string {
	var names []string
	for _, kind := range sensor.Kinds() {
		names = append(names, kind.Name)
	}
	return names
}

var (
	// untypedSensor stands for a sensor whose kind is not known. A word alone is its type, and false removes it.
	untypedSensor = &setting.Decl{Kind: setting.KindGroup, Shorthand: "type", Optional: true, Fields: setting.Of[sensor.Common]().Fields}
	// keysDecl lets false remove an inherited key.
	keysDecl = func() *setting.Decl {
		d := *objectDecl.Field("keys")
		key := *d.Elem
		key.Optional, key.Shorthand = true, "type"
		d.Elem = &key
		return &d
	}()
)

// sensorDecl declares one sensor by its type.
func (r *resolver) sensorDecl(name string, v setting.Value) *setting.Decl {
	d := *untypedSensor
	if kind, err := r.kindOf(untypedSensor.Expand(v)); err == nil {
		d.Fields, d.Help = kind.Settings.Fields, kind.Help
	}
	d.Name = name
	return &d
}

// mergeSensors lays one map of sensors over another, each by the declaration of its type.
func (r *resolver) mergeSensors(under, over setting.Value) setting.Value {
	if over.Form != setting.IsMap {
		return setting.Merge(nil, under, over)
	}
	merged := setting.Value{Form: setting.IsMap, Map: slices.Clone(under.Map), Pos: over.Pos}
	for _, e := range over.Map {
		i := slices.IndexFunc(merged.Map[:len(under.Map)], func(u setting.Entry) bool { return u.Key == e.Key })
		switch e.Value = untypedSensor.Expand(e.Value); {
		case e.Value.Form == setting.IsNull:
		case i < 0:
			merged.Map = append(merged.Map, e)
		default:
			below := merged.Map[i].Value
			r.inherit(over.Pos, weigh(&below))
			merged.Map[i].Value = r.mergeSensor(below, e.Value)
		}
	}
	return merged
}

// mergeSensor lays over on under. When that changes the kind, only the inherited settings and wires that the new kind
// has are kept.
func (r *resolver) mergeSensor(under, over setting.Value) setting.Value {
	// Most overrides leave the kind alone, and need no trial merge to find it.
	if under.Form == setting.IsMap && over.Form == setting.IsMap && field(over, "type").Form == setting.IsNull && field(over, "file").Form == setting.IsNull {
		if kind, err := r.kindOf(under); err == nil {
			return setting.Merge(kind.Settings, under, over)
		}
	}
	merged := setting.Merge(untypedSensor, under, over)
	if merged.Form != setting.IsMap {
		return merged
	}
	if name, given := field(over, "type").Word(); given && name != field(under, "type").Text {
		under = under.Without([]string{"file"})
		merged = setting.Merge(untypedSensor, under, over)
	}
	kind, err := r.kindOf(merged)
	if err != nil {
		return merged
	}
	if kindKey(merged) != kindKey(under) {
		under.Map = slices.DeleteFunc(slices.Clone(under.Map), func(e setting.Entry) bool { return kind.Settings.Field(e.Key) == nil })
		for _, wire := range field(under, "outputs").Map {
			if !slices.ContainsFunc(kind.Outputs, func(out sensor.Output) bool { return out.Name == wire.Key }) {
				under = under.Without([]string{"outputs", wire.Key})
			}
		}
	}
	return setting.Merge(kind.Settings, under, over)
}

// rigging is an object's sensors and keys.
type rigging struct {
	sensorSource, keySource setting.Value // merged
	sensors                 setting.Map[setting.Value]
	keys                    setting.Map[sensor.Key]
	rig                     *sensor.Rig
}

// rigKey lets objects that override one archetype in the same way share a rig.
type rigKey struct {
	base      *archetype
	overrides string
}

// adoptRig gives o the rig of an earlier build of itself, if there is one, for rigging to reuse.
func (o *Object) adoptRig(earlier *Object) {
	if earlier.Rig != nil {
		o.Sensors, o.Keys, o.Rig = earlier.Sensors, earlier.Keys, earlier.Rig
	}
}

// rigging works out the sensors and keys of a layer. Whatever is the same as in earlier is reused.
func (r *resolver) rigging(earlier *Object, w owner, base *archetype, own setting.Value) rigging {
	sensors, keys := field(own, "sensors"), field(own, "keys")
	g := rigging{field(base.merged, "sensors"), field(base.merged, "keys"), base.object.Sensors, base.object.Keys, base.object.Rig}
	if sensors.Form == setting.IsNull && keys.Form == setting.IsNull {
		return g
	}
	if !r.within(sensors.Pos, len(sensors.Map), maxSensors, "sensors on one object") || !r.within(keys.Pos, len(keys.Map), MaxKeys, "keys on one object") {
		return g
	}
	key := rigKey{base: base}
	if !r.alone {
		key.overrides = sensors.String() + keys.String()
	}
	if shared, ok := r.rigs[key]; ok && !w.archetype {
		return shared
	}
	faults := r.faults
	r.inherit(own.Pos, len(g.sensorSource.Map)+len(g.keySource.Map))
	g.sensorSource, g.keySource = r.mergeSensors(g.sensorSource, sensors), setting.Merge(keysDecl, g.keySource, keys)
	if keys.Form != setting.IsNull {
		g.keys = r.readKeys(w, g.keySource)
	}
	keysRead := r.faults == faults
	configs := r.configure(&g, w, earlier, &base.object)
	switch {
	case !r.within(own.Pos, len(configs), maxSensors, "sensors on one object") || !r.within(own.Pos, len(g.keys), MaxKeys, "keys on one object"):
	case len(configs)+len(g.keys) == 0:
		g.rig = nil
	case earlier.Rig != nil && slices.Equal(configs, earlier.Rig.Sensors) && slices.Equal(g.keys, earlier.Keys):
		g.rig = earlier.Rig
	default:
		var problems setting.Problems
		g.rig, problems = sensor.NewRig(configs, g.keys)
		if keysRead {
			r.reportWiring(w, &g, problems)
		}
	}
	if r.faults == faults && !r.alone {
		if r.rigs == nil {
			r.rigs = map[rigKey]rigging{}
		}
		r.rigs[key] = g
	}
	return g
}

func (r *resolver) readKeys(w owner, source setting.Value) setting.Map[sensor.Key] {
	var given setting.Map[*sensor.Key]
	var keys setting.Map[sensor.Key]
	r.report(w, setting.Decode(keysDecl, source, r.names(), &given)...)
	for _, key := range given {
		if key.Value != nil {
			keys = append(keys, setting.Named[sensor.Key]{Name: key.Name, Value: *key.Value})
		}
	}
	return keys
}

// configure fills in g.sensors and returns their configurations, taking any that one of the others already has.
func (r *resolver) configure(g *rigging, w owner, others ...*Object) []*sensor.Config {
	source := g.sensorSource
	if source.Form != setting.IsNull && source.Form != setting.IsMap {
		r.fail(w, source.Pos, "sensors", "sensors must be a map of names to sensors, such as {eyes: {type: optical}}, not %s", source.Brief())
	}
	var configs []*sensor.Config
	g.sensors = make(setting.Map[setting.Value], 0, len(source.Map))
	taken := map[string]setting.Pos{}
	for _, e := range source.Map {
		if r.claim(w, taken, "sensor name", e.Key, e.KeyPos); isFalse(e.Value) {
			continue
		}
		var config *sensor.Config
		for _, other := range others {
			if i := slices.IndexFunc(other.Sensors, func(s setting.Named[setting.Value]) bool { return s.Name == e.Key }); i >= 0 && other.Sensors[i].Value.Equal(e.Value) && other.Rig.Sensors[i].Kind != r.stale {
				config = other.Rig.Sensors[i]
				break
			}
		}
		if config == nil {
			config = r.configureOne(w, e, others[len(others)-1])
		}
		configs = append(configs, config)
		g.sensors = append(g.sensors, setting.Named[setting.Value]{Name: e.Key, Value: e.Value})
	}
	return configs
}

// configureOne always returns a configuration, so that the wiring of the other sensors can be checked.
func (r *resolver) configureOne(w owner, e setting.Entry, base *Object) *sensor.Config {
	inherited, _ := base.Sensors.Get(e.Key)
	kind, err := r.kindOf(e.Value)
	if err != nil {
		p := asProblems(err)[0]
		p.Pos = cmp.Or(p.Pos, e.KeyPos)
		if kindKey(e.Value) == "" {
			// With no type, it is most likely an override of a sensor whose name is mistyped.
			p.Message += setting.Suggest(e.Key, base.Sensors.Names())
		}
		r.report(w.in("sensors."+e.Key), p)
		return &sensor.Config{Name: e.Key, Kind: &sensor.Kind{}}
	}
	config, problems := kind.Configure(e.Key, e.Value, r.names())
	for _, p := range problems {
		// A problem with the sensor as a whole is the archetype's, if the archetype has it too.
		if p.Pos == e.Value.Pos && r.reported[setting.Problem{
			Pos:     inherited.Pos,
			Path:    joinPath("sensors."+e.Key, p.Path),
			Message: p.Message,
			Missing: p.Missing,
		}] {
			p.Pos = inherited.Pos
		}
		r.report(w.in("sensors."+e.Key), p)
	}
	return config
}

// reportWiring reports the problems of a rig, which have paths but no positions.
func (r *resolver) reportWiring(w owner, g *rigging, problems setting.Problems) {
	for _, p := range problems {
		steps := strings.SplitN(p.Path, ".", 4)
		p.Pos = posOf(g.sensorSource, steps[1:]...)
		if steps[0] == "keys" {
			p.Pos = posOf(g.keySource, strings.TrimSuffix(strings.TrimPrefix(p.Path, "keys."), ".validity"), "validity")
		}
		p.Pos = cmp.Or(p.Pos, g.keySource.Pos)
		report := r.refuse
		if r.scene.recorded != nil && r.scene.recorded.viewOnly {
			report = r.fail // no sensor runs, so nothing follows the wires
		}
		report(w.in(p.Path), p.Pos, "", "%s", p.Message)
	}
}
