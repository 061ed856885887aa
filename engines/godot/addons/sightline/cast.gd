class_name SightlineCast
extends "res://addons/sightline/core/sensor.gd" # Godot 3's Add Node dialog needs the whole path
## Sightline's ray, arc and sphere sensors. Make it a child of a character. It detects any collider.

signal obstructed(obstacle)
signal cleared

const Shapes = preload("core/shapes.gd")

const THINNEST: float = 0.01 # metres; a continuous cast may step over less
const MOST_STEPS: int = 256 # in a tick

## What stopped the last cast, as a signal, or an empty dictionary.
var obstruction: Dictionary = {}

var _stopped_by: Dictionary = {} # the same, of the cast that is being made
var _crossed: Array = [] # the signals that a continuous cast has met since its last pulse


func types() -> Array:
	return ["ray", "arc", "sphere"]


func _usual_name() -> String:
	return "ray"


func sense(actor: Actor, stealth: Stealth) -> Array:
	if settings["type"] == "sphere":
		return _overlap(actor, stealth.space)
	if stealth.space.imagined != null:
		return _follow(actor, stealth.space)
	_keep_watch(actor, stealth.space)
	var found: Array = _crossed
	_crossed = []
	_report_obstruction()
	return found


func _keep_watch(actor: Actor, space: Space) -> void:
	var found: Array = _follow(actor, space)
	for earlier in _crossed:
		if earlier["thing"].node != null:
			_add(found, earlier)
	if settings.get("continuous", false) and actor.speed < Stealth.TELEPORT * space.metre:
		_sweep(actor, space, found)
	_crossed = found


# Adds what crossed the cast during the last frame, by trying it at steps too short to pass over a body.
func _sweep(actor: Actor, space: Space, found: Array) -> void:
	var at: Vector2 = actor.at
	var heading: float = actor.heading
	var turn: float = 0.0 if actor.mirrors() else actor.turned # a flip passes through nothing
	var corners: Array = _corners(actor, space)
	var beside: float = _swept(at, Vector2.RIGHT).bounds().size.length() / 2.0 + _vector(settings["offset"]).length()
	var reach: float = beside + _length(corners)
	var margin: float = reach + actor.moved.length() + Stealth.TELEPORT * space.metre / Clock.RATE
	for part in space.near(at, at, margin, {"layers": settings["detects"], "skip": [actor], "height": settings["height"]}):
		if _has(found, part["thing"]) or not _admits(actor, part["thing"], space):
			continue
		var other: Actor = part["thing"] as Actor
		var moved: Vector2 = other.moved if other != null and other.speed < Stealth.TELEPORT * space.metre else Vector2.ZERO
		var bounds: Rect2 = part["outline"].bounds()
		var middle: Vector2 = bounds.position + bounds.size / 2.0
		var slip: float = moved.distance_to(actor.moved) + abs(turn) * min(reach, at.distance_to(middle) + bounds.size.length())
		if not _passes_near(corners, middle, slip + beside + bounds.size.length() / 2.0):
			continue
		var stride: float = max(part["outline"].thickness() / 2.0, THINNEST * space.metre) / 2.0
		var steps: int = int(min(ceil(slip / stride), MOST_STEPS))
		for i in range(1, steps):
			var left: float = 1.0 - i / float(steps)
			actor.at = at - actor.moved * left
			actor.heading = heading - turn * left
			var hit: Dictionary = _meet_earlier(actor, space, part, moved * left)
			if not hit.is_empty():
				_add(found, _contact(actor, hit))
				break
		actor.at = at
		actor.heading = heading


func _passes_near(corners: Array, point: Vector2, within: float) -> bool:
	for i in range(1, corners.size()):
		if Outline.new([corners[i - 1], corners[i]], within).contains(point):
			return true
	return false


# Returns where the cast met a part that still had a way to go, or an empty dictionary. Moving the cast
# forward by that way is the same as moving the part back.
func _meet_earlier(actor: Actor, space: Space, part: Dictionary, way: Vector2) -> Dictionary:
	var corners: Array = _corners(actor, space)
	for i in range(1, corners.size()):
		var hit: Dictionary = _hit(part, corners[i - 1] + way, corners[i] + way)
		if not _counts(hit):
			continue
		for leg in range(1, i + 1):
			for wall in _hits(actor, space, corners[leg - 1], corners[leg]):
				if _obstructs(wall) and _counts(wall) and wall["thing"] != part["thing"] and (leg < i or wall["distance"] < hit["distance"]):
					return {}
		hit["distance"] += _length(corners, i)
		hit["point"] -= way
		return hit
	return {}


func _counts(hit: Dictionary) -> bool:
	return not hit.is_empty() and _heeds(hit["normal"]) and not (hit["inside"] and settings["start_inside"] == "skip")


# Returns the length of a line through some corners, or through the first few.
static func _length(corners: Array, count: int = 0) -> float:
	var length: float = 0.0
	for i in range(1, count if count > 0 else corners.size()):
		length += corners[i - 1].distance_to(corners[i])
	return length


func _report_obstruction() -> void:
	var was_clear: bool = obstruction.is_empty()
	obstruction = _stopped_by
	if was_clear and not obstruction.is_empty():
		emit_signal("obstructed", obstruction["target"])
	elif obstruction.is_empty() and not was_clear:
		emit_signal("cleared")


func _overlap(actor: Actor, space: Space) -> Array:
	var place: Transform2D = actor.frame()
	place.origin = actor.mount(_vector(settings["offset"]))
	var shape: Dictionary = settings["shape"] if settings["shape"] != null else {"type": "circle", "radius": settings["radius"]}
	var found: Array = []
	for own in Shapes.of_export(shape, place):
		var bounds: Rect2 = own.bounds()
		for part in space.near(bounds.position, bounds.end, bounds.size.length() / 2.0, {"layers": settings["detects"]}):
			if own.overlaps(part["outline"]) and _admits(actor, part["thing"], space):
				var point: Vector2 = part["thing"].at if part["thing"] is Actor else part["outline"].nearest(actor.at)
				_add(found, _signal_of(actor, part["thing"], point, 1.0))
	return found


# Returns the ends of the straight casts that make up the ray or the arc.
func _corners(actor: Actor, space: Space) -> Array:
	var frame: Transform2D = actor.frame()
	var start: Vector2 = _origin(actor, space)
	var aim: Transform2D = Transform2D() if settings["world_space"] else frame
	if settings["type"] == "ray":
		return [start, start + aim.basis_xform(Vector2(settings["length"], 0.0).rotated(settings["direction"]))]
	# Both curves are start + linear * t + square * t * t, for t from 0 to 1.
	var linear: Vector2 = aim.basis_xform(_vector(settings["control"])) * 2.0
	var square: Vector2 = aim.basis_xform(_vector(settings["end"])) - linear
	if settings["curve"] == "ballistic":
		linear = aim.basis_xform(_vector(settings["velocity"])) * settings["time"]
		square = _vector(settings["gravity"]) * settings["time"] * settings["time"] / 2.0
	var corners: Array = []
	for i in range(int(settings["segments"]) + 1):
		var t: float = i / float(settings["segments"])
		corners.append(start + linear * t + square * t * t)
	return corners


# Meets each collider once, where the cast first touches it, up to the first obstruction. One that
# the slope filter let through can be met again from outside.
func _follow(actor: Actor, space: Space) -> Array:
	_stopped_by = {}
	var corners: Array = _corners(actor, space)
	var found: Array = []
	var met: Dictionary = {}
	var let_through: Dictionary = {}
	for i in range(1, corners.size()):
		for hit in _hits(actor, space, corners[i - 1], corners[i]):
			var key: String = hit["key"]
			if met.has(key) or (let_through.has(key) and (hit["inside"] or let_through[key] == i)):
				continue
			if hit["inside"] and i == 1 and settings["start_inside"] == "skip":
				met[key] = true
			elif not _heeds(hit["normal"]):
				let_through[key] = i
			else:
				met[key] = true
				hit["distance"] += _length(corners, i)
				if _meet(actor, space, hit, found):
					return found
	return found


# Takes in a hit, and reports whether it stops the cast.
func _meet(actor: Actor, space: Space, hit: Dictionary, found: Array) -> bool:
	if hit["layer"] in settings["detects"] and _admits(actor, hit["thing"], space):
		_add(found, _contact(actor, hit))
	if _obstructs(hit):
		_stopped_by = _contact(actor, hit)
	return not _stopped_by.is_empty()


func _obstructs(hit: Dictionary) -> bool:
	return hit["layer"] in settings["obstructed_by"] and not hit["thing"].id in settings["ignore"]


static func _contact(actor: Actor, hit: Dictionary) -> Dictionary:
	var contact: Dictionary = _signal_of(actor, hit["thing"], hit["point"], 1.0)
	contact["distance"] = hit["distance"]
	contact["normal"] = hit["normal"]
	return contact


# Returns all that one straight cast meets, nearest first.
func _hits(actor: Actor, space: Space, from: Vector2, to: Vector2) -> Array:
	var filter: Dictionary = {"layers": settings["detects"] + settings["obstructed_by"], "skip": [actor], "height": settings["height"]}
	var hits: Array = []
	for part in space.near(from, to, _swept(from, Vector2.RIGHT).bounds().size.length() / 2.0, filter):
		var hit: Dictionary = _hit(part, from, to)
		if hit.is_empty():
			continue
		var place: int = hits.size()
		while place > 0 and _is_before(hit, hits[place - 1]):
			place -= 1
		hits.insert(place, hit)
	return hits


# Returns where one straight cast meets a part, with the part's own fields, or an empty dictionary.
func _hit(part: Dictionary, from: Vector2, to: Vector2) -> Dictionary:
	var direction: Vector2 = (to - from).normalized()
	var swept: Outline = _swept(from, direction)
	var start: Rect2 = swept.bounds()
	if not start.merge(Rect2(start.position + to - from, start.size)).grow(1.0).intersects(part["outline"].bounds()):
		return {}
	var inside: bool = swept.overlaps(part["outline"])
	var hit: Dictionary = {"distance": 0.0, "point": from, "normal": -direction}
	if not inside:
		hit = part["outline"].met_by(swept, direction, from.distance_to(to))
	if not hit.is_empty():
		for field in part:
			hit[field] = part[field]
		hit["inside"] = inside
	return hit


func _swept(from: Vector2, direction: Vector2) -> Outline:
	if settings["shape"] == null:
		return Outline.new([from])
	return Shapes.of_export(settings["shape"], Transform2D(direction.angle(), from))[0]


static func _is_before(a: Dictionary, b: Dictionary) -> bool:
	return a["thing"].id < b["thing"].id if a["distance"] == b["distance"] else a["distance"] < b["distance"]


func _heeds(normal: Vector2) -> bool:
	var slope: float = abs(_vector(settings["up"]).angle_to(normal))
	return slope >= settings["min_slope"] - 0.0001 and slope <= settings["max_slope"] + 0.0001
