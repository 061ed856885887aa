# The calls that differ between versions of Godot by more than a name, for Godot 3.
# Godot 4's file of this name describes them.

const ALL_LAYERS: int = 0x7FFFFFFF


static func read_text(path: String) -> String:
	var file: File = File.new()
	return file.get_as_text() if file.open(path, File.READ) == OK else ""


static func file_exists(path: String) -> bool:
	return File.new().file_exists(path)


static func create_file(path: String) -> File:
	var file: File = File.new()
	return file if file.open(path, File.WRITE) == OK else null


static func flush(file: File) -> void:
	file.seek_end() # File.flush came in 3.3, and a seek writes the buffer out too


static func parse_json(text: String) -> Dictionary:
	if text == "":
		return {}
	var parsed: JSONParseResult = JSON.parse(text)
	return parsed.result if parsed.error == OK and typeof(parsed.result) == TYPE_DICTIONARY else {}


static func json_text(value: Dictionary) -> String:
	return JSON.print(value)


static func joined(lines: PoolStringArray) -> String:
	return lines.join("")


static func follow(source: Object, signal_name: String, receiver: Object, method: String) -> void:
	var _error: int = source.connect(signal_name, receiver, method)


static func unfollow(source: Object, signal_name: String, receiver: Object, method: String) -> void:
	source.disconnect(signal_name, receiver, method)


static func milliseconds() -> int:
	return OS.get_ticks_msec()


static func key_press(key: int) -> InputEventKey:
	var event: InputEventKey = InputEventKey.new()
	event.scancode = key
	return event


static func status(peer: StreamPeerTCP) -> int:
	return peer.get_status()


static func bytes_from(bytes: PoolByteArray, start: int) -> PoolByteArray:
	return bytes.subarray(start, -1)


static func box(size: Vector2) -> RectangleShape2D:
	var shape: RectangleShape2D = RectangleShape2D.new()
	shape.extents = size / 2.0
	return shape


static func box_size(shape: RectangleShape2D) -> Vector2:
	return shape.extents * 2.0


static func capsule(radius: float, length: float) -> CapsuleShape2D:
	var shape: CapsuleShape2D = CapsuleShape2D.new()
	shape.radius = radius
	shape.height = length
	return shape


static func capsule_length(shape: CapsuleShape2D) -> float:
	return shape.height


static func moves(node: Node) -> bool:
	return node is RigidBody2D or (node is KinematicBody2D and node.get("motion/sync_to_physics"))


static func ray(space: Physics2DDirectSpaceState, from: Vector2, to: Vector2, exclude: Array) -> Dictionary:
	return space.intersect_ray(from, to, exclude, ALL_LAYERS, true, true)


static func holding(space: Physics2DDirectSpaceState, point: Vector2) -> Array:
	return space.intersect_point(point, 32, [], ALL_LAYERS, true, true)


static func touching(space: Physics2DDirectSpaceState, shape: Shape2D, place: Transform2D, most: int) -> Array:
	var query: Physics2DShapeQueryParameters = Physics2DShapeQueryParameters.new()
	query.set_shape(shape)
	query.transform = place
	query.collide_with_areas = true
	return space.intersect_shape(query, most)


static func is_tile_map(node: Node) -> bool:
	return node is TileMap


static func tiles(map: TileMap) -> Array:
	var found: Array = []
	if map.tile_set == null:
		return found
	if map.compatibility_mode:
		push_warning("Sightline may misplace the tiles of %s, which is in compatibility mode." % map.name)
	var known: Array = map.tile_set.get_tiles_ids()
	for cell in map.get_used_cells():
		var tile: int = map.get_cellv(cell)
		if not tile in known or map.tile_set.tile_get_texture(tile) == null:
			continue
		var single: bool = map.tile_set.tile_get_tile_mode(tile) == TileSet.SINGLE_TILE
		var place: Transform2D = _tile_place(map, cell, _tile_size(map.tile_set, tile))
		for entry in map.tile_set.tile_get_shapes(tile):
			if entry["shape"] != null and (single or entry["autotile_coord"] == map.get_cell_autotile_coord(int(cell.x), int(cell.y))):
				found.append({
					"shape": entry["shape"],
					"place": place * entry["shape_transform"],
					"layers": map.collision_layer,
					"one_way": entry["one_way"],
				})
	return found


static func _tile_size(tile_set: TileSet, tile: int) -> Vector2:
	if tile_set.tile_get_tile_mode(tile) != TileSet.SINGLE_TILE:
		return tile_set.autotile_get_size(tile)
	var region: Rect2 = tile_set.tile_get_region(tile)
	return tile_set.tile_get_texture(tile).get_size() if region == Rect2() else region.size


# A tile is flipped within its own picture, whose corner is at the cell's.
static func _tile_place(map: TileMap, cell: Vector2, size: Vector2) -> Transform2D:
	var place: Transform2D = Transform2D()
	if map.is_cell_transposed(int(cell.x), int(cell.y)):
		place = Transform2D(Vector2.DOWN, Vector2.RIGHT, Vector2.ZERO)
		size = Vector2(size.y, size.x)
	if map.is_cell_x_flipped(int(cell.x), int(cell.y)):
		place = Transform2D(Vector2.LEFT, Vector2.DOWN, Vector2(size.x, 0.0)) * place
	if map.is_cell_y_flipped(int(cell.x), int(cell.y)):
		place = Transform2D(Vector2.RIGHT, Vector2.UP, Vector2(0.0, size.y)) * place
	var corner: Vector2 = map.map_to_world(cell)
	if map.mode == TileMap.MODE_ISOMETRIC:
		corner.x -= map.cell_size.x / 2.0
	elif map.mode == TileMap.MODE_CUSTOM:
		var axes: Transform2D = map.cell_custom_transform
		corner += Vector2(min(min(axes.x.x, axes.y.x), 0.0), min(min(axes.x.y, axes.y.y), 0.0))
	place.origin += corner.floor()
	if map.centered_textures:
		place.origin += (map.cell_size - size) / 2.0
	return place
