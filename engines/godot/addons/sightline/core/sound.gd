# How a noise reaches an ear: straight through whatever is in the way, or round it if that is louder.

const Outline = preload("outline.gd")
const Space = preload("space.gd")

const STAND_OFF: float = 0.01 # pixels between a way and the corner that it goes round
const ROUND_ERROR: float = 0.01 # metres between a round obstacle and the corners of the way round it
const ON_SURFACE: float = 0.0004 # metres
const LEAST_SIDES: int = 12


# Returns a noise's loudness at an ear, from 0 to 1. The noise is {position, radius, source}, the
# settings are an auditory sensor's, and the listener is a thing.
static func loudness(space: Space, noise: Dictionary, listener, settings: Dictionary) -> float:
	var from: Vector2 = noise["position"]
	var ear: Vector2 = listener.mount(Vector2.ZERO)
	var distance: float = from.distance_to(ear)
	if distance > settings["range"] or distance >= noise["radius"]:
		return 0.0
	var filter: Dictionary = {"layers": [], "skip": [listener, noise["source"]]}
	var per_metre: Dictionary = settings.get("muffled_per_metre", {})
	for shares in [settings["muffled_by"], per_metre]:
		for layer in shares:
			if shares[layer] > 0.0:
				filter["layers"].append(layer)
	var open: float = 1.0 - distance / noise["radius"]
	if filter["layers"].is_empty() or distance == 0.0:
		return open
	var through: float = open * space.share_left(from, ear, per_metre, filter)
	var obstacles: Dictionary = space.stretches(from, ear, filter)
	for layer in obstacles:
		through *= pow(1.0 - settings["muffled_by"].get(layer, 0.0), obstacles[layer].size())
	if through == open:
		return open
	filter["fixed"] = true
	var longest: float = min(settings["range"], noise["radius"] * (1.0 - through))
	return max(through, 1.0 - _way_round(space, from, ear, longest, filter) / noise["radius"])


# Returns the length of the shortest way from corner to corner, or INF if there is none within a length.
static func _way_round(space: Space, from: Vector2, to: Vector2, longest: float, filter: Dictionary) -> float:
	from = _off_surface(space, from, filter)
	to = _off_surface(space, to, filter)
	if space.buried(from, filter) or space.buried(to, filter) or not space.blocked(from, to, filter):
		return INF
	var waiting: Dictionary = {to: INF} # the shortest way known to each corner
	for corner in _corners(space, from, to, longest, filter):
		waiting[corner] = INF
	var here: Vector2 = from
	var travelled: float = 0.0
	while here != to:
		var next: Vector2 = here
		var least: float = INF
		for corner in waiting:
			var length: float = travelled + here.distance_to(corner)
			var left: float = to.distance_to(corner)
			if length < waiting[corner] and length + left <= longest and not space.blocked(here, corner, filter):
				waiting[corner] = length
			if waiting[corner] + left < least:
				least = waiting[corner] + left
				next = corner
		if least == INF:
			return INF
		here = next
		travelled = waiting[here]
		var _was: bool = waiting.erase(here)
	return travelled


# A point on a surface, such as where a bullet lands, counts as just outside it.
static func _off_surface(space: Space, point: Vector2, filter: Dictionary) -> Vector2:
	for i in range(8 if space.buried(point, filter) else 0):
		var moved: Vector2 = point + Vector2(ON_SURFACE * space.metre, 0.0).rotated(i * TAU / 8.0)
		if not space.buried(moved, filter):
			return moved
	return point


# Returns the points just off each corner that a way of some length could go round.
static func _corners(space: Space, from: Vector2, to: Vector2, longest: float, filter: Dictionary) -> Array:
	var found: Array = []
	var width: float = sqrt(max(longest * longest - from.distance_squared_to(to), 0.0)) / 2.0
	for part in space.near(from, to, width, filter):
		var error: float = ROUND_ERROR * space.metre
		var rim: Array = _rim(part["outline"], error)
		# An end that lies between a round obstacle and its corners may see none of them, so it gets two of its own.
		for end in [from, to] if part["outline"].radius > 0.0 else []:
			var surface: Vector2 = part["outline"].nearest(end)
			if surface.distance_to(end) < error:
				var out: Vector2 = (end - surface).normalized()
				var step: Vector2 = out.orthogonal() * part["outline"].radius * tan(PI / rim.size())
				found += [end + step + out * STAND_OFF, end - step + out * STAND_OFF]
		for i in range(rim.size()):
			var corner: Vector2 = rim[i - 1]
			if from.distance_to(corner) + corner.distance_to(to) > longest:
				continue
			var onward: Vector2 = (corner - rim[i - 2]).normalized() * STAND_OFF
			var backward: Vector2 = (corner - rim[i]).normalized() * STAND_OFF
			var point: Vector2 = corner + (onward + backward).normalized() * STAND_OFF
			# Where tiles meet along a wall, one of the two sides runs on into the next tile.
			var aside: Vector2 = (onward - backward).normalized() * 4.0 * STAND_OFF
			var at_seam: bool = part["thing"].node.get("tile_set") != null and (space.buried(corner + aside, filter) or space.buried(corner - aside, filter))
			if not at_seam and not space.buried(point, filter):
				found.append(point)
	return found


# Returns the corners of a polygon that holds an outline closely.
static func _rim(outline: Outline, error: float) -> Array:
	if outline.radius == 0.0:
		return outline.points
	var rim: Array = []
	var ends: int = outline.points.size()
	var sides: int = int(max(LEAST_SIDES, ends * ceil(TAU / ends / sqrt(8.0 * error / outline.radius))))
	var start: float = (outline.points[-1] - outline.points[0]).angle() + PI / 2.0
	for i in range(sides):
		var direction: Vector2 = Vector2.RIGHT.rotated(start + (i + 0.5) * TAU / sides)
		rim.append(outline.support(direction) + direction * outline.radius * (1.0 / cos(PI / sides) - 1.0))
	return rim
