// Package stealth says how easy a target is to see and hear: by its stance, its
// speed, the light on it and the place it hides in. It only scales what a
// sensor finds; it never reveals anything without a line of sight.
//
//   - Tune: [Settings], [Stances], [Hiding].
//   - Measure the light: [Light], [LightAt].
//   - Rate a target: [Settings.Expose], [Exposure.Factor], [InPlainSight].
package stealth

import "sightline/physics2d/geom"

// Stance is how a body carries itself.
type Stance uint8

// The stances.
const (
	Walk Stance = iota
	Crouch
	Run
)

var stanceWords = []string{"walk", "crouch", "run"}

// Options lists the stances' words in order.
func (Stance) Options() []string { return stanceWords }

func (s Stance) String() string { return stanceWords[int(s)%len(stanceWords)] }

// Posture is what one stance does.
type Posture struct {
	Height     float64 `unit:"m" above:"0" max:"1000" soft:"0.1,3" default:"1.8" help:"Cover at least this tall hides the body. In a side view the body is scaled from its feet, by this over the walk's height."`
	Visibility float64 `min:"0" max:"10" soft:"0,2" default:"1" help:"Multiplies how strongly the body is seen."`
	Pace       float64 `min:"0" max:"100" soft:"0,3" default:"1" help:"Multiplies the body's speed."`
	Footsteps  float64 `unit:"m" min:"0" max:"10000" soft:"0,15" default:"3" handle:"radius" help:"How far a footstep carries at this stance's full speed. 0 is silent."`
}

// Stances holds the posture of each stance.
type Stances struct {
	Crouch Posture `default:"{height: 0.9, visibility: 0.6, pace: 0.5, footsteps: 1}" help:"Low, slow and quiet."`
	Walk   Posture `help:"The ordinary stance."`
	Run    Posture `default:"{pace: 2, footsteps: 9}" help:"Fast and loud."`
}

// Of returns the posture of a stance.
func (s *Stances) Of(stance Stance) *Posture {
	switch stance {
	case Crouch:
		return &s.Crouch
	case Run:
		return &s.Run
	default:
		return &s.Walk
	}
}

// FullSpeed returns how fast a body with a walking speed goes in a stance, in m/s.
// One with no speed of its own is driven at 2 m/s.
func (s *Stances) FullSpeed(stance Stance, speed float64) float64 {
	if speed == 0 {
		speed = 2
	}
	return speed * s.Of(stance).Pace
}

// Settings tune how light and movement give a target away.
type Settings struct {
	Dark   float64 `min:"0" max:"1" default:"0" help:"Visibility in complete darkness. It rises to 1 in full light."`
	Still  float64 `min:"0" max:"10" soft:"0,2" default:"1" help:"Visibility while standing still."`
	Moving float64 `min:"0" max:"10" soft:"0,2" default:"1" help:"Visibility at the speed called fast, or above."`
	Fast   float64 `unit:"m/s" above:"0" max:"1000" soft:"0.5,10" default:"3" help:"The speed at which the moving visibility applies in full."`
	Stride float64 `unit:"m" min:"0.05" max:"100" soft:"0.2,2" default:"0.8" help:"The distance from one footstep to the next."`
}

// Hiding makes an object a hiding place for whoever's centre is in it.
type Hiding struct {
	Visibility float64 `min:"0" max:"1" default:"0" help:"Multiplies how strongly a body in here is seen."`
	Crouching  bool    `help:"Hide only those who crouch."`
}

// Factor returns how much the place hides a body in a stance: 1 is not at all.
func (h *Hiding) Factor(stance Stance) float64 {
	if h.Crouching && stance != Crouch {
		return 1
	}
	return h.Visibility
}

// Exposure is how a target stands at one moment. Each By field is a factor
// for which 1 changes nothing.
type Exposure struct {
	Stance   Stance
	Height   float64 // metres; 0 means that any cover hides it
	Light    float64 // the light on it, 0 to 1
	ByStance float64
	BySpeed  float64
	ByLight  float64
	ByHiding float64
}

// InPlainSight is the exposure of a target that does nothing to hide.
func InPlainSight() Exposure {
	return Exposure{Light: 1, ByStance: 1, BySpeed: 1, ByLight: 1, ByHiding: 1}
}

// Factor returns the stealth factor, which multiplies a sight sensor's strength.
func (e Exposure) Factor() float64 { return e.ByStance * e.BySpeed * e.ByLight * e.ByHiding }

// Expose returns the exposure of a body in the open.
func (s *Settings) Expose(stances *Stances, stance Stance, speed, light float64) Exposure {
	posture := stances.Of(stance)
	return Exposure{
		Stance: stance, Height: posture.Height, Light: light,
		ByStance: posture.Visibility,
		BySpeed:  geom.Lerp(s.Still, s.Moving, min(speed/s.Fast, 1)),
		ByLight:  geom.Lerp(s.Dark, 1, light),
		ByHiding: 1,
	}
}
