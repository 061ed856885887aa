# Reads the output of `sightline export --engine godot`, and checks its samples against the game's own sensing.
#
#     var tuned = preload("res://addons/sightline/export.gd").new()
#     var problem = tuned.open("res://guards.json")
#     var eyes = tuned.data["archetypes"]["guard"]["sensors"]["eyes"]

const Calls = preload("core/engine.gd")
const Samples = preload("core/samples.gd")
const Thing = preload("core/thing.gd")

const VERSION: int = 1

var data: Dictionary = {}


# Returns what is wrong with the file, or "".
func open(path: String) -> String:
	var read: Dictionary = Calls.parse_json(Calls.read_text(path))
	if not read.has("sightline_export"):
		return "%s is missing, or is not a Sightline export" % path
	if read["sightline_export"] > VERSION:
		return "%s is newer than this script" % path
	if read["engine"] != "godot":
		return "%s is for %s; export it with --engine godot" % [path, read["engine"]]
	data = read
	return ""


# Puts each sample to the game's character of that id under a node: to its drop-in sensor, or to its method
# sightline_sense(sensor, sample). Call it in a physics frame. Returns {checked, skipped, failures}.
func check_samples(level: Node2D) -> Dictionary:
	return Samples.new(data, level).check()


static func vector(pair: Array) -> Vector2:
	return Vector2(pair[0], pair[1])


# Returns the collision mask of some layers. Each is the physics layer that a dump would give that
# name, or else has the place that it has in the scene.
func mask(names: Array) -> int:
	var bits: int = 0
	for layer in names:
		var bit: int = data["layers"].find(layer)
		for i in range(32):
			if Thing.layer_name(1 << i) == layer:
				bit = i
		if bit >= 0 and bit < 32:
			bits |= 1 << bit
	return bits


# Returns the scene's colliders as static bodies under a new node.
func build_level() -> Node2D:
	var level: Node2D = Node2D.new()
	for collider in data["colliders"]:
		var body: StaticBody2D = StaticBody2D.new()
		body.position = vector(collider["at"])
		body.rotation = collider["facing"]
		body.collision_layer = mask([collider["layer"]])
		body.set_meta("sightline_id", collider["object"])
		body.set_meta("sightline_layer", collider["layer"])
		body.set_meta("sightline_height", collider["height"])
		body.add_child(shape_node(collider["shape"]))
		body.get_child(0).set("one_way_collision", collider.get("one_way", false))
		level.add_child(body)
	return level


# Returns a CollisionShape2D or a CollisionPolygon2D for a shape of an export.
static func shape_node(shape: Dictionary) -> Node2D:
	var points: Array = []
	for pair in shape.get("points", []):
		points.append(vector(pair))
	if shape["type"] == "polygon":
		var polygon: CollisionPolygon2D = CollisionPolygon2D.new()
		polygon.polygon = PackedVector2Array(points)
		return polygon
	var node: CollisionShape2D = CollisionShape2D.new()
	match shape["type"]:
		"box":
			node.shape = Calls.box(vector(shape["size"]))
		"capsule":
			node.shape = Calls.capsule(shape["radius"], shape["length"])
			node.rotation = PI / 2.0 # Sightline lays a capsule along X, and Godot along Y
		"circle":
			var circle: CircleShape2D = CircleShape2D.new()
			circle.radius = shape["radius"]
			node.shape = circle
		"polyline":
			var ends: Array = []
			for i in range(1, points.size()):
				ends += [points[i - 1], points[i]]
			var line: ConcavePolygonShape2D = ConcavePolygonShape2D.new()
			line.segments = PackedVector2Array(ends)
			node.shape = line
	return node
