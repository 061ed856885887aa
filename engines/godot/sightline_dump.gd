# Writes the static 2D colliders under a node as a Sightline scene.
#
#     var problem = preload("sightline_dump.gd").new().save(level, "res://level.json")
#
# A collider's layer is the name that the project gives its lowest physics layer.
# Unnamed, layer 1 is wall and the others are layer-2 and so on.

const Calls = preload("sightline_engine.gd")

var units_per_metre = 64.0

var _layers = []
var _objects = []
var _ids = {}


# Returns what went wrong, or "".
func save(level, path):
	_layers = ["wall", "glass", "character"]
	_objects = []
	_ids = {}
	_visit(level)
	var file = Calls.create_file(path)
	if file == null:
		return "cannot write " + path
	file.store_line("{\"sightline\": 1, \"name\": %s," % Calls.json_text(str(level.name)))
	file.store_line(" \"layers\": %s," % Calls.json_text(_layers))
	file.store_line(" \"objects\": [")
	for i in range(_objects.size()):
		file.store_line("  " + Calls.json_text(_objects[i]) + ("," if i + 1 < _objects.size() else ""))
	file.store_line("]}")
	file.close()
	return ""


func _visit(node):
	var body = node.get_parent()
	if body is StaticBody2D and node is CollisionPolygon2D and not node.disabled:
		var points = Array(node.polygon)
		if node.build_mode == CollisionPolygon2D.BUILD_SOLIDS:
			_add_points(body, body.collision_layer, "polygon", node.global_transform, points)
		elif points.size() > 1:
			_add_points(body, body.collision_layer, "polyline", node.global_transform, points + [points[0]])
	elif body is StaticBody2D and node is CollisionShape2D and not node.disabled and node.shape != null:
		_add_shape(body, node.shape, node.global_transform)
	for tile in Calls.tile_polygons(node):
		_add_points(node, tile["layers"], "polygon", node.global_transform, tile["points"])
	for child in node.get_children():
		_visit(child)


func _add_shape(body, shape, place):
	var layers = body.collision_layer
	if shape is RectangleShape2D:
		var half = Calls.box_size(shape) / 2.0
		if abs(place.x.normalized().dot(place.y.normalized())) < 0.0001:
			_add_placed(body, place, 0.0, {"box": [_metres(2.0 * half.x * place.x.length()), _metres(2.0 * half.y * place.y.length())]})
		else:
			_add_points(body, layers, "polygon", place, [half, Vector2(-half.x, half.y), -half, Vector2(half.x, -half.y)])
	elif shape is CircleShape2D:
		_add_round(body, place, shape.radius, 0.0)
	elif shape is CapsuleShape2D:
		_add_round(body, place, shape.radius, Calls.capsule_length(shape))
	elif shape is ConvexPolygonShape2D:
		_add_points(body, layers, "polygon", place, Array(shape.points))
	elif shape is SegmentShape2D:
		_add_points(body, layers, "polyline", place, [shape.a, shape.b])
	elif shape is ConcavePolygonShape2D:
		for i in range(1, shape.segments.size(), 2):
			_add_points(body, layers, "polyline", place, [shape.segments[i - 1], shape.segments[i]])
	else:
		push_warning("Sightline leaves out the %s of %s" % [shape.get_class(), body.name])


# Adds a circle or a capsule, as a polygon if it is stretched.
func _add_round(body, place, radius, length):
	var size = place.x.length()
	if abs(size - place.y.length()) > 0.0001 or abs(place.x.dot(place.y)) > 0.0001:
		var points = []
		for i in range(32):
			var rim = Vector2(radius, 0.0).rotated((i + 0.5) * TAU / 32.0)
			points.append(rim + Vector2(0.0, sign(rim.y) * length / 2.0))
		_add_points(body, body.collision_layer, "polygon", place, points)
	elif length > 0.0:
		_add_placed(body, place, 90.0, {"capsule": {"radius": _metres(radius * size), "length": _metres(length * size)}})
	else:
		_add_placed(body, place, 0.0, {"circle": _metres(radius * size)})


func _add_placed(body, place, turn, shape):
	var facing = round((turn - place.x.angle() * 180.0 / PI) * 1000.0) / 1000.0
	_add(body, body.collision_layer, {"at": _point(place.origin), "facing": facing, "shape": shape})


func _add_points(node, layers, kind, place, points):
	var placed = []
	for point in points:
		placed.append(_point(place.origin + place.x * point.x + place.y * point.y))
	if placed.size() >= (3 if kind == "polygon" else 2):
		_add(node, layers, {"shape": {kind: placed}})


func _add(node, layers, object):
	object["id"] = _unique(node.get_meta("sightline_id") if node.has_meta("sightline_id") else str(node.name))
	if node.has_meta("sightline_height") and node.get_meta("sightline_height") > 0.0:
		object["height"] = _metres(node.get_meta("sightline_height"))
	for bit in range(32):
		if layers & (1 << bit):
			object["layer"] = _layer_name(bit + 1)
			break
	_objects.append(object)


func _layer_name(number):
	var key = "layer_names/2d_physics/layer_%d" % number
	var layer = ProjectSettings.get_setting(key) if ProjectSettings.has_setting(key) else ""
	if layer == "":
		layer = "wall" if number == 1 else "layer-%d" % number
	if not layer in _layers:
		_layers.append(layer)
	return layer


# Returns an id that Sightline accepts and that no other object has.
func _unique(wanted):
	for character in [".", "/", "@", "$", " ", "="]:
		wanted = wanted.replace(character, "-")
	var id = wanted
	while _ids.has(id):
		_ids[wanted] += 1
		id = "%s-%d" % [wanted, _ids[wanted]]
	_ids[id] = 1
	return id


func _metres(pixels):
	return round(pixels / units_per_metre * 10000.0) / 10000.0


func _point(at):
	return [_metres(at.x), _metres(-at.y)]
