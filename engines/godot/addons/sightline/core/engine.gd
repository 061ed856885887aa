# The calls that differ between versions of Godot by more than a name, for Godot 4.


static func read_text(path: String) -> String:
	return FileAccess.get_file_as_string(path) if FileAccess.file_exists(path) else ""


static func file_exists(path: String) -> bool:
	return FileAccess.file_exists(path)


# Returns a new file to write, or null.
static func create_file(path: String) -> FileAccess:
	return FileAccess.open(path, FileAccess.WRITE)


static func flush(file: FileAccess) -> void:
	file.flush()


# Returns the object that a text holds, or an empty one.
static func parse_json(text: String) -> Dictionary:
	var json: JSON = JSON.new()
	if json.parse(text) != OK or typeof(json.data) != TYPE_DICTIONARY:
		return {}
	return json.data


static func json_text(value: Dictionary) -> String:
	return JSON.stringify(value, "", false)


static func joined(lines: PackedStringArray) -> String:
	return "".join(lines)


static func follow(source: Object, signal_name: String, receiver: Object, method: String) -> void:
	source.connect(signal_name, Callable(receiver, method))


static func unfollow(source: Object, signal_name: String, receiver: Object, method: String) -> void:
	source.disconnect(signal_name, Callable(receiver, method))


static func milliseconds() -> int:
	return Time.get_ticks_msec()


static func key_press(key: int) -> InputEventKey:
	var event: InputEventKey = InputEventKey.new()
	event.keycode = key as Key
	return event


static func status(peer: StreamPeerTCP) -> int:
	peer.poll()
	return peer.get_status()


static func bytes_from(bytes: PackedByteArray, start: int) -> PackedByteArray:
	return bytes.slice(start)


static func box(size: Vector2) -> RectangleShape2D:
	var shape: RectangleShape2D = RectangleShape2D.new()
	shape.size = size
	return shape


static func box_size(shape: RectangleShape2D) -> Vector2:
	return shape.size


# A capsule's length is between its cap centres. Godot lays it along Y.
static func capsule(radius: float, length: float) -> CapsuleShape2D:
	var shape: CapsuleShape2D = CapsuleShape2D.new()
	shape.radius = radius
	shape.height = length + 2.0 * radius
	return shape


static func capsule_length(shape: CapsuleShape2D) -> float:
	return max(shape.height - 2.0 * shape.radius, 0.0)


# Reports whether a body is moved by the game or by physics, and is no character.
static func moves(node: Node) -> bool:
	return node is AnimatableBody2D or node is RigidBody2D


# Returns the first hit of a ray on any body or area, or an empty dictionary.
static func ray(space: PhysicsDirectSpaceState2D, from: Vector2, to: Vector2, exclude: Array) -> Dictionary:
	var query: PhysicsRayQueryParameters2D = PhysicsRayQueryParameters2D.create(from, to)
	var skipped: Array[RID] = []
	skipped.assign(exclude)
	query.exclude = skipped
	query.collide_with_areas = true
	return space.intersect_ray(query)


# Returns a hit for each shape that holds a point.
static func holding(space: PhysicsDirectSpaceState2D, point: Vector2) -> Array:
	var query: PhysicsPointQueryParameters2D = PhysicsPointQueryParameters2D.new()
	query.position = point
	query.collide_with_areas = true
	return space.intersect_point(query)


# Returns a hit for each shape that touches another.
static func touching(space: PhysicsDirectSpaceState2D, shape: Shape2D, place: Transform2D, most: int) -> Array:
	var query: PhysicsShapeQueryParameters2D = PhysicsShapeQueryParameters2D.new()
	query.shape = shape
	query.transform = place
	query.collide_with_areas = true
	return space.intersect_shape(query, most)


static func is_tile_map(node: Node) -> bool:
	return node.is_class("TileMap") or node.is_class("TileMapLayer")


# Returns the colliders of a TileMap or a TileMapLayer, each as {shape, place, layers, one_way},
# with the place in the map's own frame.
static func tiles(node: Node2D) -> Array:
	if node.get("tile_set") == null:
		return []
	return _map_tiles(node as TileMap) if node is TileMap else _layer_tiles(node)


static func _map_tiles(map: TileMap) -> Array:
	var found: Array = []
	for layer in range(map.get_layers_count()):
		if map.is_layer_enabled(layer):
			for cell in map.get_used_cells(layer):
				var place: Transform2D = _tile_place(map.map_to_local(cell), map.get_cell_alternative_tile(layer, cell))
				_add_tile(found, map.tile_set, map.get_cell_tile_data(layer, cell), place)
	return found


# The map has no type because TileMapLayer came in 4.3.
static func _layer_tiles(map) -> Array:
	var found: Array = []
	if map.enabled and map.collision_enabled:
		for cell in map.get_used_cells():
			var place: Transform2D = _tile_place(map.map_to_local(cell), map.get_cell_alternative_tile(cell))
			_add_tile(found, map.tile_set, map.get_cell_tile_data(cell), place)
	return found


static func _add_tile(found: Array, tile_set: TileSet, tile: TileData, place: Transform2D) -> void:
	if tile == null:
		return
	for layer in range(tile_set.get_physics_layers_count()):
		for i in range(tile.get_collision_polygons_count(layer)):
			found.append({
				"shape": Array(tile.get_collision_polygon_points(layer, i)),
				"place": place,
				"layers": tile_set.get_physics_layer_collision_layer(layer),
				"one_way": tile.is_collision_polygon_one_way(layer, i),
			})


static func _tile_place(centre: Vector2, flags: int) -> Transform2D:
	const FLIP_H: int = 4096
	const FLIP_V: int = 8192
	const TRANSPOSE: int = 16384
	var flip: Vector2 = Vector2(-1.0 if flags & FLIP_H else 1.0, -1.0 if flags & FLIP_V else 1.0)
	if flags & TRANSPOSE:
		return Transform2D(Vector2.DOWN * flip, Vector2.RIGHT * flip, centre)
	return Transform2D(Vector2.RIGHT * flip, Vector2.DOWN * flip, centre)
