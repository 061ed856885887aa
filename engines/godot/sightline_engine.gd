# The calls that differ between versions of Godot, for Godot 4.
# The other scripts in this folder are written in what Godot 3 and 4 share.


static func read_json(path):
	return JSON.parse_string(FileAccess.get_file_as_string(path))


static func json_text(value):
	return JSON.stringify(value)


# Returns a new file to write, or null.
static func create_file(path):
	return FileAccess.open(path, FileAccess.WRITE)


static func packed(points):
	return PackedVector2Array(points)


static func box(size):
	var shape = RectangleShape2D.new()
	shape.size = size
	return shape


static func box_size(shape):
	return shape.size


# A capsule's length is between its cap centres. Godot lays it along Y.
static func capsule(radius, length):
	var shape = CapsuleShape2D.new()
	shape.radius = radius
	shape.height = length + 2.0 * radius
	return shape


static func capsule_length(shape):
	return max(shape.height - 2.0 * shape.radius, 0.0)


# Returns the first hit of a ray, or an empty dictionary.
static func ray(space, from, to, mask, exclude):
	var query = PhysicsRayQueryParameters2D.create(from, to, mask)
	query.exclude = exclude
	return space.intersect_ray(query)


# Returns the share of a motion that a shape can make before it is stopped.
static func sweep(space, shape, start, motion, mask, exclude):
	var query = PhysicsShapeQueryParameters2D.new()
	query.shape = shape
	query.transform = start
	query.collision_mask = mask
	query.exclude = exclude
	if space.intersect_shape(query, 1).size() > 0:
		return 0.0
	query.motion = motion
	return space.cast_motion(query)[1]


# Returns a hit for each shape that holds a point.
static func holding(space, point, mask, exclude):
	var query = PhysicsPointQueryParameters2D.new()
	query.position = point
	query.collision_mask = mask
	query.exclude = exclude
	return space.intersect_point(query)


# Returns the share of a segment before it enters a circle, or -1.
static func segment_to_circle(from, to, centre, radius):
	return Geometry2D.segment_intersects_circle(from, to, centre, radius)


# Returns the collision polygons of a TileMapLayer (Godot 4.3 and later), each as
# {points, layers} in the node's own frame. Any other node has none.
static func tile_polygons(node):
	var polygons = []
	if not node.is_class("TileMapLayer") or node.tile_set == null:
		return polygons
	for cell in node.get_used_cells():
		var tile = node.get_cell_tile_data(cell)
		if tile == null:
			continue
		var flags = node.get_cell_alternative_tile(cell)
		for layer in range(node.tile_set.get_physics_layers_count()):
			for i in range(tile.get_collision_polygons_count(layer)):
				var points = []
				for point in tile.get_collision_polygon_points(layer, i):
					points.append(node.map_to_local(cell) + flipped(point, flags))
				var layers = node.tile_set.get_physics_layer_collision_layer(layer)
				polygons.append({"points": points, "layers": layers})
	return polygons


static func flipped(point, flags):
	const FLIP_H = 4096
	const FLIP_V = 8192
	const TRANSPOSE = 16384
	if flags & TRANSPOSE:
		point = Vector2(point.y, point.x)
	return point * Vector2(-1 if flags & FLIP_H else 1, -1 if flags & FLIP_V else 1)
