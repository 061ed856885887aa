# Turns Godot's collision shapes, and an export's, into outlines.

const Calls = preload("engine.gd")
const Outline = preload("outline.gd")

const ROUND_SIDES: int = 32 # of a circle that is stretched


static func placed(points: Array, place: Transform2D, radius: float = 0.0) -> Outline:
	var moved: Array = []
	for point in points:
		moved.append(place * point)
	return Outline.new(moved, radius)


static func corners(size: Vector2) -> Array:
	var half: Vector2 = size / 2.0
	return [-half, Vector2(half.x, -half.y), half, Vector2(-half.x, half.y)]


# Returns the outlines of a shape. An endless boundary and a separation ray have none.
static func of_shape(shape: Shape2D, place: Transform2D) -> Array:
	if shape is RectangleShape2D:
		return [placed(corners(Calls.box_size(shape as RectangleShape2D)), place)]
	if shape is CircleShape2D:
		return [_rounded((shape as CircleShape2D).radius, 0.0, place)]
	if shape is CapsuleShape2D:
		return [_rounded((shape as CapsuleShape2D).radius, Calls.capsule_length(shape as CapsuleShape2D), place)]
	if shape is ConvexPolygonShape2D:
		return of_polygon(Array((shape as ConvexPolygonShape2D).points), place)
	if shape is SegmentShape2D:
		return [placed([(shape as SegmentShape2D).a, (shape as SegmentShape2D).b], place)]
	if shape is ConcavePolygonShape2D:
		return _segments(Array((shape as ConcavePolygonShape2D).segments), place)
	return []


static func of_polygon(points: Array, place: Transform2D) -> Array:
	return [placed(points, place)] if points.size() > 2 else []


# Returns the outlines of one CollisionShape2D or CollisionPolygon2D of a body.
static func of_owner(body: CollisionObject2D, owner_id: int) -> Array:
	var place: Transform2D = body.global_transform * body.shape_owner_get_transform(owner_id)
	var polygon: CollisionPolygon2D = body.shape_owner_get_owner(owner_id) as CollisionPolygon2D
	if polygon != null and polygon.build_mode == CollisionPolygon2D.BUILD_SOLIDS:
		return of_polygon(Array(polygon.polygon), place)
	var outlines: Array = []
	for i in range(body.shape_owner_get_shape_count(owner_id)):
		outlines += of_shape(body.shape_owner_get_shape(owner_id, i), place)
	return outlines


# Returns the outlines of a shape that has no node, such as a tile's.
static func of_server(body: RID, index: int) -> Array:
	var shape: RID = PhysicsServer2D.body_get_shape(body, index)
	var place: Transform2D = PhysicsServer2D.body_get_state(body, PhysicsServer2D.BODY_STATE_TRANSFORM)
	place = place * PhysicsServer2D.body_get_shape_transform(body, index)
	match PhysicsServer2D.shape_get_type(shape):
		PhysicsServer2D.SHAPE_CONVEX_POLYGON:
			return of_polygon(Array(PhysicsServer2D.shape_get_data(shape)), place)
		PhysicsServer2D.SHAPE_CONCAVE_POLYGON:
			return _segments(Array(PhysicsServer2D.shape_get_data(shape)), place)
		PhysicsServer2D.SHAPE_RECTANGLE:
			return [placed(corners(2.0 * PhysicsServer2D.shape_get_data(shape)), place)]
		PhysicsServer2D.SHAPE_CIRCLE:
			return [_rounded(PhysicsServer2D.shape_get_data(shape), 0.0, place)]
	return []


# Returns the outlines of a shape as an export writes it.
static func of_export(shape: Dictionary, place: Transform2D) -> Array:
	var points: Array = []
	for pair in shape.get("points", []):
		points.append(Vector2(pair[0], pair[1]))
	match shape["type"]:
		"circle":
			points = [Vector2.ZERO]
		"capsule":
			points = [Vector2(-shape["length"] / 2.0, 0.0), Vector2(shape["length"] / 2.0, 0.0)]
		"box":
			points = corners(Vector2(shape["size"][0], shape["size"][1]))
		"polyline":
			var outlines: Array = []
			for i in range(1, points.size()):
				outlines.append(placed([points[i - 1], points[i]], place))
			return outlines
	return [placed(points, place, shape.get("radius", 0.0))]


static func _segments(ends: Array, place: Transform2D) -> Array:
	var outlines: Array = []
	for i in range(1, ends.size(), 2):
		if ends[i - 1] != ends[i]:
			outlines.append(placed([ends[i - 1], ends[i]], place))
	return outlines


# Returns a circle or a capsule, as a polygon if it is stretched.
static func _rounded(radius: float, length: float, place: Transform2D) -> Outline:
	var size: float = place.x.length()
	var end: Vector2 = Vector2(0.0, length / 2.0)
	if abs(size - place.y.length()) < 0.0001 and abs(place.x.dot(place.y)) < 0.0001:
		return placed([-end, end] if length > 0.0 else [end], place, radius * size)
	var points: Array = []
	for i in range(ROUND_SIDES):
		var rim: Vector2 = Vector2(radius, 0.0).rotated((i + 0.5) * TAU / ROUND_SIDES)
		points.append(rim + end * sign(rim.y))
	return placed(points, place)
