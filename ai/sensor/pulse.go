package sensor

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"sightline/ai"
	"sightline/ai/setting"
	"sightline/ai/stealth"
	"sightline/physics2d"
	"sightline/physics2d/geom"
)

// Pulse is one sensor's view of the world for one evaluation, and the place
// where it reports. Do not keep it, or a slice that it returns.
type Pulse struct {
	controller *Controller
	world      *World
	space      Space
	agent      Agent
	index      int
	config     *Config
	reading    *Reading
	self       *Identity
	pose       geom.Pose
	preview    bool
	question   Question
	result     Result
	fooled     bool // the sensor goes by how things seem
	fault      string
	casts      int

	ghost     ghost
	corridor  physics2d.Corridor
	hits      []physics2d.Hit
	entries   []entry
	spans     []span
	stretches []stretch
	parts     []physics2d.Part
	met       []physics2d.Part
	inside    []physics2d.Part
	legs      []physics2d.Cast
	points    []geom.Vec
}

// Tick returns the current tick.
func (p *Pulse) Tick() int { return p.world.Tick }

// Self returns the agent's body.
func (p *Pulse) Self() physics2d.BodyID { return p.agent.Body }

// Pose returns where the agent is and which way it faces.
func (p *Pulse) Pose() geom.Pose { return p.pose }

func (p *Pulse) mirrored() bool { return p.self.Mirrors && math.Abs(geom.Wrap(p.pose.Facing)) > 90 }

// ToWorld converts a point in the agent's own frame. For an agent that mirrors,
// up stays up when it faces left. In a side view, the point goes down as the agent crouches.
func (p *Pulse) ToWorld(local geom.Vec) geom.Vec {
	if p.world.Lowered != nil {
		local = p.world.Lowered(p.agent.Body, local)
	}
	return p.place(local)
}

// centre returns the agent's position, as its stance has lowered it.
func (p *Pulse) centre() geom.Vec { return p.ToWorld(geom.Vec{}) }

// place is ToWorld for a point that no stance moves.
func (p *Pulse) place(local geom.Vec) geom.Vec {
	if local.IsZero() {
		return p.pose.At
	}
	if p.mirrored() {
		local.Y = -local.Y
	}
	return p.pose.ToWorld(local)
}

// Bearing converts an angle from the agent's facing to an angle in the world.
func (p *Pulse) Bearing(degrees float64) float64 {
	if p.mirrored() {
		return p.pose.Facing - degrees
	}
	return p.pose.Facing + degrees
}

func (p *Pulse) imagines(body physics2d.BodyID) bool {
	return body == Ghost && p.question.Imagined != nil
}

// Identity returns what is known of a body.
func (p *Pulse) Identity(body physics2d.BodyID) *Identity {
	if p.imagines(body) {
		p.ghost.identity = p.question.Imagined.Identity
		p.ghost.identity.Entity = ai.NewEntity(Ghost, 0)
		return &p.ghost.identity
	}
	return p.world.identity(body)
}

// Present reports whether a body is in the world.
func (p *Pulse) Present(body physics2d.BodyID) bool {
	return p.imagines(body) || p.space.Has(body)
}

// Motion returns a body's pose and velocity.
func (p *Pulse) Motion(body physics2d.BodyID) physics2d.Motion {
	if p.imagines(body) {
		return physics2d.Motion{Pose: p.question.Imagined.Pose}
	}
	return p.space.Motion(body)
}

// Colliders returns a body's colliders.
func (p *Pulse) Colliders(body physics2d.BodyID) []physics2d.Collider {
	if p.imagines(body) {
		p.ghost.asked[0] = p.question.Imagined.Collider
		return p.ghost.asked[:]
	}
	return p.space.Colliders(body)
}

// Exposure returns how well a body is hidden.
func (p *Pulse) Exposure(body physics2d.BodyID) stealth.Exposure {
	if p.imagines(body) {
		return p.question.Imagined.Exposure
	}
	if p.world.Exposure == nil {
		return stealth.InPlainSight()
	}
	return p.world.Exposure(body)
}

// Property returns a property of a body, or of the scene for body 0.
func (p *Pulse) Property(body physics2d.BodyID, name string) (setting.Value, bool) {
	if p.imagines(body) {
		return p.question.Imagined.Properties.Get(name)
	}
	if p.world.Property == nil {
		return setting.Value{}, false
	}
	return p.world.Property(body, name)
}

// LayerName returns the name of a layer.
func (p *Pulse) LayerName(l physics2d.Layer) string { return p.world.layerName(l) }

// SignalOf returns a signal of full strength for a whole body, where it stands.
func (p *Pulse) SignalOf(body physics2d.BodyID) Signal {
	who, at := p.Identity(body), p.Motion(body).At
	return Signal{Entity: who.Entity, Collider: -1, Enemy: p.self.Hostile(who), Strength: 1, Distance: p.pose.At.Dist(at), Point: at, Bounds: p.bounds(body)}
}

// sprawls reports whether where a body stands may say little about where its colliders are, as with a level's walls
// or a polygon that is drawn in the scene's own coordinates.
func (p *Pulse) sprawls(body physics2d.BodyID) bool {
	const near = 2 // metres
	colliders := p.Colliders(body)
	if len(colliders) == 1 && len(colliders[0].Shape.Points) == 0 && colliders[0].Offset.At.IsZero() {
		return false
	}
	return slices.ContainsFunc(colliders, func(c physics2d.Collider) bool { return c.Offset.At.Len()+c.Shape.Reach() > near })
}

// signalAt is [Pulse.SignalOf] for a body that is sensed at a point of its own.
func (p *Pulse) signalAt(body physics2d.BodyID, at geom.Vec) Signal {
	s := p.SignalOf(body)
	s.Point, s.Distance = at, p.pose.At.Dist(at)
	return s
}

func (p *Pulse) bounds(body physics2d.BodyID) geom.Rect {
	if p.imagines(body) {
		return p.question.Imagined.Collider.Shape.Bounds(p.question.Imagined.Pose.Compose(p.question.Imagined.Collider.Offset))
	}
	return p.space.Bounds(body)
}

// Detect reports a signal. There is one for each object: the stronger is kept,
// and the first of two equals. A signal with no strength is dropped.
func (p *Pulse) Detect(s Signal) {
	if !(s.Strength > 0) {
		return
	}
	if sum := s.Strength + s.Distance + s.Point.X + s.Point.Y + s.Normal.X + s.Normal.Y; math.IsNaN(sum) || math.IsInf(sum, 0) {
		p.Fail("it reported a signal with a number that is not finite")
		return
	}
	for i := range p.result.Signals {
		if old := &p.result.Signals[i]; old.same(&s) {
			if s.Strength > old.Strength {
				*old = s
			}
			return
		}
	}
	p.result.Signals = append(p.result.Signals, s)
}

// Hear reports a noise that the sensor took in, which is how a kind that listens
// feeds the alert. Call it from Update, once for each noise.
func (p *Pulse) Hear(n Noise, loudness float64, enemy bool) {
	if !p.preview {
		p.controller.report.Heard = append(p.controller.report.Heard, Heard{p.index, n, loudness, enemy})
	}
}

// Obstruct reports what stopped the sensor.
func (p *Pulse) Obstruct(s Signal) { p.result.Obstruction = append(p.result.Obstruction[:0], s) }

// Signals returns what this pulse has detected so far, nearest first.
func (p *Pulse) Signals() []Signal {
	p.sort()
	return p.result.Signals
}

// Input returns the standing result of a sensor that the kind's Inputs name.
// When the target is imagined it is a preview, valid until the next call.
func (p *Pulse) Input(name string) *Result {
	if !slices.Contains(p.config.inputs, name) {
		p.Fail(fmt.Sprintf("it reads the sensor %q, which is not among its inputs", name))
		return &Result{}
	}
	i, _ := p.agent.Rig.Index(name)
	if p.question.Imagined == nil {
		return &p.agent.State.Sensors[i].Result
	}
	return p.controller.nested().Preview(p.world, p.agent, i, Question{Imagined: p.question.Imagined})
}

// Previous returns the result that stands from the last pulse.
func (p *Pulse) Previous() *Result { return &p.reading.Result }

// Fail disables this sensor until one of its agent's sensors is next edited. The
// message is shown to the designer.
func (p *Pulse) Fail(message string) {
	if p.fault == "" {
		p.fault = cmp.Or(message, "it failed")
	}
}

func (p *Pulse) sort() {
	if len(p.result.Signals) > 1 {
		slices.SortFunc(p.result.Signals, func(a, b Signal) int {
			return cmp.Or(cmp.Compare(a.Distance, b.Distance), cmp.Compare(a.Entity.Body(), b.Entity.Body()), cmp.Compare(a.Collider, b.Collider))
		})
	}
}
