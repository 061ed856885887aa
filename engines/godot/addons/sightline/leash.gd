class_name SightlineLeash
extends Node
## Sightline's leash. Make it a child of a character, beside its alert. When a hunt leads too far from
## home it calms the alert, and keeps it calm until the game has walked the character back.

signal broke(home)
## The ending is "arrived", "no path" or "timed out".
signal returned(ending)

const Actor = preload("core/actor.gd")
const Alert = preload("alert.gd")
const Clock = preload("core/clock.gd")

## How near to home counts as there, in pixels.
@export var arrive_within: float = 4.0

## Where the leash is measured from, and where to walk back to. It may be where the fight began.
var home: Vector2
## Set it while there is no way to the target, for the leash's give_up_after.
var no_way: bool = false
var returning: bool = false
## The leash's part of the export, which has pace, heal and invulnerable for the game to apply.
var settings: Dictionary = {}

var _placed: bool = false
var _hunting: bool = false
var _at_home: bool = false
var _stranded: bool = false
var _thwarted: int = 0 # ticks with no way to the target
var _engaged: bool = false
var _since: int = 0


func sightline_role() -> String:
	return "leash"


func tune(actor: Actor) -> void:
	settings = actor.settings["leash"] if actor.settings.get("leash") != null else {}
	if settings.get("home") != null and not _engaged:
		home = Vector2(settings["home"][0], settings["home"][1])
	elif not _placed:
		home = actor.at
	_placed = true


## Ends a walk home that has no path. The leash is then slack until the character is within it again.
func give_up() -> void:
	if returning:
		_stranded = true
		_end("no path")


# Plays one tick, after the alert.
func tug(actor: Actor, tick: int) -> void:
	var alert: Alert = actor.alert as Alert
	if settings.get("anchor") == "engagement" and not _engaged:
		home = actor.at
	_engaged = settings.get("anchor") == "engagement" and (_hunting or returning)
	_thwarted = _thwarted + 1 if no_way and _hunting else 0
	var patience: float = settings.get("give_up_after", 0.0)
	var distance: float = actor.at.distance_to(home)
	var was_at_home: bool = _at_home # a walker of Sightline's learns that it has arrived on its next step
	_at_home = distance <= arrive_within
	if returning:
		if was_at_home or settings.is_empty():
			_end("arrived")
		elif tick - _since >= Clock.ticks(settings["timeout"]):
			_end("timed out")
	elif alert == null or settings.is_empty():
		return
	elif _stranded:
		_stranded = distance > settings["radius"]
	elif _hunting and (distance > settings["radius"] or (patience > 0.0 and _thwarted >= Clock.ticks(patience))):
		returning = true
		_since = tick
		_hunting = false
		alert.calm()
		emit_signal("broke", home)
	else:
		var investigates: bool = alert.level() >= Alert.TIERS.find(actor.settings["behavior"]["investigate_at"])
		_hunting = alert.level() > 0 and (_hunting or investigates)


func _end(ending: String) -> void:
	returning = false
	emit_signal("returned", ending)
