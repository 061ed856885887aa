class_name SightlineSensor
extends Node2D
## What every drop-in sensor does: it pulses when Sightline's would, keeps what it found until
## the next pulse, and emits the differences. By itself it senses nothing.

signal detected(target)
signal lost(target)

const Actor = preload("actor.gd")
const Clock = preload("clock.gd")
const Outline = preload("outline.gd")
const Space = preload("space.gd")
const Stealth = preload("stealth.gd")
const Thing = preload("thing.gd")

const PULL_BACK_GAP: float = 0.01 # metres

## The sensor's name in Sightline. Empty, it is eyes, ears or ray.
@export var sensor: String = ""

## What the last pulse found, nearest first: {target, strength, distance, point, normal, enemy}.
var signals: Array = []
## This sensor's part of the export. It is empty until there is one.
var settings: Dictionary = {}

var listens: bool = false # its signals are of things that happened, and count once

var _asked: bool = false
var _first: int = 0 # the tick of its first pulse
var _period: int = 0 # in ticks; 0 if it pulses only when asked


func sightline_role() -> String:
	return "" if types().is_empty() else "sensor"


func sensor_name() -> String:
	return sensor if sensor != "" else _usual_name()


## Pulses on the next frame, whatever the interval.
func pulse() -> void:
	_asked = true


## Reports whether the last pulse found a node.
func detects(target: Node) -> bool:
	for found in signals:
		if found["target"] == target:
			return true
	return false


# Takes its settings from its character's. It has none if those are for another type of sensor.
func tune(actor: Actor) -> void:
	var tuned = actor.value("sensors." + sensor_name())
	settings = tuned if tuned != null and tuned.get("type") in types() else {}
	_period = 0
	if not settings.is_empty() and typeof(settings["interval"]) != TYPE_STRING:
		_period = int(max(1, Clock.ticks(settings["interval"])))
		_first = Clock.stagger(actor.id) % _period if settings["phase"] == null else Clock.ticks(settings["phase"])


func is_working() -> bool:
	return not settings.is_empty() and settings["enabled"]


# Plays one tick, counted from the start of Sightline's run.
func update_signals(actor: Actor, stealth: Stealth, tick: int) -> void:
	if not is_working():
		_commit([])
	elif _asked or (_period > 0 and tick >= _first and (tick - _first) % _period == 0):
		_asked = false
		_commit(sense(actor, stealth))
	elif settings.get("continuous", false):
		_keep_watch(actor, stealth.space)


# Drops the signal of a thing that is leaving the game.
func forget(thing: Thing) -> void:
	var kept: Array = []
	for found in signals:
		if found["thing"] != thing:
			kept.append(found)
	_commit(kept)


# The types of sensor that the node can be. Sightline is told the first, unless its scene says otherwise.
func types() -> Array:
	return []


# Returns the signals that a pulse would find now.
func sense(_actor: Actor, _stealth: Stealth) -> Array:
	return []


func _usual_name() -> String:
	return ""


# Plays a tick on which a continuous sensor does not pulse.
func _keep_watch(_actor: Actor, _space: Space) -> void:
	pass


# Returns where the sensor starts. One that pulls back stops short of whatever obstructs it.
func _origin(actor: Actor, space: Space) -> Vector2:
	var mounted: Vector2 = actor.mount(_vector(settings["offset"]))
	var centre: Vector2 = actor.mount(Vector2.ZERO)
	if not settings.get("pull_back", false) or mounted == centre:
		return mounted
	var filter: Dictionary = {
		"layers": settings["obstructed_by"],
		"skip": [actor, space.imagined],
		"ignore": settings["ignore"],
		"height": settings.get("height", 0.0),
	}
	var direction: Vector2 = (mounted - centre).normalized()
	var start: Outline = Outline.new([centre])
	var length: float = centre.distance_to(mounted)
	var clear: float = length
	for part in space.near(centre, mounted, 0.0, filter):
		var hit: Dictionary = {} if start.overlaps(part["outline"]) else part["outline"].met_by(start, direction, length)
		if not hit.is_empty():
			clear = min(clear, hit["distance"] - PULL_BACK_GAP * space.metre)
	return centre + direction * max(clear, 0.0)


# Applies the ignore list, the tags and the side.
func _admits(actor: Actor, thing: Thing, space: Space) -> bool:
	if thing == space.imagined:
		return true
	if thing == actor or thing.id in settings["ignore"]:
		return false
	var other: Actor = thing as Actor
	var tagged: bool = settings["tags"].is_empty()
	for tag in settings["tags"]:
		tagged = tagged or thing.node.is_in_group(tag) or (other != null and tag in other.settings.get("tags", []))
	if settings["only"] == "anyone" or not tagged:
		return tagged
	return other != null and (actor.is_enemy(other) if settings["only"] == "enemies" else actor.is_ally(other))


static func _signal_of(actor: Actor, thing: Thing, point: Vector2, strength: float) -> Dictionary:
	return {
		"thing": thing,
		"target": thing.node if thing != null else null,
		"strength": strength,
		"distance": actor.at.distance_to(point),
		"point": point,
		"normal": Vector2.ZERO,
		"enemy": thing == null or (thing is Actor and actor.is_enemy(thing)),
	}


# Adds a signal to a list that is kept nearest first. Of two for one thing, the stronger is kept, or the first.
static func _add(list: Array, found: Dictionary) -> void:
	for old in list:
		if old["thing"] == found["thing"]:
			if old["strength"] >= found["strength"]:
				return
			list.erase(old)
			break
	var place: int = list.size()
	while place > 0 and list[place - 1]["distance"] > found["distance"]:
		place -= 1
	list.insert(place, found)


static func _vector(pair: Array) -> Vector2:
	return Vector2(pair[0], pair[1])


static func _has(list: Array, thing: Thing) -> bool:
	for found in list:
		if found["thing"] == thing:
			return true
	return false


func _commit(now: Array) -> void:
	var before: Array = signals
	signals = now
	for old in before:
		if not _has(now, old["thing"]):
			emit_signal("lost", old["target"])
	for found in now:
		if not _has(before, found["thing"]):
			emit_signal("detected", found["target"])
