package agent

// This file answers what sensors ask of the world, beyond casts.

import (
	"slices"

	"sightline/ai/nav"
	"sightline/ai/sensor"
	"sightline/ai/setting"
	"sightline/ai/stealth"
	"sightline/physics2d"
	"sightline/physics2d/geom"
)

// Exposure says how well a body is hidden. It is worked out when a sensor asks, so light and stealth cost nothing
// for a target that nobody looks at.
func (s *Squad) Exposure(body physics2d.BodyID) stealth.Exposure {
	a := s.Agent(body)
	if a == nil {
		return stealth.InPlainSight()
	}
	return s.expose(&a.Settings, a, a.Pose, a.middle(), a.Stance, a.Velocity.Len())
}

// expose rates a body at a pose, whose middle is at a point. It is an agent, or is imagined in the place of one that
// may be nil, and then carries that one's lights.
func (s *Squad) expose(settings *Settings, who *Agent, pose geom.Pose, at geom.Vec, stance stealth.Stance, speed float64) stealth.Exposure {
	height, body := settings.stature(stance), physics2d.BodyID(0)
	if who != nil && settings == &who.Settings {
		body = who.Body
	}
	if body != 0 && who.Corpse {
		stance, height = stealth.Crouch, min(height, corpseHeight)
	}
	light := stealth.LightAt(s.walls, s.AmbientLight, s.roster.fixed, at, height, body)
	for _, c := range s.roster.carried {
		shadows := physics2d.Filter{Skip: [2]physics2d.BodyID{body, c.by.Body}, Height: height}
		if c.by == who {
			light = min(1, light+new(c.CarriedBy(pose)).Shines(s.walls, at, shadows))
		} else if c.by.HasBody() {
			light = min(1, light+new(c.CarriedBy(c.by.Pose)).Shines(s.walls, at, shadows))
		}
	}
	e := settings.Stealth.Expose(&settings.Stances, stance, speed, light)
	e.Height = height
	for _, cover := range s.roster.covers {
		if cover.Body != body && cover.InWorld() && cover.holds(at) {
			e.ByHiding = min(e.ByHiding, cover.Settings.Hides.Factor(stance))
		}
	}
	return e
}

// Imagine returns a target for a sensor's preview that has some settings, at a pose, in a stance and at a speed.
// With no parts it is a point on the layer. It carries the lights of the agent that it stands for, which may be nil.
func (s *Squad) Imagine(like *Settings, who *Agent, layer physics2d.Layer, at geom.Pose, stance stealth.Stance, speed float64) sensor.Imagined {
	const point = 1e-6 // metres
	collider := physics2d.Collider{Shape: geom.NewCircle(point), Layer: layer}
	middle := at.At
	if len(like.Parts) > 0 {
		part := like.Parts[:1]
		if like.Side {
			posed := Agent{Settings: *like, State: State{Motion: physics2d.Motion{Pose: at}, Stance: stance}, frame: like.frame()}
			part = posed.Colliders()[:1]
		}
		collider = part[0]
		if !isRound(part) {
			middle = at.ToWorld(middleOf(part))
		}
	}
	return sensor.Imagined{
		Identity:   sensor.Identity{Team: like.Team, Attitudes: s.Attitudes, Tags: like.Tags, Disguise: like.Disguise},
		Pose:       at,
		Collider:   collider,
		Properties: like.Properties,
		Exposure:   s.expose(like, who, at, middle, stance, speed),
	}
}

// carriedLight is a light that follows an agent.
type carriedLight struct {
	stealth.Light
	by *Agent
}

// sortLights parts the level's lights into those that stay put and those that are carried.
func (s *Squad) sortLights() (fixed []stealth.Light, carried []carriedLight) {
	if !slices.ContainsFunc(s.Lights, func(l stealth.Light) bool { return l.Follows != "" }) {
		return s.Lights, nil
	}
	for _, l := range s.Lights {
		i := slices.IndexFunc(s.agents, func(a *Agent) bool { return l.Follows != "" && a != nil && a.ID == l.Follows })
		if i >= 0 {
			carried = append(carried, carriedLight{l, s.agents[i]})
		} else if l.Follows == "" {
			fixed = append(fixed, l)
		}
	}
	return fixed, carried
}

func (s *Squad) property(body physics2d.BodyID, name string) (setting.Value, bool) {
	if a := s.Agent(body); a != nil {
		return a.Settings.Properties.Get(name)
	}
	return s.Properties.Get(name)
}

func (s *Squad) waypoint(body physics2d.BodyID) (sensor.Waypoint, bool) {
	a := s.Agent(body)
	patrol := a.Route()
	if patrol == nil || len(patrol.Points) == 0 {
		return sensor.Waypoint{}, false
	}
	i := min(max(a.Mind.Round.Index, 0), len(patrol.Points)-1)
	return sensor.Waypoint{Index: i, Position: patrol.Points[i].At, Arrived: a.Mind.Round.Arrived}, true
}

func (s *Squad) detoursRound(mask physics2d.Mask) *nav.Detours {
	d, ok := s.detours.Load(mask)
	if !ok {
		d, _ = s.detours.LoadOrStore(mask, nav.NewDetours(s.walls, mask))
	}
	return d.(*nav.Detours)
}
