# The calls that differ between versions of Godot, for Godot 3.
# Copy it over the file of the same name from the godot folder, which describes them.


static func read_json(path):
	var file = File.new()
	if file.open(path, File.READ) != OK:
		return null
	return JSON.parse(file.get_as_text()).result


static func json_text(value):
	return JSON.print(value)


static func create_file(path):
	var file = File.new()
	return file if file.open(path, File.WRITE) == OK else null


static func packed(points):
	return PoolVector2Array(points)


static func box(size):
	var shape = RectangleShape2D.new()
	shape.extents = size / 2.0
	return shape


static func box_size(shape):
	return shape.extents * 2.0


static func capsule(radius, length):
	var shape = CapsuleShape2D.new()
	shape.radius = radius
	shape.height = length
	return shape


static func capsule_length(shape):
	return shape.height


static func ray(space, from, to, mask, exclude):
	return space.intersect_ray(from, to, exclude, mask)


static func sweep(space, shape, start, motion, mask, exclude):
	var query = Physics2DShapeQueryParameters.new()
	query.set_shape(shape)
	query.transform = start
	query.motion = motion
	query.collision_layer = mask
	query.exclude = exclude
	var shares = space.cast_motion(query)
	return shares[1] if shares.size() > 0 else 0.0


static func holding(space, point, mask, exclude):
	return space.intersect_point(point, 32, exclude, mask)


static func segment_to_circle(from, to, centre, radius):
	return Geometry.segment_intersects_circle(from, to, centre, radius)


# Tile maps are not read in Godot 3.
static func tile_polygons(_node):
	return []
