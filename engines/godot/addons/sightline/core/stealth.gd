# How easy a character is to see and hear: by its stance, its speed, the light on it and what it hides in.

const Actor = preload("actor.gd")
const Space = preload("space.gd")
const Thing = preload("thing.gd")

# Sightline's defaults, in metres, for a character that the export does not have.
const STANCES: Dictionary = {
	"crouch": {"height": 0.9, "visibility": 0.6, "pace": 0.5, "footsteps": 1.0},
	"walk": {"height": 1.8, "visibility": 1.0, "pace": 1.0, "footsteps": 3.0},
	"run": {"height": 1.8, "visibility": 1.0, "pace": 2.0, "footsteps": 9.0},
}
const STEALTH: Dictionary = {"dark": 0.0, "still": 1.0, "moving": 1.0, "fast": 3.0, "stride": 0.8}
const LENGTHS: Array = ["height", "footsteps", "fast", "stride"]
const USUAL_SPEED: float = 2.0 # m/s
const TELEPORT: float = 100.0 # m/s; anything faster is no walk

var space: Space
var side_view: bool = false
var ambient_light: float = 1.0
var lights: Array = [] # SightlineLight nodes
var hiding_places: Array = [] # things


# Returns how tall a character stands, in pixels.
func height(actor: Actor) -> float:
	var standing: float = _posture(actor, "height")
	var own: float = actor.height() if actor.height() > 0.0 else actor.settings.get("height", 0.0)
	return own if own > 0.0 and (actor.stance != "crouch" or own < standing) else standing


# Returns the share of its full height that a character's stance has, in a side view.
func stretch(actor: Actor) -> float:
	var walking: float = _tuned(actor.settings.get("stances", {}).get("walk", {}), STANCES["walk"], "height")
	return min(_posture(actor, "height") / walking, 1.0)


# Returns what multiplies the strength with which a character is seen, with its middle at a point.
func visibility(actor: Actor, middle: Vector2) -> float:
	if actor == space.imagined:
		return 1.0
	var haste: float = min(actor.speed / _stealth(actor, "fast"), 1.0) if actor.speed < TELEPORT * space.metre else 0.0
	var by_speed: float = lerp(_stealth(actor, "still"), _stealth(actor, "moving"), haste)
	var by_light: float = lerp(_stealth(actor, "dark"), 1.0, _light(actor, middle))
	for place in hiding_places:
		for outline in place.outlines():
			if outline.contains(middle):
				return 0.0
	return _posture(actor, "visibility") * by_speed * by_light


# Returns how far the footstep carries that a character makes on this frame, or 0.
func footstep(actor: Actor) -> float:
	if actor.speed > TELEPORT * space.metre:
		actor.last_step = actor.at
	if actor.at.distance_to(actor.last_step) < _stealth(actor, "stride") or (side_view and actor.moved.y != 0.0 and not space.holds_up(actor)):
		return 0.0
	actor.last_step = actor.at
	var walking: float = actor.settings.get("speed", 0.0)
	var full: float = (walking if walking > 0.0 else USUAL_SPEED * space.metre) * _posture(actor, "pace")
	return _posture(actor, "footsteps") * (actor.speed / full if actor.speed < full else 1.0)


func _light(actor: Actor, at: Vector2) -> float:
	var sum: float = ambient_light
	for light in lights:
		var share: float = light.shine_on(at) if sum < 1.0 else 0.0
		if share > 0.0:
			var filter: Dictionary = {"layers": [Thing.layer_name(1)], "skip": [actor], "height": height(actor)}
			if not space.buried(light.global_position, filter) and not space.blocked(light.global_position, at, filter):
				sum += share
	return min(sum, 1.0)


func _posture(actor: Actor, setting: String) -> float:
	var stance: String = actor.stance if STANCES.has(actor.stance) else "walk"
	return _tuned(actor.settings.get("stances", {}).get(stance, {}), STANCES[stance], setting)


func _stealth(actor: Actor, setting: String) -> float:
	return _tuned(actor.settings.get("stealth", {}), STEALTH, setting)


func _tuned(group: Dictionary, usual: Dictionary, setting: String) -> float:
	if group.has(setting):
		return group[setting]
	return usual[setting] * (space.metre if setting in LENGTHS else 1.0)
