package sensor

import "sightline/physics2d"

// Glimpse reports how strongly an eye would see a thing, whatever its filter says, and whether or not the thing is in
// the physical world. It is how agents notice bodies and doors. The thing's own body, if it has one, hides nothing.
// The strength is 0 if it is not seen, and for a sensor that is not [Optical]. why may be nil.
func (c *Controller) Glimpse(w *World, a Agent, sensor int, thing *Imagined, own physics2d.BodyID, why *Why) float64 {
	p := c.begin(w, a, sensor)
	if p.config.glimpse == nil || !p.config.Enabled {
		return 0
	}
	p.preview, p.question = true, Question{Imagined: thing, Why: why}
	if why != nil {
		*why = Why{Target: Ghost}
	}
	return p.config.glimpse(p, own)
}

func glimpse(p *Pulse, s *OpticalSettings, own physics2d.BodyID) float64 {
	// The thing is put on a layer of its own, so that it is looked at and obstructs nothing.
	const layer = 63
	settings, thing := *s, *p.question.Imagined
	settings.Detects, thing.Collider.Layer = 1<<layer, layer
	p.question.Imagined = &thing
	e := settings.eye(p)
	e.unseen = own
	var lines *[]sightLine
	if p.question.Why != nil {
		lines = new([]sightLine)
	}
	v := e.look(Ghost, lines)
	if lines != nil {
		e.explain(Ghost, v, *lines)
		p.question.Why.Detected = e.sees(v)
	}
	if !e.sees(v) {
		return 0
	}
	return v.strength
}
