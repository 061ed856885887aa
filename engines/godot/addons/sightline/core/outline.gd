# A shape in the world: some points and a radius round them. One point is a circle, two are a capsule
# or a segment, and more are a polygon. Godot's own shape casts are found by halving and give no normal,
# so casts and sound use this exact geometry on the shapes that Godot's physics finds nearby.

const SLACK: float = 0.002 # pixels; shapes this near are touching

var points: Array
var radius: float


func _init(corners: Array, round_by: float = 0.0) -> void:
	points = corners
	radius = round_by


func side_count() -> int:
	return points.size() if points.size() > 2 else 1


func bounds() -> Rect2:
	var rect: Rect2 = Rect2(points[0], Vector2.ZERO)
	for point in points:
		rect = rect.expand(point)
	return rect.grow(radius)


# Returns the least width of a round shape or a box, and 0 for any other.
func thickness() -> float:
	if points.size() == 4:
		return min(points[0].distance_to(points[1]), points[1].distance_to(points[2]))
	return 2.0 * radius


# Returns the point of the shape that lies farthest in a direction, which is a unit vector.
func support(direction: Vector2) -> Vector2:
	var best: Vector2 = points[0]
	for point in points:
		if (point - best).dot(direction) > 0.0:
			best = point
	return best + direction * radius


# Returns the point of the shape that is nearest to another, which is that point if it is inside.
func nearest(to: Vector2) -> Vector2:
	if _encloses(to):
		return to
	var on_side: Vector2 = _nearest_on_sides(to)
	return to if on_side.distance_to(to) <= radius else on_side + (to - on_side).normalized() * radius


func contains(point: Vector2) -> bool:
	return nearest(point).distance_to(point) <= SLACK


# Reports whether two shapes share more than their edges.
func overlaps(other) -> bool:
	if _reaches_into(other) or other._reaches_into(self):
		return true
	for i in range(side_count()):
		for j in range(other.side_count()):
			if _cross(points[i - 1], points[i], other.points[j - 1], other.points[j]):
				return true
	return false


# Returns where another shape first meets this one as it moves, as {distance, point, normal}, or {}.
# They must not overlap at the start.
func met_by(other, direction: Vector2, length: float) -> Dictionary:
	var first: Dictionary = {}
	var apart: float = radius + other.radius
	for from in other.points:
		for i in range(side_count()):
			var hit: Dictionary = _enter(from, direction, points[i - 1], points[i], apart)
			if hit.size() > 0 and hit["distance"] <= first.get("distance", length + SLACK):
				first = hit
				first["point"] = from + direction * hit["distance"] - hit["normal"] * other.radius
	if other.points.size() == 1:
		return first
	for corner in points:
		for j in range(other.side_count()):
			var back: Dictionary = _enter(corner, -direction, other.points[j - 1], other.points[j], apart)
			if back.size() > 0 and back["distance"] < first.get("distance", length + 2.0 * SLACK) - SLACK:
				first = {"distance": back["distance"], "normal": -back["normal"], "point": corner - back["normal"] * radius}
	return first


# Returns the stretches of a line that lie in the shape, each as Vector2(start, end) along it.
func spans(from: Vector2, direction: Vector2) -> Array:
	var crossings: Array = []
	if radius > 0.0:
		var far: float = from.distance_to(points[0]) + bounds().size.length()
		var near_side: Dictionary = _enter(from - direction * far, direction, points[0], points[-1], radius)
		var far_side: Dictionary = _enter(from + direction * far, -direction, points[0], points[-1], radius)
		if near_side.size() > 0 and far_side.size() > 0:
			crossings = [near_side["distance"] - far, far - far_side["distance"]]
	else:
		for i in range(side_count()):
			var a: Vector2 = points[i - 1] - from
			var b: Vector2 = points[i] - from
			if (direction.cross(a) > 0.0) != (direction.cross(b) > 0.0):
				crossings.append(direction.dot(a + (b - a) * direction.cross(a) / direction.cross(a - b)))
		crossings.sort()
	var found: Array = []
	for i in range(0, crossings.size(), 2):
		found.append(Vector2(crossings[i], crossings[int(min(i + 1, crossings.size() - 1))]))
	# Shapes are closed, so a corner or a side that lies on the line counts.
	for i in range(points.size() if radius == 0.0 else 0):
		if abs(direction.cross(points[i] - from)) <= SLACK:
			var other: Vector2 = points[i - 1] if abs(direction.cross(points[i - 1] - from)) <= SLACK else points[i]
			var ends: Array = [direction.dot(points[i] - from), direction.dot(other - from)]
			found.append(Vector2(ends.min(), ends.max()))
	return found


func _reaches_into(other) -> bool:
	for point in points:
		var gap: float = other._nearest_on_sides(point).distance_to(point)
		if (-gap if other._encloses(point) else gap) < radius + other.radius - SLACK:
			return true
	return false


func _encloses(point: Vector2) -> bool:
	var inside: bool = false
	for i in range(points.size() if points.size() > 2 else 0):
		var a: Vector2 = points[i - 1]
		var b: Vector2 = points[i]
		if (a.y > point.y) != (b.y > point.y) and point.x < a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y):
			inside = not inside
	return inside


func _nearest_on_sides(to: Vector2) -> Vector2:
	var best: Vector2 = points[0]
	for i in range(side_count()):
		var a: Vector2 = points[i - 1]
		var side: Vector2 = points[i] - a
		if side != Vector2.ZERO:
			var point: Vector2 = a + side * clamp((to - a).dot(side) / side.length_squared(), 0.0, 1.0)
			if point.distance_squared_to(to) < best.distance_squared_to(to):
				best = point
	return best


static func _cross(a: Vector2, b: Vector2, c: Vector2, d: Vector2) -> bool:
	return _parts(a, (b - a).normalized(), c, d) and _parts(c, (d - c).normalized(), a, b)


# Reports whether a line has two points clearly on opposite sides.
static func _parts(through: Vector2, direction: Vector2, a: Vector2, b: Vector2) -> bool:
	var first: float = direction.cross(a - through)
	var second: float = direction.cross(b - through)
	return min(first, second) < -SLACK and max(first, second) > SLACK


# Returns where a ray first comes within a distance of a segment, as {distance, normal}, or {}.
static func _enter(from: Vector2, direction: Vector2, a: Vector2, b: Vector2, apart: float) -> Dictionary:
	var along: Vector2 = (b - a).normalized()
	var normal: Vector2 = along.orthogonal() * -sign(along.orthogonal().dot(direction))
	var closing: float = -normal.dot(direction)
	if closing > 0.00001:
		var height: float = normal.dot(from - a) - apart
		var reached: float = along.dot(from + direction * height / closing - a)
		if height >= -SLACK and reached >= -SLACK and reached <= a.distance_to(b) + SLACK:
			return {"distance": max(height / closing, 0.0), "normal": normal}
	var first: Dictionary = {}
	for centre in [a, b] if apart > 0.0 else []:
		var ahead: float = direction.dot(centre - from)
		var aside: float = direction.cross(centre - from)
		if ahead > 0.0 and abs(aside) <= apart:
			var distance: float = max(ahead - sqrt(apart * apart - aside * aside), 0.0)
			if distance < first.get("distance", INF):
				first = {"distance": distance, "normal": (from + direction * distance - centre).normalized()}
	return first
