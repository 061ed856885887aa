# Writes a level as a Sightline scene: its walls, tile maps, areas, doors, lights and characters.
#
#     var problem = preload("res://addons/sightline/dump.gd").new().save(level, "res://level.json")

const Actor = preload("core/actor.gd")
const Calls = preload("core/engine.gd")
const Census = preload("core/census.gd")
const Outline = preload("core/outline.gd")
const Shapes = preload("core/shapes.gd")
const Thing = preload("core/thing.gd")
const Tiles = preload("core/tiles.gd")

# Sightline has archetypes of these names, with teams and sensors to start from.
const BUILT_IN: Array = ["guard", "enemy", "player", "npc"]

var units_per_metre: float = 64.0
var ambient_light: float = 1.0
var side_view: bool = false
var gravity: float = 980.0 # pixels a second, each second
## What the last dump left out or changed. Each is also a warning.
var notes: Array = []

var _layers: Array = []
var _archetypes: Dictionary = {}


# Returns what went wrong, or "".
func save(level: Node, path: String) -> String:
	var census: Census = Census.new()
	census.add_tree(level)
	return write(scene(census, str(level.name)), path)


# Writes a scene with an object on each line, so that two dumps can be compared. A file that
# would not change is left alone, so that Sightline does not load it again.
static func write(dumped: Dictionary, path: String) -> String:
	var head: Dictionary = dumped.duplicate()
	var _had: bool = head.erase("objects")
	var lines: PackedStringArray = PackedStringArray([Calls.json_text(head).trim_suffix("}") + ", \"objects\": ["])
	for object in dumped["objects"]:
		lines.append((",\n  " if lines.size() > 1 else "\n  ") + Calls.json_text(object))
	var text: String = Calls.joined(lines) + "\n]}\n"
	if text == Calls.read_text(path):
		return ""
	var file: FileAccess = Calls.create_file(path)
	if file == null:
		return "cannot write " + path
	file.store_string(text)
	file.close()
	return ""


func scene(census: Census, title: String) -> Dictionary:
	notes = []
	_layers = ["wall", "glass", "character"]
	_archetypes = {}
	var objects: Array = []
	var lights: Array = []
	for thing in census.things.values():
		if thing.kind == Thing.Kind.LIGHT:
			lights.append(_light(thing))
			continue
		var settings: Dictionary = _object(thing)
		var object: Dictionary = {"id": thing.id}
		for setting in settings:
			object[setting] = settings[setting]
		if not settings.is_empty():
			objects.append(object)
	_aim_sensors(census)
	for note in notes:
		push_warning("Sightline: " + note)
	var dumped: Dictionary = {
		"sightline": 1,
		"name": title,
		"layers": _layers,
		"ambient_light": ambient_light,
		"lights": lights,
		"archetypes": _archetypes,
		"objects": objects,
	}
	if side_view:
		dumped["view"] = "side"
		dumped["gravity"] = _metres(gravity)
	return dumped


# Returns an object of the scene, or an empty dictionary for a thing that nothing can touch.
func _object(thing: Thing) -> Dictionary:
	if thing.kind == Thing.Kind.TILES:
		return _tile_map(thing)
	if thing.kind == Thing.Kind.CHARACTER:
		return _character(thing as Actor)
	if thing.layer() == "" and thing.kind != Thing.Kind.AREA:
		notes.append("%s is on no collision layer, and is left out." % thing.id)
		return {}
	var object: Dictionary = _body(thing, Transform2D(thing.facing(), thing.node.global_position))
	if not object.has("shape") and not object.has("colliders"):
		return {}
	_place(object, thing)
	match thing.kind:
		Thing.Kind.DOOR:
			object["door"] = {"open": thing.is_open()}
		Thing.Kind.MOVER:
			object["body"] = "kinematic"
		Thing.Kind.AREA:
			object["solid"] = false
	if thing.node.is_in_group("sightline_hides"):
		object["hides"] = {}
	if side_view and thing.is_ladder():
		object["ladder"] = true
	return object


func _place(object: Dictionary, thing: Thing) -> void:
	object["at"] = _point(thing.node.global_position)
	object["facing"] = _degrees(thing.facing())


# Returns a body's layer, height and shapes, in a frame.
func _body(thing: Thing, frame: Transform2D) -> Dictionary:
	var body: Dictionary = {}
	if thing.layer() != "":
		body["layer"] = _use_layer(thing.layer())
	if thing.height() > 0.0:
		body["height"] = _metres(thing.height())
	var colliders: Array = []
	var node: CollisionObject2D = thing.node as CollisionObject2D
	for owner_id in thing.shape_owners():
		var outlines: Array = Shapes.of_owner(node, owner_id)
		for outline in outlines:
			colliders.append(_collider(Shapes.placed(outline.points, frame.affine_inverse(), outline.radius)))
			if node.is_shape_owner_one_way_collision_enabled(owner_id):
				_mark_one_way(body, colliders[-1], thing, node.global_transform * node.shape_owner_get_transform(owner_id))
		if node.shape_owner_get_shape_count(owner_id) > 0 and outlines.is_empty():
			notes.append("the %s of %s is left out." % [node.shape_owner_get_shape(owner_id, 0).get_class(), thing.id])
	if colliders.size() == 1 and colliders[0].erase("one_way"):
		body["one_way"] = true
	if colliders.size() == 1 and colliders[0].size() == 1:
		body["shape"] = colliders[0]["shape"]
	elif not colliders.is_empty():
		body["colliders"] = colliders
	return body


# Godot stops what moves along the Y axis of a one-way shape, and Sightline only what falls.
func _mark_one_way(object: Dictionary, collider: Dictionary, thing: Thing, place: Transform2D) -> void:
	if side_view and place.y.y > abs(place.y.x):
		collider["one_way"] = true
	elif not object.has("tags"):
		object["tags"] = ["one-way"]
		var why: String = "that does not face up" if side_view else "and side_view is off"
		notes.append("%s has one-way collision %s. It is tagged one-way, and obstructs from every side." % [thing.id, why])


func _tile_map(thing: Thing) -> Dictionary:
	var colliders: Array = []
	var object: Dictionary = {"colliders": colliders, "height": _metres(thing.height())}
	for one_way in [false, true]:
		var tiles: Tiles = Tiles.new(thing.node, one_way)
		for layer in tiles.outlines:
			for outline in tiles.outlines[layer]:
				colliders.append(_collider(outline))
				colliders[-1]["layer"] = _use_layer(layer)
				if one_way:
					_mark_one_way(object, colliders[-1], thing, thing.node.global_transform)
	if side_view and thing.is_ladder():
		object["ladder"] = true
	return object if not colliders.is_empty() else {}


# The first character of an archetype defines it, and the others say only how they differ.
func _character(actor: Actor) -> Dictionary:
	var own: Dictionary = _body(actor, actor.upright() if side_view else actor.node.global_transform.orthonormalized())
	if actor.declared("team") != "":
		own["team"] = actor.declared("team")
	if (side_view and not actor.shape_owners().is_empty()) or (actor.character != null and actor.character.get("mirrors")):
		own["turn"] = "mirror"
	if actor.leash != null:
		own["leash"] = true
	for sensor in actor.sensors:
		own["sensors"] = own.get("sensors", {})
		own["sensors"][sensor.sensor_name()] = {"type": sensor.types()[0]}
	var built_in: bool = actor.archetype in BUILT_IN and actor.sensors.is_empty()
	if not _archetypes.has(actor.archetype) and not built_in:
		_archetypes[actor.archetype] = own
	var shared: Dictionary = _archetypes.get(actor.archetype, {"shape": {}} if own.has("colliders") else {})
	var object: Dictionary = {"archetype": actor.archetype}
	for setting in own:
		if Calls.json_text({"is": own[setting]}) != Calls.json_text({"is": shared.get(setting)}):
			object[setting] = own[setting]
	var unset: Dictionary = {"shape": "none", "colliders": [], "layer": "none", "height": 0, "leash": false}
	for setting in unset:
		if shared.has(setting) and not own.has(setting):
			object[setting] = unset[setting]
	_place(object, actor)
	return object


# Sensors look for the layers wall and character. Where the project has other names, they are told so.
func _aim_sensors(census: Census) -> void:
	var used: Dictionary = {}
	var characters: Array = []
	for thing in census.things.values():
		used[thing.layer()] = true
		if thing is Actor and thing.layer() != "" and not thing.layer() in characters:
			characters.append(thing.layer())
	for archetype in _archetypes.values():
		for sensor in archetype.get("sensors", {}).values():
			if sensor["type"] == "optical" and not used.has("wall") and Thing.layer_name(1) != "wall":
				sensor["obstructed_by"] = [_use_layer(Thing.layer_name(1))]
			if sensor["type"] != "auditory" and not characters.is_empty() and characters != ["character"]:
				sensor["detects"] = characters


func _light(thing: Thing) -> Dictionary:
	var light: Dictionary = {"id": thing.id, "radius": _metres(thing.node.get("radius")), "on": thing.node.call("is_on")}
	for setting in ["intensity", "core", "fov"]:
		light[setting] = thing.node.get(setting)
	light["blocked_by"] = [_use_layer(Thing.layer_name(1))]
	_place(light, thing)
	return light


func _collider(outline: Outline) -> Dictionary:
	var points: Array = outline.points
	if outline.radius > 0.0 and points.size() == 1:
		return _placed_shape(points[0], Vector2.RIGHT, {"circle": _metres(outline.radius)})
	if outline.radius > 0.0:
		var capsule: Dictionary = {"radius": _metres(outline.radius), "length": _metres(points[0].distance_to(points[1]))}
		return _placed_shape((points[0] + points[1]) / 2.0, points[1] - points[0], {"capsule": capsule})
	if _is_rectangle(points):
		var size: Array = [_metres(points[0].distance_to(points[1])), _metres(points[1].distance_to(points[2]))]
		return _placed_shape((points[0] + points[2]) / 2.0, points[1] - points[0], {"box": size})
	var corners: Array = []
	for point in points:
		corners.append(_point(point))
	return {"shape": {"polygon": corners} if points.size() > 2 else {"polyline": corners}}


func _placed_shape(centre: Vector2, along: Vector2, shape: Dictionary) -> Dictionary:
	var collider: Dictionary = {"shape": shape}
	if _metres(centre.length()) != 0.0:
		collider["at"] = _point(centre)
	if _degrees(along.angle()) != 0.0:
		collider["facing"] = _degrees(along.angle())
	return collider


# A rectangle's diagonals are of one length, and share their middle.
static func _is_rectangle(points: Array) -> bool:
	if points.size() != 4 or (points[0] + points[2]).distance_to(points[1] + points[3]) > Outline.SLACK:
		return false
	return abs(points[0].distance_to(points[2]) - points[1].distance_to(points[3])) < Outline.SLACK


func _use_layer(layer: String) -> String:
	if not layer in _layers:
		_layers.append(layer)
	return layer


func _metres(pixels: float) -> float:
	return round(pixels / units_per_metre * 10000.0) / 10000.0 + 0.0


func _point(at: Vector2) -> Array:
	return [_metres(at.x), _metres(-at.y)]


static func _degrees(rotation: float) -> float:
	return round(-rotation * 180.0 / PI * 1000.0) / 1000.0 + 0.0
