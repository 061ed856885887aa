class_name SightlineSight
extends "res://addons/sightline/core/sensor.gd" # Godot 3's Add Node dialog needs the whole path
## Sightline's optical sensor. Make it a child of a character. It sees other characters.

const Eye = preload("core/eye.gd")
const Figure = preload("core/figure.gd")

## Draws the cone in the game, in red while it sees something.
@export var show_cone: bool = false

var _shown: Eye


func types() -> Array:
	return ["optical"]


func _usual_name() -> String:
	return "eyes"


func sense(actor: Actor, stealth: Stealth) -> Array:
	var eye: Eye = Eye.new(settings, _origin(actor, stealth.space), actor.frame())
	var outermost: float = eye.outermost()
	var found: Array = []
	for target in stealth.space.targets():
		# Twice its reach allows for a body that has grown since it was measured.
		if target == actor or eye.at.distance_to(target.at) > outermost + 2.0 * target.reach:
			continue
		if not stealth.space.layer_of(target) in settings["detects"] or not _admits(actor, target, stealth.space):
			continue
		var strength: float = _look(eye, actor, target, stealth)
		if _is_seen(strength):
			_add(found, _signal_of(actor, target, target.at, strength))
	return found


func _is_seen(strength: float) -> bool:
	return strength > 0.0 and strength >= settings["min_visibility"] - Eye.SLACK


# Returns how strongly a target is seen, by testing points across it.
func _look(eye: Eye, actor: Actor, target: Actor, stealth: Stealth) -> float:
	var space: Space = stealth.space
	var outlines: Array = space.outlines_of(target)
	if outlines.is_empty():
		return 0.0
	var figure: Figure = Figure.new(outlines, eye, space.metre)
	if eye.ahead.dot(figure.middle - eye.at) < -figure.bounds.size.length() and eye.widest <= PI / 2.0:
		return 0.0 # it is wholly behind
	var visibility: float = stealth.visibility(target, figure.middle)
	eye.shrink = lerp(1.0, min(visibility, 1.0), settings["stealth_range"])
	eye.held = _has(signals, target)
	var filter: Dictionary = {
		"layers": settings["obstructed_by"],
		"skip": [actor, target],
		"ignore": settings["ignore"],
		"height": stealth.height(target),
	}
	var count: int = int(settings["samples"])
	var points: Array = figure.points_across(count)
	var strength: float = _trace(eye, space, filter, points, figure.centre) * visibility
	# The points across a large body may lie outside the view, though the body fills it.
	if count > 1 and _any_outside(eye, points) and (figure.is_large() or (not _is_seen(strength) and figure.fills_view())):
		points = figure.points_in_view(count)
		if not points.is_empty():
			strength = max(strength, _trace(eye, space, filter, points, eye.at) * visibility * figure.fill)
	return strength


# Returns the mean strength of some points. One that pokes through a wall from a root is not seen on the far side.
func _trace(eye: Eye, space: Space, filter: Dictionary, points: Array, root: Vector2) -> float:
	var sum: float = 0.0
	for point in points:
		var strength: float = eye.strength(point)
		if strength > 0.0 and not space.blocked(eye.at, point, filter) and (root == eye.at or not space.blocked(root, point, filter)):
			sum += strength * space.share_left(eye.at, point, settings.get("obscured_by", {}), filter)
	if sum == 0.0 or space.buried(eye.at, filter) or space.buried(root, filter):
		return 0.0
	return sum / points.size()


static func _any_outside(eye: Eye, points: Array) -> bool:
	for point in points:
		if eye.strength(point) == Eye.OUTSIDE:
			return true
	return false


# Keeps the drawn cone up to date between pulses.
func show_for(actor: Actor) -> void:
	_shown = Eye.new(settings, actor.mount(_vector(settings["offset"])), actor.frame()) if is_working() else null
	queue_redraw()


func _draw() -> void:
	if not show_cone or _shown == null:
		return
	for zone in _shown.zones:
		var rim: PackedVector2Array = PackedVector2Array([to_local(_shown.at)])
		for i in range(-16, 17):
			rim.append(to_local(_shown.at + _shown.ahead.rotated(min(zone["half_fov"], 3.14) * i / 16.0) * zone["range"]))
		if zone["range"] > 0.0 and zone["half_fov"] > 0.0:
			draw_colored_polygon(rim, Color(1.0, 0.9, 0.4, 0.2) if signals.is_empty() else Color(1.0, 0.3, 0.2, 0.3))
