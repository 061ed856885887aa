# Where an optical sensor looks from on one pulse, and how strongly it sees a point.

const SLACK: float = 0.00001
const OUTSIDE: float = -1.0 # the strength of a point that no zone holds

var at: Vector2
var ahead: Vector2
var zones: Array
var farthest: float = 0.0
var widest: float = 0.0 # half of the widest zone's angle

# These two are set for each target.
var shrink: float = 1.0 # multiplies the ranges, by its stealth
var held: bool = false # it is already seen, so the lose range applies

var _settings: Dictionary


func _init(settings: Dictionary, origin: Vector2, frame: Transform2D) -> void:
	_settings = settings
	at = origin
	ahead = frame.basis_xform(Vector2.RIGHT.rotated(settings["direction"]))
	zones = settings["zones"]
	if zones.is_empty():
		zones = [{"range": settings["range"], "half_fov": settings["half_fov"], "gain": 1.0}]
	for zone in zones:
		farthest = max(farthest, zone["range"])
		widest = max(widest, zone["half_fov"])


func outermost() -> float:
	return max(farthest, _settings["lose_range"])


# Returns the strength of a point that nothing hides, by the first zone that holds it.
func strength(point: Vector2) -> float:
	var distance: float = at.distance_to(point)
	var angle: float = abs(ahead.angle_to(point - at)) if distance > 0.0 else 0.0
	for zone in zones:
		var reach: float = outermost() if held and is_equal_approx(zone["range"], farthest) else zone["range"]
		if distance <= reach * shrink + SLACK and angle <= zone["half_fov"] + SLACK:
			var by_distance: float = _along(_settings["distance_falloff"], distance, farthest)
			return zone["gain"] * by_distance * _along(_settings["angle_falloff"], angle, widest)
	return OUTSIDE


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
