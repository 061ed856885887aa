# A target's body as an eye sees it, and the points of it that are tested.

const Eye = preload("eye.gd")
const Outline = preload("outline.gd")

const INSET: float = 0.9 # of the outermost points from the centre to the edge
const PROBES: int = 32 # lines that find the part of a large body that is in view
const SKIN: float = 0.001 # metres

var bounds: Rect2
var middle: Vector2 # of its bounds
var centre: Vector2 # the point of the body nearest to that
var fill: float = 1.0 # how much of a full target its near side is

var _outlines: Array
var _eye: Eye
var _metre: float


func _init(outlines: Array, eye: Eye, metre: float) -> void:
	_outlines = outlines
	_eye = eye
	_metre = metre
	bounds = outlines[0].bounds()
	for outline in outlines:
		bounds = bounds.merge(outline.bounds())
	middle = bounds.position + bounds.size / 2.0
	centre = _nearest(middle)


# Returns points from one side of the body to the other, through its centre.
func points_across(count: int) -> Array:
	if count == 1:
		return [centre]
	var across: Vector2 = (centre - _eye.at).normalized().orthogonal()
	var left: Vector2 = _edge(across)
	var right: Vector2 = _edge(-across)
	var points: Array = []
	for i in range(count):
		var side: float = (2.0 * i - count + 1.0) / (count - 1.0)
		points.append(_nearest(centre + ((left if side < 0.0 else right) - centre) * abs(side) * INSET))
	return points


# Reports whether the body is more than a person's size.
func is_large() -> bool:
	return max(bounds.size.x, bounds.size.y) > 2.0 * _metre + Outline.SLACK


func fills_view() -> bool:
	if _eye.widest >= PI / 2.0 - Eye.SLACK or middle.distance_to(_eye.at) * sin(_eye.widest) > bounds.size.length():
		return false
	return not _surface(_eye.widest).is_empty() and not _surface(-_eye.widest).is_empty()


# Returns points across the part of the body's near side that is in view, and sets fill.
func points_in_view(count: int) -> Array:
	if _nearest(_eye.at).distance_to(_eye.at) > _eye.outermost():
		return []
	var angles: Vector2 = _angles()
	var first: float = _first_met(angles.x, angles.y) if angles.x <= angles.y else INF
	if first == INF:
		return []
	var last: float = min(_first_met(angles.y, angles.x), angles.y)
	var points: Array = []
	for i in range(count):
		points += _surface(lerp(first, last, (i + 0.5) / count))
	var distance: float = 0.0
	for point in points:
		distance = max(distance, point.distance_to(_eye.at))
	# A metre of it in view counts in full, and so does as much as the view can hold.
	var span: float = last - first
	fill = min(1.0, max(span * distance / _metre, span / max(min(2.0 * _eye.widest, PI / 2.0), Eye.SLACK)))
	return points


# Returns the first angle, from one to another, at which a line of sight meets the body, or INF.
func _first_met(from: float, to: float) -> float:
	for i in range(PROBES + 1):
		var angle: float = lerp(from, to, i / float(PROBES))
		if not _surface(angle).is_empty():
			return angle
	return INF


# Returns the angles from straight ahead between which the body may be in view.
func _angles() -> Vector2:
	var way: Vector2 = middle - _eye.at
	var radius: float = bounds.size.length() / 2.0
	var bearing: float = _eye.ahead.angle_to(way)
	var spread: float = asin(radius / way.length()) if way.length() > radius else PI
	if _eye.widest >= PI - Eye.SLACK:
		return Vector2(bearing - spread, bearing + spread)
	if abs(bearing) + spread > PI:
		return Vector2(-_eye.widest, _eye.widest)
	return Vector2(max(bearing - spread, -_eye.widest), min(bearing + spread, _eye.widest))


# Returns a list of the one point at which a line of sight meets the body within a zone, or an empty one.
func _surface(angle: float) -> Array:
	var direction: Vector2 = _eye.ahead.rotated(angle)
	var distance: float = INF
	for outline in _outlines:
		for span in outline.spans(_eye.at, direction):
			if span.y >= 0.0:
				distance = min(distance, span.x)
	if distance == INF:
		return []
	var point: Vector2 = _eye.at + direction * max(distance - SKIN * _metre, 0.0)
	return [point] if _eye.strength(point) != Eye.OUTSIDE else []


# Returns the point of the body that lies farthest from its centre in a direction.
func _edge(direction: Vector2) -> Vector2:
	var best: Vector2 = centre
	for outline in _outlines:
		var point: Vector2 = outline.support(direction)
		if (point - best).dot(direction) > 0.0:
			best = point
	# Of a flat side, take the point level with the centre rather than a corner.
	var level: Vector2 = centre + direction * (best - centre).dot(direction)
	return level if _nearest(level).distance_to(level) < Outline.SLACK else best


func _nearest(to: Vector2) -> Vector2:
	var best: Vector2 = Vector2(INF, INF)
	for outline in _outlines:
		var point: Vector2 = outline.nearest(to)
		if point.distance_squared_to(to) < best.distance_squared_to(to):
			best = point
	return best
