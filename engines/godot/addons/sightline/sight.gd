class_name SightlineSight
extends "res://addons/sightline/core/sensor.gd" # Godot 3's Add Node dialog needs the whole path
## Sightline's optical sensor. Make it a child of a character. It sees other characters.

const INSET: float = 0.9 # of the outermost points from a target's centre to its edge
const SLACK: float = 0.00001

## Draws the cone in the game, in red while it sees something.
@export var show_cone: bool = false

var _eye: Vector2
var _ahead: Vector2
var _zones: Array = []
var _farthest: float
var _widest: float


func types() -> Array:
	return ["optical"]


func _usual_name() -> String:
	return "eyes"


func sense(actor: Actor, stealth: Stealth) -> Array:
	_aim(actor)
	var found: Array = []
	var outermost: float = max(_farthest, settings["lose_range"])
	for target in stealth.space.targets():
		# Twice its reach allows for a body that has grown since it was measured.
		if target == actor or _eye.distance_to(target.at) > outermost + 2.0 * target.reach:
			continue
		if not stealth.space.layer_of(target) in settings["detects"] or not _admits(actor, target, stealth.space):
			continue
		var strength: float = _look(actor, target, stealth)
		if strength > 0.0 and strength >= settings["min_visibility"] - SLACK:
			_add(found, _signal_of(actor, target, target.at, strength))
	return found


func _aim(actor: Actor) -> void:
	var frame: Transform2D = actor.frame()
	_eye = frame * _vector(settings["offset"])
	_ahead = frame.basis_xform(Vector2.RIGHT.rotated(settings["direction"]))
	_zones = settings["zones"]
	if _zones.is_empty():
		_zones = [{"range": settings["range"], "half_fov": settings["half_fov"], "gain": 1.0}]
	_farthest = 0.0
	_widest = 0.0
	for zone in _zones:
		_farthest = max(_farthest, zone["range"])
		_widest = max(_widest, zone["half_fov"])


# Returns how strongly a target is seen, by testing points across it.
func _look(actor: Actor, target: Actor, stealth: Stealth) -> float:
	var space: Space = stealth.space
	var outlines: Array = space.outlines_of(target)
	if outlines.is_empty():
		return 0.0
	var bounds: Rect2 = outlines[0].bounds()
	for outline in outlines:
		bounds = bounds.merge(outline.bounds())
	var middle: Vector2 = bounds.position + bounds.size / 2.0
	if _ahead.dot(middle - _eye) < -bounds.size.length() and _widest <= PI / 2.0:
		return 0.0 # it is wholly behind
	var visibility: float = stealth.visibility(target, middle)
	var shrink: float = lerp(1.0, min(visibility, 1.0), settings["stealth_range"])
	var outermost: float = max(_farthest, settings["lose_range"]) if _has(signals, target) else _farthest
	var filter: Dictionary = {
		"layers": settings["obstructed_by"],
		"skip": [actor, target],
		"ignore": settings["ignore"],
		"height": stealth.height(target),
	}
	var centre: Vector2 = _nearest(outlines, middle)
	var points: Array = _points_across(outlines, centre)
	var sum: float = 0.0
	for point in points:
		var strength: float = _strength(point, shrink, outermost)
		# A point that pokes through a wall is not seen on the far side.
		if strength > 0.0 and not space.blocked(_eye, point, filter) and not space.blocked(centre, point, filter):
			sum += strength
	if sum == 0.0 or space.buried(_eye, filter) or space.buried(centre, filter):
		return 0.0
	return sum / points.size() * visibility


func _points_across(outlines: Array, centre: Vector2) -> Array:
	var count: int = int(settings["samples"])
	if count == 1:
		return [centre]
	var across: Vector2 = (centre - _eye).normalized().orthogonal()
	var left: Vector2 = _edge(outlines, centre, across)
	var right: Vector2 = _edge(outlines, centre, -across)
	var points: Array = []
	for i in range(count):
		var side: float = (2.0 * i - count + 1.0) / (count - 1.0)
		points.append(_nearest(outlines, centre + ((left if side < 0.0 else right) - centre) * abs(side) * INSET))
	return points


# Returns the point of a body that lies farthest from its centre in a direction.
static func _edge(outlines: Array, centre: Vector2, direction: Vector2) -> Vector2:
	var best: Vector2 = centre
	for outline in outlines:
		var point: Vector2 = outline.support(direction)
		if (point - best).dot(direction) > 0.0:
			best = point
	# Of a flat side, take the point level with the centre rather than a corner.
	var level: Vector2 = centre + direction * (best - centre).dot(direction)
	return level if _nearest(outlines, level).distance_to(level) < 0.002 else best


static func _nearest(outlines: Array, to: Vector2) -> Vector2:
	var best: Vector2 = Vector2(INF, INF)
	for outline in outlines:
		var point: Vector2 = outline.nearest(to)
		if point.distance_squared_to(to) < best.distance_squared_to(to):
			best = point
	return best


# Returns the strength of a point that nothing hides, by the first zone that holds it.
func _strength(point: Vector2, shrink: float, outermost: float) -> float:
	var distance: float = _eye.distance_to(point)
	var angle: float = abs(_ahead.angle_to(point - _eye)) if distance > 0.0 else 0.0
	for zone in _zones:
		var reach: float = outermost if is_equal_approx(zone["range"], _farthest) else zone["range"]
		if distance <= reach * shrink + SLACK and angle <= zone["half_fov"] + SLACK:
			var by_distance: float = _along(settings["distance_falloff"], distance, _farthest)
			return zone["gain"] * by_distance * _along(settings["angle_falloff"], angle, _widest)
	return 0.0


# Returns the height of a falloff curve, part of the way along.
static func _along(curve: Array, part: float, whole: float) -> float:
	if curve.is_empty() or whole == 0.0:
		return 1.0
	var x: float = min(part / whole, 1.0)
	var last: Array = curve[0]
	for point in curve:
		if x < point[0]:
			return last[1] if point[0] == last[0] else lerp(last[1], point[1], (x - last[0]) / (point[0] - last[0]))
		last = point
	return last[1]


# Keeps the drawn cone up to date between pulses.
func show_for(actor: Actor) -> void:
	if show_cone and is_working():
		_aim(actor)
		queue_redraw()


func _draw() -> void:
	if not show_cone or not is_working():
		return
	for zone in _zones:
		var rim: PackedVector2Array = PackedVector2Array([to_local(_eye)])
		for i in range(-16, 17):
			rim.append(to_local(_eye + _ahead.rotated(min(zone["half_fov"], 3.14) * i / 16.0) * zone["range"]))
		if zone["range"] > 0.0 and zone["half_fov"] > 0.0:
			draw_colored_polygon(rim, Color(1.0, 0.9, 0.4, 0.2) if signals.is_empty() else Color(1.0, 0.3, 0.2, 0.3))
