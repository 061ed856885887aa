package scenes

import (
	"sightline/ai/alert"
	"sightline/ai/setting"
	"sightline/ai/stealth"
	"sightline/physics2d/geom"
)

// Command is one change to a run. Exactly one field is set. A slider, a key
// press and a script line all make these.
type Command struct {
	Noise    *Noise                     `help:"Make a noise."`
	Set      setting.Map[setting.Value] `help:"Change settings, by path, such as gus.sensors.eyes.fov. null removes an override."`
	Teleport *Teleport                  `help:"Put an object somewhere. It ends the object's path."`
	Damage   *Damage                    `help:"Hurt an object. An agent goes straight to combat."`
	Respawn  string                     `ref:"object" help:"Put an object at its start, with full health and a clear mind."`
	Remove   string                     `ref:"object" help:"Take an object out of the world."`
	Drive    *Drive                     `help:"Walk an object in a direction until told otherwise. It ends the object's path."`
	Release  string                     `ref:"object" help:"Stop driving an object, so that it acts for itself again."`
	Stance   *TakeStance                `help:"Change an object's stance."`
	Open     string                     `ref:"object" help:"Open a door."`
	Close    string                     `ref:"object" help:"Close a door, as soon as nobody stands in it."`
	Toggle   string                     `ref:"object" help:"Open a closed door, or close an open one."`
	Throw    *Throw                     `help:"Throw a coin, which makes a noise with no source where it lands."`
	Pulse    string                     `help:"Pulse a sensor now, named as OBJECT.SENSOR."`
	Radio    *Radio                     `shorthand:"from" help:"Tell a whole team what an agent knows, at any distance."`
	Reload   *Reload                    `help:"Replace the text of a script sensor."`

	Spawn         *Spawn `help:"Add an object to the run, made from an archetype."`
	BreakOff      string `ref:"object" help:"Make an agent break off as if its leash had broken. Saved checks use it."`
	StopReturning string `ref:"object" help:"End an agent's walk home, so that it listens again. Saved checks use it."`

	Health *SetHealth `help:"Say how much health an object has, as a linked game does. It provokes nobody."`

	Heal     *Heal   `help:"Give back health. The source earns threat from those who are fighting the healed."`
	Taunt    *Taunt  `help:"Make an agent go for the source for a time."`
	Push     *Push   `help:"Knock an object back. Walls stop it, and its post stays where it was."`
	Attack   *Action `help:"Have an object strike another now, by its own attack settings."`
	TakeDown *Action `help:"Have an object kill another at arm's length. It fails if that one perceives it or is in combat."`
	Drag     *Action `help:"Have an object pull a corpse behind it, at half its speed."`
	Drop     string  `ref:"object" help:"Have an object let go of the corpse that it drags."`

	Jump        string `ref:"object" help:"In a side view, have an object jump, now or on landing within a tenth of a second."`
	DropThrough string `ref:"object" help:"In a side view, have an object drop through the one-way platform that it stands on, or off its ladder."`
}

// Noise is the noise command.
type Noise struct {
	Position *geom.Vec `unit:"m" handle:"point" help:"Where it is made. Unset, it is where its source is."`
	Radius   float64   `unit:"m" above:"0" max:"100000" soft:"1,30" default:"8" handle:"radius" help:"The distance at which it fades to nothing."`
	Source   string    `ref:"object" help:"Who made it. With none it is an unknown enemy."`
}

// Teleport is the teleport command.
type Teleport struct {
	Object string   `ref:"object" required:"true" help:"What to move."`
	To     geom.Vec `unit:"m" required:"true" handle:"point" help:"Where to put it."`
	Facing *float64 `unit:"deg" soft:"-180,180" help:"Unset, it keeps its facing."`
}

// Damage is the damage command.
type Damage struct {
	Object string  `ref:"object" required:"true" help:"Whom to hurt."`
	Amount float64 `min:"0" max:"1000000000" soft:"0,100" default:"10" help:"How much health to take."`
	Source string  `ref:"object" help:"Who did it. With none it is an unknown enemy."`
}

// SetHealth is the health command.
type SetHealth struct {
	Object string  `ref:"object" required:"true" help:"Whose health."`
	To     float64 `required:"true" min:"0" max:"1000000000" soft:"0,100" help:"How much it has. At 0 it dies."`
}

// Heal is the heal command.
type Heal struct {
	Object string  `ref:"object" required:"true" help:"Whom to heal."`
	Amount float64 `min:"0" max:"1000000000" soft:"0,100" default:"10" help:"How much health to give. What goes past full health is lost, and earns no threat."`
	Source string  `ref:"object" help:"Who did it."`
}

// Taunt is the taunt command.
type Taunt struct {
	Object string  `ref:"object" required:"true" help:"The agent that is taunted."`
	Source string  `ref:"object" required:"true" help:"Who taunts it."`
	For    float64 `unit:"s" min:"0" max:"86400" soft:"0,10" default:"3" help:"How long it must go for the source."`
}

// Push is the push command.
type Push struct {
	Object string   `ref:"object" required:"true" help:"What to push."`
	By     geom.Vec `unit:"m" required:"true" min:"-1000" max:"1000" help:"How far, and which way."`
}

// Action is a command in which one object does something to another.
type Action struct {
	Object string `ref:"object" required:"true" help:"Who does it."`
	Target string `ref:"object" required:"true" help:"To whom."`
}

// Drive is the drive command.
type Drive struct {
	Object    string   `ref:"object" required:"true" help:"What to drive."`
	Direction geom.Vec `help:"Which way. A length of 1 or more is full speed, and [0, 0] stands still. In a side view, x runs and y climbs a ladder."`
}

// TakeStance is the stance command.
type TakeStance struct {
	Object string         `ref:"object" required:"true" help:"Whose stance."`
	To     stealth.Stance `required:"true" help:"The new stance."`
}

// Throw is the throw command.
type Throw struct {
	Object string   `ref:"object" required:"true" help:"Who throws."`
	To     geom.Vec `unit:"m" required:"true" handle:"point" help:"Where it is aimed. A wall on the way stops it."`
	Radius float64  `unit:"m" above:"0" max:"100000" soft:"1,30" default:"8" help:"How far the landing carries."`
}

// Radio is the radio command.
type Radio struct {
	From string     `ref:"object" required:"true" help:"Whose knowledge is sent."`
	Team string     `ref:"team" help:"Who is told. Unset, it is the sender's team."`
	Tier alert.Tier `default:"alert" help:"The tier that the call is worth."`
}

// Spawn is the spawn command.
type Spawn struct {
	ID        string   `name:"id" help:"The new object's id, or that of one that is out of the world. Unset, it is the archetype's name and a number."`
	Archetype string   `ref:"archetype" required:"true" help:"Where its settings come from."`
	At        geom.Vec `unit:"m" required:"true" handle:"point" help:"Where it appears."`
	Facing    *float64 `unit:"deg" soft:"-180,180" help:"Unset, it faces as its archetype does."`
}

// Reload is the reload command.
type Reload struct {
	File   string `required:"true" help:"The script, as the scene names it."`
	Source string `required:"true" help:"Its new text."`
}

// Line is a command at a time.
type Line struct {
	At float64 `unit:"s" required:"true" min:"0" max:"86400" soft:"0,60" help:"When it runs."`
	Command
}

// Names that a rule's commands may use in place of an object's id, also at the
// start of a set path or a pulse.
const (
	EventObject = "$object" // whom the event happened to
	EventTarget = "$target" // whom it was about
)

// Rule runs commands when an event fires. They run on the next tick, or later.
type Rule struct {
	Event  EventKind   `required:"true" help:"The kind of event."`
	Object string      `ref:"object" help:"Only when it happens to this object."`
	Sensor string      `ref:"sensor" help:"Only when it comes from this sensor."`
	Target string      `ref:"object" help:"Only when it is about this object."`
	Tier   *alert.Tier `help:"Only when an alert rises to this tier or past it, or falls to unaware if that is the tier."`
	After  float64     `unit:"s" min:"0" max:"86400" soft:"0,10" help:"How long to wait before running the commands."`
	Once   bool        `help:"Run only the first time."`
	Do     []Command   `required:"true" help:"The commands. $object and $target stand for the event's."`
}

// Value returns the command as a script line writes it, without the time.
func (c Command) Value() setting.Value { return setting.Encode(commandDecl, &c, setting.Names{}) }

// MarshalJSON writes the command's [Command.Value].
func (c Command) MarshalJSON() ([]byte, error) { return c.Value().MarshalJSON() }

// UnmarshalJSON reads a command without looking at the names in it: see [Scene.CheckCommand].
func (c *Command) UnmarshalJSON(data []byte) error { return decodeJSON(data, c) }

// Value returns the line as a script writes it.
func (l Line) Value() setting.Value { return setting.Encode(setting.Of[Line](), &l, setting.Names{}) }

// MarshalJSON writes the line's [Line.Value].
func (l Line) MarshalJSON() ([]byte, error) { return l.Value().MarshalJSON() }

// UnmarshalJSON reads a line without looking at the names in it.
func (l *Line) UnmarshalJSON(data []byte) error { return decodeJSON(data, l) }

func decodeJSON[T any](data []byte, into *T) error {
	var v setting.Value
	if err := v.UnmarshalJSON(data); err != nil {
		return err
	}
	return setting.Decode(setting.Of[T](), v, setting.Names{}, into).Err()
}
