class_name SightlineCast
extends "res://addons/sightline/core/sensor.gd" # Godot 3's Add Node dialog needs the whole path
## Sightline's ray, arc and sphere sensors. Make it a child of a character. It detects any collider.

signal obstructed(obstacle)
signal cleared

const Outline = preload("core/outline.gd")
const Shapes = preload("core/shapes.gd")

## What stopped the last cast, as a signal, or an empty dictionary.
var obstruction: Dictionary = {}

var _stopped_by: Dictionary = {} # the same, of the cast that is being made


func types() -> Array:
	return ["ray", "arc", "sphere"]


func _usual_name() -> String:
	return "ray"


func sense(actor: Actor, stealth: Stealth) -> Array:
	_stopped_by = {}
	if settings["type"] == "sphere":
		return _overlap(actor, stealth.space)
	var found: Array = _follow(actor, stealth.space, _corners(actor))
	if stealth.space.imagined == null:
		_report_obstruction()
	return found


func _report_obstruction() -> void:
	var was_clear: bool = obstruction.is_empty()
	obstruction = _stopped_by
	if was_clear and not obstruction.is_empty():
		emit_signal("obstructed", obstruction["target"])
	elif obstruction.is_empty() and not was_clear:
		emit_signal("cleared")


func _overlap(actor: Actor, space: Space) -> Array:
	var place: Transform2D = actor.frame()
	place.origin = place * _vector(settings["offset"])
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
func _corners(actor: Actor) -> Array:
	var frame: Transform2D = actor.frame()
	var start: Vector2 = frame * _vector(settings["offset"])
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
func _follow(actor: Actor, space: Space, corners: Array) -> Array:
	var found: Array = []
	var met: Dictionary = {}
	var let_through: Dictionary = {}
	var travelled: float = 0.0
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
				hit["distance"] += travelled
				if _meet(actor, space, hit, found):
					return found
		travelled += corners[i - 1].distance_to(corners[i])
	return found


# Takes in a hit, and reports whether it stops the cast.
func _meet(actor: Actor, space: Space, hit: Dictionary, found: Array) -> bool:
	var contact: Dictionary = _signal_of(actor, hit["thing"], hit["point"], 1.0)
	contact["distance"] = hit["distance"]
	contact["normal"] = hit["normal"]
	if hit["layer"] in settings["detects"] and _admits(actor, hit["thing"], space):
		_add(found, contact)
	if hit["layer"] in settings["obstructed_by"] and not hit["thing"].id in settings["ignore"]:
		_stopped_by = contact
	return not _stopped_by.is_empty()


# Returns all that one straight cast meets, nearest first.
func _hits(actor: Actor, space: Space, from: Vector2, to: Vector2) -> Array:
	var direction: Vector2 = (to - from).normalized()
	var swept: Outline = Outline.new([from])
	if settings["shape"] != null:
		swept = Shapes.of_export(settings["shape"], Transform2D(direction.angle(), from))[0]
	var filter: Dictionary = {"layers": settings["detects"] + settings["obstructed_by"], "skip": [actor], "height": settings["height"]}
	var hits: Array = []
	for part in space.near(from, to, swept.bounds().size.length() / 2.0, filter):
		var inside: bool = swept.overlaps(part["outline"])
		var hit: Dictionary = {"distance": 0.0, "point": from, "normal": -direction}
		if not inside:
			hit = part["outline"].met_by(swept, direction, from.distance_to(to))
		if hit.is_empty():
			continue
		for field in part:
			hit[field] = part[field]
		hit["inside"] = inside
		var place: int = hits.size()
		while place > 0 and _is_before(hit, hits[place - 1]):
			place -= 1
		hits.insert(place, hit)
	return hits


static func _is_before(a: Dictionary, b: Dictionary) -> bool:
	return a["thing"].id < b["thing"].id if a["distance"] == b["distance"] else a["distance"] < b["distance"]


func _heeds(normal: Vector2) -> bool:
	var slope: float = abs(_vector(settings["up"]).angle_to(normal))
	return slope >= settings["min_slope"] - 0.0001 and slope <= settings["max_slope"] + 0.0001
