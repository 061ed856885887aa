package trace

import (
	"fmt"
	"slices"

	"sightline/ai/setting"
	"sightline/ai/stealth"
	"sightline/sandbox"
	"sightline/scenes"
)

// make turns a change into commands. A game may repeat itself on every frame, so what is so already gives none.
func (r *Run) make(c change, apply func(scenes.Command) error) {
	commands, err := r.commandsFor(c)
	for i := 0; err == nil && i < len(commands); i++ {
		err = apply(commands[i])
	}
	if err != nil {
		r.refuse(int(c.line), err)
	}
}

// commandIf returns a command if it is needed, and otherwise none.
func commandIf(needed bool, c scenes.Command) []scenes.Command {
	if needed {
		return []scenes.Command{c}
	}
	return nil
}

func (r *Run) commandsFor(c change) ([]scenes.Command, error) {
	switch c.role {
	case logRole, drawRole, markRole, pausedRole:
		return nil, nil
	case commandRole:
		command, err := r.parseCommand(*c.value)
		return []scenes.Command{command}, err
	case noiseRole:
		noise := &scenes.Noise{Radius: c.number, Source: c.id}
		if c.value != nil {
			at, _ := vectorOf(*c.value)
			noise.Position = &at
		}
		return []scenes.Command{{Noise: noise}}, nil
	case onRole, xRole, facingRole:
		return r.changeLight(c)
	case propertyRole:
		return r.changeProperty(c)
	case placeRole:
		return r.enter(c), nil
	}
	if _, ok := r.now().Index(c.id); !ok {
		return nil, fmt.Errorf("%s takes an object that is in the scene or has had a position, and %s is neither", spellings[c.role][0], c.id)
	}
	return r.changeObject(c), nil
}

// state returns an object's state, which is nil before tick 0.
func (r *Run) state(id string) *sandbox.State {
	if r.session == nil {
		return nil
	}
	o, _ := r.session.Frame().Find(id)
	return o.State
}

func (r *Run) changeObject(c change) []scenes.Command {
	yes, o := c.number != 0, r.state(c.id)
	switch c.role {
	case stanceRole:
		to := stealth.Stance(slices.Index(stealth.Walk.Options(), c.text))
		return commandIf(o == nil || o.Present && o.Stance != to, scenes.Command{Stance: &scenes.TakeStance{Object: c.id, To: to}})
	case openRole:
		differs := o == nil || o.Present && yes != (o.Open && !o.Closing)
		if yes {
			return commandIf(differs, scenes.Command{Open: c.id})
		}
		return commandIf(differs, scenes.Command{Close: c.id})
	case returningRole:
		was := r.returning[c.id]
		r.returning[c.id] = yes
		if yes {
			return commandIf(!was, scenes.Command{BreakOff: c.id})
		}
		return commandIf(o != nil && o.Leash.Returning, scenes.Command{StopReturning: c.id})
	case healthRole:
		return r.changeHealth(c, o)
	}
	if !yes {
		r.gone[c.id] = presentRole
		return commandIf(o == nil || o.Present, scenes.Command{Remove: c.id})
	}
	// A game may say on every frame that a body is present, and that it has no health.
	if r.gone[c.id] == healthRole {
		return nil
	}
	return r.bringBack(c.id, o)
}

func (r *Run) bringBack(id string, o *sandbox.State) []scenes.Command {
	delete(r.gone, id)
	if o != nil && o.Present {
		return nil
	}
	delete(r.returning, id)
	r.tracks.cut(id)
	return []scenes.Command{{Respawn: id}}
}

func (r *Run) changeHealth(c change, o *sandbox.State) []scenes.Command {
	command := scenes.Command{Health: &scenes.SetHealth{Object: c.id, To: c.number}}
	switch how, gone := r.gone[c.id]; {
	case gone && how == healthRole && c.number > 0:
		return append(r.bringBack(c.id, o), command)
	case gone:
		return nil
	case c.number == 0:
		r.gone[c.id] = healthRole
	}
	return commandIf(o == nil || o.Present && o.Health != c.number, command)
}

// changeLight switches, moves or turns a light.
func (r *Run) changeLight(c change) ([]scenes.Command, error) {
	lights := r.now().Lights
	i := slices.IndexFunc(lights, func(l stealth.Light) bool { return l.ID == c.id })
	if i < 0 {
		return nil, fmt.Errorf("on takes a light, and %s is not one", c.id)
	}
	name, was, now := "on", setting.BoolValue(lights[i].On), setting.BoolValue(c.number != 0)
	switch c.role {
	case xRole:
		name, was, now = "at", setting.VecValue(lights[i].At), *c.value
	case facingRole:
		name, was, now = "facing", setting.NumberValue(lights[i].Facing), setting.NumberValue(c.number)
	}
	return commandIf(!was.Equal(now), scenes.Command{Set: one("lights."+c.id+"."+name, now)}), nil
}

func (r *Run) changeProperty(c change) ([]scenes.Command, error) {
	scene := r.now()
	path, properties := "properties", scene.Properties
	if i, ok := scene.Index(c.id); ok {
		path, properties = objectPath(c.id, path), scene.Objects[i].Properties
	} else if c.id != "" {
		return nil, fmt.Errorf("properties take an object that is in the scene or has had a position, and %s is neither", c.id)
	}
	i := slices.Index(properties.Names(), c.text)
	if i < 0 {
		i = slices.IndexFunc(properties.Names(), func(name string) bool { return fold(name) == fold(c.text) })
	}
	if i >= 0 {
		return commandIf(!properties[i].Value.Equal(*c.value), scenes.Command{Set: one(path+"."+properties[i].Name, *c.value)}), nil
	}
	// A path can't name a new property, so they are all set.
	const most = 256
	if len(properties) >= most {
		return nil, fmt.Errorf("there are more than the limit of %d properties", most)
	}
	var all setting.Value
	for _, p := range properties {
		all = with(all, p.Value, p.Name)
	}
	return []scenes.Command{{Set: one(path, with(all, *c.value, c.text))}}, nil
}

// parseCommand reads a command that names objects as the game does.
func (r *Run) parseCommand(v setting.Value) (scenes.Command, error) {
	command, err := r.now().ParseCommand(rewriteLeaves(setting.Of[scenes.Command](), v, func(d *setting.Decl, leaf setting.Value) setting.Value {
		if name, ok := leaf.Word(); ok && d.Ref == "object" {
			return setting.TextValue(r.id(name))
		}
		return leaf
	}))
	if command.Remove != "" {
		r.gone[command.Remove] = presentRole
	}
	if command.Respawn != "" {
		delete(r.gone, command.Respawn)
		r.tracks.cut(command.Respawn)
	}
	return command, err
}
