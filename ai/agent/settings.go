package agent

import (
	"sightline/ai/alert"
	"sightline/ai/behavior"
	"sightline/ai/evidence"
	"sightline/ai/faction"
	"sightline/ai/leash"
	"sightline/ai/party"
	"sightline/ai/recollection"
	"sightline/ai/sensor"
	"sightline/ai/setting"
	"sightline/ai/stealth"
	"sightline/ai/threat"
	"sightline/physics2d"
)

// Unlimited is the Health of an agent that cannot die.
const Unlimited = -1

// Settings are all that is tuned for one agent. They mean what a scene's settings of the same names do, and the
// settings reference describes each. Settings share what they point to, so change nothing through a pointer.
type Settings struct {
	// What a crowd reads on every tick comes first.
	Speed        float64 `min:"0"`
	TurnSpeed    float64 `above:"0" default:"360"`
	Turn         behavior.Turn
	OpensDoors   bool
	Solid        bool `default:"true"`
	Rooted       bool `name:"-"` // behaviour never moves it, whatever its speed
	Scripted     bool `name:"-"` // the host moves it along a path, until State.OffPath
	Side         bool `name:"-"` // it is seen from the side
	Patrol       *behavior.Patrol
	Pan          *behavior.Pan
	Party        *party.Settings
	Stances      stealth.Stances
	Stealth      stealth.Settings
	Height       float64 `min:"0"`
	ThreatFactor float64 `min:"0" default:"1"`

	Rig     *sensor.Rig `name:"-"` // its sensors and keys; nil for none
	Alert   alert.Settings
	Memory  recollection.Settings `default:"{duration: 15}"`
	Threat  threat.Settings
	Shout   *alert.Shout
	Notices []evidence.Kind

	Team        string
	Tags        []string
	Behavior    behavior.Settings
	Attack      behavior.Attack
	Health      float64 `above:"0" default:"unlimited" words:"unlimited=-1"`
	Leash       *leash.Settings
	Buff        *party.Buff
	Pack        string
	Evidence    evidence.Settings
	Disguise    *faction.Disguise
	Corpse      bool
	ClosesDoors bool
	Door        *Door
	Hides       *stealth.Hiding
	Stance      stealth.Stance // that it starts in
	Properties  setting.Map[setting.Value]

	Flies      bool
	MaxSlope   float64 `min:"0" max:"85" default:"50"`
	StepHeight float64 `min:"0" default:"0.3"`
	Jump       *Jump
	ClimbPace  float64 `min:"0" default:"1"`
	Footing    *Footing

	// Parts are its colliders, and PartIDs their names, if it has several. [Squad.Add] takes them, and Solid, from
	// a game's own body.
	Parts   []physics2d.Collider `name:"-"`
	PartIDs []string             `name:"-"`
}

// DefaultSettings returns the settings of an object of which a scene says nothing.
func DefaultSettings() Settings { return setting.Defaults[Settings]() }

// stature returns how tall the body is in a stance.
func (s *Settings) stature(stance stealth.Stance) float64 {
	height := s.Stances.Of(stance).Height
	if s.Height > 0 && (stance != stealth.Crouch || s.Height < height) {
		return s.Height
	}
	return height
}

func (s *Settings) hasSensors() bool { return s.Rig != nil && len(s.Rig.Sensors) > 0 }
