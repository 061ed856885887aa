class_name SightlineHearing
extends "res://addons/sightline/core/sensor.gd" # Godot 3's Add Node dialog needs the whole path
## Sightline's auditory sensor. Make it a child of a character. It hears footsteps, shouts, and the
## noises that the game gives to [method SightlineLink.noise].

## The source is null for a noise that nobody made.
signal heard(where, loudness, source)

const Sound = preload("core/sound.gd")

const MOST_WAITING: int = 64

var _waiting: Array = [] # the noises that have arrived since the last pulse
var _reported: Array = []


func _init() -> void:
	listens = true


func types() -> Array:
	return ["auditory"]


func _usual_name() -> String:
	return "ears"


# Returns how loud a noise is here, or 0 if it goes unheard.
func loudness_of(actor: Actor, space: Space, noise: Dictionary) -> float:
	var source: Actor = noise["source"]
	if source == actor or not is_working() or actor.mount(Vector2.ZERO).distance_to(noise["position"]) >= noise["radius"]:
		return 0.0
	if not noise.has("news"):
		if settings["only"] == "enemies" and source != null and not actor.is_enemy(source):
			return 0.0
		if settings["only"] == "allies" and (source == null or not actor.is_ally(source)):
			return 0.0
	var loudness: float = Sound.loudness(space, noise, actor, settings)
	return loudness if loudness >= settings["min_loudness"] else 0.0


# Measures a noise as it is made. It is reported at the next pulse.
func listen(actor: Actor, space: Space, noise: Dictionary) -> void:
	var loudness: float = loudness_of(actor, space, noise)
	if loudness <= 0.0:
		return
	var arrival: Dictionary = _signal_of(actor, noise["source"], noise["position"], loudness)
	arrival["noise"] = noise
	_waiting.append(arrival)
	if _waiting.size() > MOST_WAITING:
		var quietest: Dictionary = arrival
		for other in _waiting:
			if other["strength"] < quietest["strength"]:
				quietest = other
		_waiting.erase(quietest)


func sense(_actor: Actor, _stealth: Stealth) -> Array:
	_reported = _waiting
	_waiting = []
	var found: Array = []
	for arrival in _reported:
		if arrival["thing"] != null:
			arrival["target"] = arrival["thing"].node # it may have left since
		_add(found, arrival)
		emit_signal("heard", arrival["point"], arrival["strength"], arrival["target"])
	return found


# Returns the noises of a pulse on this tick, once.
func take_noises() -> Array:
	var noises: Array = _reported
	_reported = []
	return noises
