package script

import (
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"sightline/ai"
	"sightline/ai/sensor"
	"sightline/ai/setting"
	"sightline/physics2d"
)

// object is one life of one thing in the scene, as of a run.
type object struct {
	run    *run
	entity ai.Entity
}

func (r *run) object(body physics2d.BodyID) object { return object{r, r.Identity(body).Entity} }

// objectOrNone returns None for an entity that is unknown.
func (r *run) objectOrNone(entity ai.Entity) starlark.Value {
	if entity == ai.Unknown {
		return starlark.None
	}
	return object{r, entity}
}

func (o object) id() ai.Entity          { return o.entity }
func (o object) body() physics2d.BodyID { return o.entity.Body() }
func (o object) who() *sensor.Identity  { return o.run.Identity(o.body()) }

// present is false for an object that was kept in the state and has since been removed or respawned.
func (o object) present() bool { return o.run.Present(o.body()) && o.who().Entity == o.entity }

func (o object) String() string                           { return o.who().ID }
func (o object) Type() string                             { return "object" }
func (o object) Freeze()                                  {}
func (o object) Truth() starlark.Bool                     { return true }
func (o object) Hash() (uint32, error)                    { return uint32(o.entity), nil }
func (o object) AttrNames() []string                      { return objectClass.names() }
func (o object) Attr(name string) (starlark.Value, error) { return objectClass.attr(o, name) }

func (o object) CompareSameType(op syntax.Token, other starlark.Value, _ int) (bool, error) {
	return equality(op, o == other.(object), o.Type())
}

// live makes a field that is None for an object that is not present.
func live(field func(object) starlark.Value) func(object) starlark.Value {
	return func(o object) starlark.Value {
		if !o.present() {
			return starlark.None
		}
		return field(o)
	}
}

var objectClass = &class[object]{
	name: "object",
	fields: map[string]func(object) starlark.Value{
		"id":       func(o object) starlark.Value { return starlark.String(o.who().ID) },
		"team":     func(o object) starlark.Value { return starlark.String(o.who().Team) },
		"tags":     func(o object) starlark.Value { return listOf(o.who().Tags, textOf) },
		"enemy":    func(o object) starlark.Value { return starlark.Bool(o.run.Identity(o.run.Self()).Hostile(o.who())) },
		"ally":     func(o object) starlark.Value { return starlark.Bool(o.run.Identity(o.run.Self()).Allied(o.who())) },
		"present":  func(o object) starlark.Value { return starlark.Bool(o.present()) },
		"position": live(func(o object) starlark.Value { return vector(o.run.Motion(o.body()).At) }),
		"velocity": live(func(o object) starlark.Value { return vector(o.run.Motion(o.body()).Velocity) }),
		"facing":   live(func(o object) starlark.Value { return starlark.Float(o.run.Motion(o.body()).Facing) }),
		"distance": live(func(o object) starlark.Value { return starlark.Float(o.run.Motion(o.body()).At.Dist(o.run.Pose().At)) }),
		"stance":   live(func(o object) starlark.Value { return starlark.String(o.run.Exposure(o.body()).Stance.String()) }),
		"height":   live(func(o object) starlark.Value { return starlark.Float(o.run.Exposure(o.body()).Height) }),
		"light":    live(func(o object) starlark.Value { return starlark.Float(o.run.Exposure(o.body()).Light) }),
		"stealth":  live(func(o object) starlark.Value { return starlark.Float(o.run.Exposure(o.body()).Factor()) }),
	},
	methods: map[string]func(object, arguments) (starlark.Value, error){
		"property": func(o object, a arguments) (starlark.Value, error) { return o.run.property(o.body(), a) },
	},
}

func (r *run) property(body physics2d.BodyID, a arguments) (starlark.Value, error) {
	var name string
	var otherwise starlark.Value = starlark.None
	err := a.unpack("name", &name, "default?", &otherwise)
	switch v, _ := r.Property(body, name); {
	case v.Form == setting.IsBool:
		return starlark.Bool(v.Bool), err
	case v.Form == setting.IsNumber:
		return starlark.Float(v.Number), err
	case v.Form == setting.IsText:
		return starlark.String(v.Text), err
	case len(v.List) == 2:
		return vector{v.List[0].Number, v.List[1].Number}, err
	}
	return otherwise, err
}

// contact is a hit of a cast, or a signal of a sensor.
type contact struct {
	run *run
	sensor.Signal
}

func (r *run) contact(s sensor.Signal) starlark.Value {
	return &record[contact]{contact{r, s}, contactClass}
}

var contactClass = &class[contact]{
	name: "hit",
	fields: map[string]func(contact) starlark.Value{
		"object":   func(c contact) starlark.Value { return c.run.objectOrNone(c.Entity) },
		"point":    func(c contact) starlark.Value { return vector(c.Point) },
		"normal":   func(c contact) starlark.Value { return vector(c.Normal) },
		"distance": func(c contact) starlark.Value { return starlark.Float(c.Distance) },
		"strength": func(c contact) starlark.Value { return starlark.Float(c.Strength) },
		"layer": func(c contact) starlark.Value {
			if parts := c.run.Colliders(c.Entity.Body()); c.Collider >= 0 && c.Collider < len(parts) {
				return starlark.String(c.run.LayerName(parts[c.Collider].Layer))
			}
			return starlark.None
		},
	},
}
