package sensor

import (
	"fmt"
	"slices"
	"strings"

	"sightline/ai/faction"
	"sightline/ai/setting"
	"sightline/physics2d"
)

// Side says whose objects a sensor reports.
type Side uint8

// The sides.
const (
	Anyone Side = iota
	Enemies
	Allies
)

// Options lists the sides' words in order.
func (Side) Options() []string { return []string{"anyone", "enemies", "allies"} }

func (s Side) admits(a faction.Attitude) bool {
	return s == Anyone || (s == Enemies && a == faction.Hostile) || (s == Allies && a == faction.Friendly)
}

// Filter holds the settings that choose what a sensor may detect. Embed it in a
// kind's settings, and ask [Pulse.Admits].
type Filter struct {
	Detects physics2d.Mask `default:"[character]" help:"The layers to detect."`
	Tags    []string       `ref:"tag" help:"When set, only objects with one of these tags are detected."`
	Ignore  []string       `ref:"part" help:"Objects, or parts as OBJECT/PART, that are not detected and do not obstruct."`
	Only    Side           `default:"anyone" help:"Detect anyone, or only enemies or allies."`
}

// open reports whether the filter passes everything on its layers.
func (f *Filter) open() bool { return len(f.Tags) == 0 && len(f.Ignore) == 0 && f.Only == Anyone }

// Admits reports whether a filter passes a body, and gives the reasons when
// they are wanted.
func (p *Pulse) Admits(f *Filter, body physics2d.BodyID) bool {
	return p.onLayer(f, body) && p.admitsAs(f, body, p.Identity(body).ID)
}

// onLayer reports whether a body is another than the agent, is in the world and
// has a collider that the filter detects.
func (p *Pulse) onLayer(f *Filter, body physics2d.BodyID) bool {
	if body == p.agent.Body || !p.Present(body) {
		if p.Explains(body) {
			p.refuse("present", pick(body == p.agent.Body, "an agent never senses itself", p.Identity(body).ID+" is not in the world"))
		}
		return false
	}
	layer, passed := physics2d.NoLayer, false
	for _, c := range p.Colliders(body) {
		if c.Layer != physics2d.NoLayer && !passed {
			layer, passed = c.Layer, f.Detects.Has(c.Layer)
		}
	}
	if !p.Explains(body) {
		return passed
	}
	id := p.Identity(body).ID
	if layer == physics2d.NoLayer {
		p.refuse("layer", id+" has no shape on any layer")
		return false
	}
	p.Gate(Gate{Name: "layer", Passed: passed, Setting: "detects", Flip: p.world.maskValue(f.Detects ^ layer.Mask()),
		Text: fmt.Sprintf("%s is on the layer %s, which is %s detects", id, p.LayerName(layer), pick(passed, "in", "not in"))})
	return passed
}

// admitsAs applies the ignore list, tags and side to a body whose signal would
// be called id.
func (p *Pulse) admitsAs(f *Filter, body physics2d.BodyID, id string) bool {
	if f.open() {
		return true
	}
	attitude := p.self.attitude(p.Identity(body))
	if p.fooled {
		attitude = p.seems(body)
	}
	who := p.Identity(body)
	heeded := !slices.Contains(f.Ignore, id)
	tagged := len(f.Tags) == 0 || slices.ContainsFunc(who.Tags, func(tag string) bool { return slices.Contains(f.Tags, tag) })
	sided := f.Only.admits(attitude)
	if p.Explains(body) {
		if len(f.Ignore) > 0 {
			p.Gate(Gate{Name: "ignore", Passed: heeded, Setting: "ignore", Flip: toggled(f.Ignore, id),
				Text: id + pick(heeded, " is not", " is") + " on the ignore list"})
		}
		if len(f.Tags) > 0 {
			gate := Gate{Name: "tag", Passed: tagged, Setting: "tags",
				Text: who.ID + pick(tagged, " has one", " has none") + " of the tags " + strings.Join(f.Tags, ", ")}
			if !tagged {
				gate.Flip = setting.ListValue()
			}
			p.Gate(gate)
		}
		if f.Only != Anyone {
			gate := Gate{Name: "team", Passed: sided, Setting: "only",
				Text: who.ID + pick(sided, " is", " is not") + pick(f.Only == Enemies, " an enemy", " an ally")}
			if !sided {
				gate.Flip = setting.TextValue("anyone")
			}
			p.Gate(gate)
		}
	}
	return heeded && tagged && sided
}

// overlooks reports whether the ignore list keeps a collider from obstructing:
// either it or its owner is listed.
func (p *Pulse) overlooks(f *Filter, part physics2d.Part) bool {
	if len(f.Ignore) == 0 {
		return false
	}
	who := p.Identity(part.Body)
	return slices.Contains(f.Ignore, who.ID) || slices.Contains(f.Ignore, who.PartID(int(part.Index)))
}

// partID names a collider.
func (p *Pulse) partID(part physics2d.Part) string {
	return p.Identity(part.Body).PartID(int(part.Index))
}

// toggled returns a list with a name added, or taken out if it was there.
func toggled(list []string, name string) setting.Value {
	var values []setting.Value
	for _, item := range list {
		if item != name {
			values = append(values, setting.TextValue(item))
		}
	}
	if len(values) == len(list) {
		values = append(values, setting.TextValue(name))
	}
	return setting.ListValue(values...)
}
