extends "thing.gd"
# A character: its settings, its drop-in nodes, and how it stands on this frame.

var archetype: String
var settings: Dictionary = {} # as an export has them; empty until there is one

var character: Node2D # its SightlineCharacter, SightlineAlert and SightlineLeash, each of which may be null
var alert: Node
var leash: Node
var sensors: Array = []
var bound: Dictionary = {} # the game's properties that code has bound, by the path of their setting

var at: Vector2
var heading: float
var moved: Vector2 # on this frame
var turned: float = 0.0
var speed: float = 0.0
var stance: String = "walk"
var reach: float = 0.0 # no part of its body was farther from it, when that was last measured
var last_step: Vector2 # where it last made a footstep
var attitudes: Dictionary = {} # between teams, as the export has them
var state: Dictionary = {} # what the game's sightline_state() gave on this frame

var _grudges: Dictionary = {} # by the instance id of each actor that has hurt it


# Finds the drop-in nodes among its children.
func gather() -> void:
	character = null
	alert = null
	leash = null
	sensors = []
	for child in node.get_children():
		match child.call("sightline_role") if child.has_method("sightline_role") else "":
			"character":
				character = child
			"alert":
				alert = child
			"leash":
				leash = child
			"sensor":
				sensors.append(child)


func has_part(part: Node) -> bool:
	return part in sensors or part in [character, alert, leash]


# Lets go of a drop-in node that is leaving the game.
func drop(part: Node) -> void:
	sensors = sensors.duplicate() # a tick may be going through the old list
	sensors.erase(part)
	character = null if part == character else character
	alert = null if part == alert else alert
	leash = null if part == leash else leash


# Returns the id, archetype or team that the game gives it, or "".
func declared(what: String) -> String:
	if character != null and character.get(what) != "":
		return as_name(character.get(what))
	return as_name(str(node.get_meta("sightline_" + what))) if node.has_meta("sightline_" + what) else ""


func facing() -> float:
	return (character if character != null else node).global_transform.x.angle()


# Takes its pose from the game, some seconds after the last.
func observe(seconds: float) -> void:
	var now: Vector2 = node.global_position
	if seconds == 0.0:
		last_step = now
		at = now
		heading = facing()
	moved = now - at
	turned = wrapf(facing() - heading, -PI, PI)
	speed = moved.length() / seconds if seconds > 0.0 else 0.0
	at = now
	heading = facing()
	state = node.call("sightline_state") if node.has_method("sightline_state") else {}
	stance = state.get("stance", character.get("stance") if character != null else "walk")


func measure() -> void:
	reach = 0.0
	for outline in outlines():
		for point in outline.points:
			reach = max(reach, point.distance_to(node.global_position) + outline.radius)


func team() -> String:
	var tuned: String = settings.get("team", "")
	return tuned if tuned != "" or node == null else declared("team")


# Returns hostile, neutral or friendly.
func attitude(other) -> String:
	var own: String = team()
	var theirs: String = other.team()
	if own == "" or theirs == "":
		return "neutral"
	var given: String = attitudes.get(own, {}).get(theirs, "friendly" if own == theirs else "hostile")
	return "hostile" if given == "neutral" and _grudges.has(other.get_instance_id()) else given


func is_enemy(other) -> bool:
	return attitude(other) == "hostile"


func is_ally(other) -> bool:
	return attitude(other) == "friendly"


# A neutral who does it harm becomes its enemy.
func resent(other) -> void:
	_grudges[other.get_instance_id()] = true


func is_returning() -> bool:
	return leash != null and leash.get("returning")


func bindings() -> Dictionary:
	var all: Dictionary = character.get("bindings").duplicate() if character != null else {}
	for path in bound:
		all[path] = bound[path]
	return all


func mirrors() -> bool:
	return settings.get("turn") == "mirror" or (character != null and character.get("mirrors"))


# Returns its own frame. For one that mirrors, up stays up when it faces left.
func frame() -> Transform2D:
	var own: Transform2D = Transform2D(heading, at)
	if mirrors() and cos(heading) < -0.0001:
		own.y = -own.y
	return own


# Returns a setting by its path, such as sensors.eyes.range, or null.
func value(path: String):
	var found = settings
	for step in path.split("."):
		if typeof(found) == TYPE_ARRAY and step.is_valid_int() and int(step) < found.size():
			found = found[int(step)]
		elif typeof(found) == TYPE_DICTIONARY:
			found = found.get(step)
		else:
			return null
	return found


func change(path: String, to) -> void:
	var steps: Array = Array(path.split("."))
	var last: String = steps.pop_back()
	var group: Dictionary = settings
	for step in steps:
		if typeof(group.get(step)) != TYPE_DICTIONARY:
			group[step] = {}
		group = group[step]
	group[last] = to
