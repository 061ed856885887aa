extends "thing.gd"
# A character: its settings, its drop-in nodes, and how it stands on this frame.

const Outline = preload("outline.gd")

const ROUND_SIDES: int = 24 # of a round shape that a stance has squashed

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

var stretch: float = 1.0 # in a side view, what its stance multiplies its height by

var _standing: Rect2 # its bounds from its position, when it last stood at its full height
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
	var ahead: Vector2 = (character if character != null else node).global_transform.x
	var sprite: Node = character.get_node_or_null(character.get("sprite")) if character != null else null
	return (-ahead if sprite != null and sprite.get("flip_h") else ahead).angle()


# Returns the frame in which it is the right way up and faces right.
func upright() -> Transform2D:
	return Transform2D(Vector2.LEFT if cos(facing()) < -0.0001 else Vector2.RIGHT, Vector2.DOWN, node.global_position)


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


# Returns its shapes in the world. A stance squashes them toward its feet, as far as the game has not done so itself.
func outlines() -> Array:
	return squashed(own_outlines())


func squashed(some: Array) -> Array:
	var own: Rect2 = bounds() if stretch < 1.0 else Rect2()
	if own.size.y <= _standing.size.y * stretch + Outline.SLACK:
		return some
	var low: Array = []
	for outline in some:
		var points: Array = outline.points.duplicate() if outline.radius == 0.0 else []
		for i in range(ROUND_SIDES if outline.radius > 0.0 else 0):
			points.append(outline.support(Vector2.RIGHT.rotated(TAU * i / ROUND_SIDES)))
		for i in range(points.size()):
			points[i] = Vector2(points[i].x, lerp(own.end.y, points[i].y, _standing.size.y * stretch / own.size.y))
		low.append(Outline.new(points))
	return low


# Returns the bounds of its shapes as the game has them.
func bounds() -> Rect2:
	var all: Array = own_outlines()
	var rect: Rect2 = all[0].bounds() if not all.is_empty() else Rect2(node.global_position, Vector2.ZERO)
	for outline in all:
		rect = rect.merge(outline.bounds())
	return rect


# In a side view, takes the share of its full height that its stance has.
func stoop(to: float) -> void:
	stretch = to
	if stretch == 1.0 or _standing.size.y == 0.0:
		_standing = bounds()
		_standing.position -= node.global_position


# Returns where a point of its own frame is in the world. It goes down as it crouches.
func mount(local: Vector2) -> Vector2:
	return frame() * (local if stretch == 1.0 else Vector2(local.x, lerp(_standing.end.y, local.y, stretch)))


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
