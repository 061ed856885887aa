package scenes

import (
	"sightline/ai/agent"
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
	"sightline/physics2d/geom"
	"sightline/scenes/level"
)

// BodyKind is how an object moves.
type BodyKind uint8

// The kinds of body.
const (
	AutoBody BodyKind = iota
	Static
	Kinematic
	Dynamic
)

// Options lists the words for each BodyKind in order.
func (BodyKind) Options() []string { return []string{"auto", "static", "kinematic", "dynamic"} }

// Turn is how an object's facing changes.
type Turn = behavior.Turn

// The ways to turn.
const (
	TurnFollow = behavior.TurnFollow
	TurnFixed  = behavior.TurnFixed
	TurnMirror = behavior.TurnMirror
)

// Collider is one part of a compound body.
type Collider struct {
	ID     string          `name:"id" help:"The part's name, as in OBJECT/PART. Unset, it is the part's number."`
	At     geom.Vec        `unit:"m" handle:"offset" help:"Where the part is on its object."`
	Facing float64         `unit:"deg" soft:"-180,180" help:"How the part is turned on its object."`
	Shape  geom.Shape      `required:"true" handle:"shape" help:"The part's outline."`
	Layer  physics2d.Layer `help:"Unset, it is the object's layer."`
	Height float64         `unit:"m" min:"0" max:"1000" soft:"0,3" help:"Unset, it is the object's height."`
	OneWay bool            `help:"In a side view, this part holds only from above, and can be dropped through."`
	Ladder bool            `help:"In a side view, this part can be climbed. It is not solid."`
}

// PathPoint is where an object is at a time.
type PathPoint struct {
	Time   float64  `unit:"s" required:"true" min:"0" max:"86400" soft:"0,60" help:"When the object is here."`
	X      float64  `unit:"m" required:"true" min:"-1000000" max:"1000000" soft:"-50,50" help:"Position along X."`
	Y      float64  `unit:"m" required:"true" min:"-1000000" max:"1000000" soft:"-50,50" help:"Position along Y."`
	Facing *float64 `unit:"deg" soft:"-180,180" help:"Unset, the object faces the way it moves."`
}

// Door makes an object something that opens. An open door is out of the world:
// it stops no body, sight or sound.
type Door = agent.Door

// Note is text on the canvas.
type Note struct {
	At   geom.Vec `unit:"m" handle:"point" help:"Where the text is centred."`
	Text string   `required:"true" help:"What it says."`
}

// Unlimited is the Health of an object that cannot die.
const Unlimited = agent.Unlimited

// Object is one thing in a scene, with every override applied. An archetype has
// the same settings, with extend in place of id and archetype.
type Object struct {
	ID        string   `name:"id" help:"The object's name. No two are alike, and none holds a dot or a slash. Unset, it is made from the object's place in the list."`
	Archetype string   `ref:"archetype" help:"Where unset settings come from."`
	At        geom.Vec `unit:"m" handle:"point" help:"Where it starts."`
	Facing    float64  `unit:"deg" soft:"-180,180" handle:"direction" help:"Which way it starts facing: 0 is +X, and angles run anticlockwise."`
	Team      string   `ref:"team" help:"Objects on two different teams are enemies, unless attitudes says otherwise. One with no team is nobody's."`
	Tags      []string `ref:"tag" help:"Words that sensors can filter by. The window drives the object tagged player."`

	Sensors setting.Map[setting.Value] `help:"The object's sensors, by name. Any object with sensors is an agent."`
	Alert   alert.Settings             `help:"How fast the agent is alerted, and how long it stays so."`
	Keys    setting.Map[sensor.Key]    `help:"Blackboard keys, by name."`
	Memory  recollection.Settings      `default:"{duration: 15}" help:"How the agent remembers where its enemies were."`
	Threat  threat.Settings            `help:"How the agent ranks its enemies."`
	Shout   *alert.Shout               `shorthand:"radius" help:"Tell allies in earshot what the agent knows."`

	Speed      float64           `unit:"m/s" min:"0" max:"1000" soft:"0,8" help:"Walking speed."`
	TurnSpeed  float64           `unit:"deg/s" above:"0" max:"1000000" soft:"30,720" default:"360" help:"How fast it turns."`
	Turn       Turn              `default:"follow" help:"Face the way it moves, keep its facing, or flip left and right for a side view."`
	Patrol     *behavior.Patrol  `shorthand:"points" help:"A route to walk while unaware."`
	Pan        *behavior.Pan     `help:"Sweep the facing to and fro while standing."`
	Path       []PathPoint       `tuple:"time,x,y,facing" help:"Timed positions, with straight lines between, held at both ends."`
	PackedPath string            `help:"A very long path in the compact form that an imported trace has. A path beside it takes its place."`
	Behavior   behavior.Settings `help:"How the agent investigates and chases."`
	Attack     behavior.Attack   `help:"What the agent does to its target in combat."`
	Health     float64           `above:"0" max:"1000000000" soft:"1,200" default:"unlimited" words:"unlimited=-1" help:"The damage that kills it."`
	Leash      *leash.Settings   `shorthand:"radius" help:"Break off a chase that leads too far from home."`
	Party      *party.Settings   `shorthand:"leader" help:"Follow a leader in formation."`
	Buff       *party.Buff       `help:"What it gives, as a leader, to members near their slots."`

	Shape     geom.Shape      `handle:"shape" help:"The object's outline. With none it is a bare point."`
	Layer     physics2d.Layer `help:"What sensors know it by. With none it cannot be sensed."`
	Height    float64         `unit:"m" min:"0" max:"1000" soft:"0,3" help:"It hides only targets no taller than this. Unset, it hides all."`
	Colliders []Collider      `help:"The parts of a compound body."`
	Tiles     *level.Tiles    `shorthand:"rows" help:"Walls drawn as rows of characters, which merge into boxes."`
	Body      BodyKind        `default:"auto" help:"auto is kinematic with a path, dynamic with a speed, and otherwise static."`
	Solid     bool            `default:"true" help:"If false, it can be sensed and walked through."`
	Present   bool            `default:"true" help:"If false, it is out of the world until a respawn."`
	Door      *Door           `help:"Make it a door, which commands open and close."`
	Hides     *stealth.Hiding `help:"Make it a hiding place for whoever stands in it."`

	Stance     stealth.Stance             `default:"walk" help:"The stance it starts in."`
	Stances    stealth.Stances            `help:"What each stance does."`
	Stealth    stealth.Settings           `help:"How light and movement give it away."`
	Properties setting.Map[setting.Value] `help:"Bools, numbers, texts and vectors that sensors can read. set changes them, but not their type."`
	Color      string                     `help:"A colour to draw it in, as #rrggbb."`
	Label      string                     `help:"Text to draw beside it, in place of its id."`

	Pack         string            `help:"Agents with the same pack share aggro and break off together, with no formation."`
	ThreatFactor float64           `min:"0" max:"1000" soft:"0,5" default:"1" help:"Multiplies all the threat that it earns from its enemies: more for a tank, less for a healer."`
	Disguise     *faction.Disguise `shorthand:"as" help:"Be seen as one of another team, unless near, running, attacking or already known."`
	Corpse       bool              `help:"When it dies its body stays. The body is not solid, and can be seen, dragged and hidden."`
	Notices      []evidence.Kind   `help:"What its eyes take for evidence: a friend's body, and a door that is not as it started and that no friend moved."`
	Evidence     evidence.Settings `help:"How alarming it finds each kind of evidence."`
	OpensDoors   bool              `help:"Its paths go through doors that are not locked, and it opens each on reaching it."`
	ClosesDoors  bool              `help:"It closes the doors that it opened behind it, unless it is in a hurry."`

	Flies      bool           `help:"In a side view it does not fall, and moves as it would if seen from above."`
	MaxSlope   float64        `unit:"deg" min:"0" max:"85" soft:"0,85" default:"50" help:"In a side view, the steepest slope that it stands on. It slides down a steeper one."`
	StepHeight float64        `unit:"m" min:"0" max:"100" soft:"0,1" default:"0.3" help:"In a side view, the highest step that it walks up or down."`
	Jump       *agent.Jump    `shorthand:"height" help:"In a side view, let it jump."`
	ClimbPace  float64        `min:"0" max:"100" soft:"0,2" default:"1" help:"Multiplies its speed on a ladder. At 0 it cannot climb."`
	Footing    *agent.Footing `help:"In a side view, walk straight toward each goal and trust these probes alone."`
	OneWay     bool           `help:"In a side view it holds only from above, and can be dropped through."`
	Ladder     bool           `help:"In a side view it can be climbed, and its top stood on. It is not solid."`

	// Rig is Sensors and Keys, configured and wired. It is nil with neither.
	Rig *sensor.Rig `name:"-"`
	// Parts are its colliders: Shape first, if it has one, then Colliders, and then Tiles,
	// with their layers and heights filled in.
	Parts []physics2d.Collider `name:"-"`
	// PartIDs names Parts, with "" for one that has no id. It is empty for an
	// object with no Colliders.
	PartIDs []string `name:"-"`
	// Pos is where the object is written.
	Pos setting.Pos `name:"-"`
	// Entry is the object's index in the file's list of objects.
	Entry int `name:"-"`

	source    setting.Value // what the object itself says
	size      size
	tileParts []physics2d.Collider // Tiles, merged
	side      bool                 // its scene is a side view
}

// IsAgent reports whether the object has sensors.
func (o *Object) IsAgent() bool { return len(o.Sensors) > 0 }

// BodyKind returns how the object moves, with auto worked out.
func (o *Object) BodyKind() BodyKind {
	switch {
	case o.Body != AutoBody:
		return o.Body
	case len(o.Path) > 0:
		return Kinematic
	case o.Speed > 0:
		return Dynamic
	case o.Party != nil && o.Party.Snap:
		return Kinematic
	default:
		return Static
	}
}

// FullSpeed returns how fast the object goes in a stance, in m/s. One with no speed of its own is driven at 2 m/s.
func (o *Object) FullSpeed(stance stealth.Stance) float64 {
	return o.Stances.FullSpeed(stance, o.Speed)
}

// Radius returns the radius of the circle round At that holds all its parts.
func (o *Object) Radius() float64 {
	radius := 0.0
	for _, part := range o.Parts {
		radius = max(radius, part.Offset.At.Len()+part.Shape.Reach())
	}
	return radius
}

// Tuning returns the object's settings as package agent takes them.
func (o *Object) Tuning() agent.Settings {
	return agent.Settings{
		Team:         o.Team,
		Tags:         o.Tags,
		Rig:          o.Rig,
		Alert:        o.Alert,
		Memory:       o.Memory,
		Threat:       o.Threat,
		Shout:        o.Shout,
		Speed:        o.Speed,
		TurnSpeed:    o.TurnSpeed,
		Turn:         o.Turning(),
		Patrol:       o.Patrol,
		Pan:          o.Pan,
		Behavior:     o.Behavior,
		Attack:       o.Attack,
		Health:       o.Health,
		Leash:        o.Leash,
		Party:        o.Party,
		Buff:         o.Buff,
		Height:       o.Height,
		Hides:        o.Hides,
		Stance:       o.Stance,
		Stances:      o.Stances,
		Stealth:      o.Stealth,
		Properties:   o.Properties,
		Pack:         o.Pack,
		ThreatFactor: o.ThreatFactor,
		Disguise:     o.Disguise,
		Corpse:       o.Corpse,
		Notices:      o.Notices,
		Evidence:     o.Evidence,
		OpensDoors:   o.OpensDoors,
		ClosesDoors:  o.ClosesDoors,
		Door:         o.Door,
		Parts:        o.Parts,
		PartIDs:      o.PartIDs,
		Solid:        o.Solid,
		Rooted:       o.Body == Static,
		Scripted:     len(o.Path) > 0,
		Side:         o.side,
		Flies:        o.Flies,
		MaxSlope:     o.MaxSlope,
		StepHeight:   o.StepHeight,
		Jump:         o.Jump,
		ClimbPace:    o.ClimbPace,
		Footing:      o.Footing,
	}
}
