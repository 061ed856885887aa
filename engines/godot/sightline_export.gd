# Reads the output of `sightline export --engine godot`, and checks its samples
# against Godot's own physics.
#
#     var tuned = preload("sightline_export.gd").new()
#     var problem = tuned.open("res://guards.json")
#     var eyes = tuned.data["archetypes"]["guard"]["sensors"]["eyes"]

const Calls = preload("sightline_engine.gd")
const VERSION = 1

var data = {}


# Returns what is wrong with the file, or "".
func open(path):
	var read = Calls.read_json(path)
	if typeof(read) != TYPE_DICTIONARY or not read.has("sightline_export"):
		return "%s is missing, or is not a Sightline export" % path
	if read["sightline_export"] > VERSION:
		return "%s is newer than this script" % path
	if read["engine"] != "godot":
		return "%s is for %s; export it with --engine godot" % [path, read["engine"]]
	data = read
	return ""


static func vector(pair):
	return Vector2(pair[0], pair[1])


# Returns the collision mask of some layers. Each is the project's 2D physics
# layer of that name, or else has the place that it has in the scene.
func mask(names):
	var bits = 0
	for layer in names:
		var bit = data["layers"].find(layer)
		for i in range(32):
			var key = "layer_names/2d_physics/layer_%d" % (i + 1)
			if ProjectSettings.has_setting(key) and ProjectSettings.get_setting(key) == layer:
				bit = i
		if bit >= 0 and bit < 32:
			bits |= 1 << bit
	return bits


# Returns the scene's colliders as static bodies under a new node.
func build_level():
	var level = Node2D.new()
	for collider in data["colliders"]:
		var body = StaticBody2D.new()
		body.position = vector(collider["at"])
		body.rotation = collider["facing"]
		body.collision_layer = mask([collider["layer"]])
		body.set_meta("sightline_id", collider["object"])
		body.set_meta("sightline_part", collider.get("part", ""))
		body.set_meta("sightline_height", collider["height"])
		for node in shape_nodes(collider["shape"]):
			body.add_child(node)
		level.add_child(body)
	return level


static func shape_nodes(shape):
	var points = []
	for pair in shape.get("points", []):
		points.append(vector(pair))
	if shape["type"] == "polygon":
		var polygon = CollisionPolygon2D.new()
		polygon.polygon = Calls.packed(points)
		return [polygon]
	var node = CollisionShape2D.new()
	if shape["type"] == "polyline":
		var ends = []
		for i in range(1, points.size()):
			ends += [points[i - 1], points[i]]
		node.shape = ConcavePolygonShape2D.new()
		node.shape.segments = Calls.packed(ends)
	else:
		node.shape = simple_shape(shape)
		node.rotation = turn_of(shape)
	return [node]


# Returns a circle, a box or a capsule, which must be turned by turn_of.
static func simple_shape(shape):
	if shape["type"] == "box":
		return Calls.box(vector(shape["size"]))
	if shape["type"] == "capsule":
		return Calls.capsule(shape["radius"], shape["length"])
	return circle(shape["radius"])


static func circle(radius):
	var shape = CircleShape2D.new()
	shape.radius = radius
	return shape


# Sightline lays a capsule along X, and Godot along Y.
static func turn_of(shape):
	return PI / 2.0 if shape["type"] == "capsule" else 0.0


# Returns where a sensor is and which way it points, for an agent at a place.
static func aim(agent, sensor, at, facing):
	var side = -1.0 if agent["turn"] == "mirror" and cos(facing) < -0.0001 else 1.0
	var offset = vector(sensor["offset"]) * Vector2(1.0, side)
	var direction = sensor.get("direction", 0.0)
	if not sensor.get("world_space", false):
		direction = facing + direction * side
	return Transform2D(direction, at + offset.rotated(facing))


# Returns how strongly an optical sensor sees a point that nothing hides.
static func strength(sensor, eye, point):
	var zones = sensor["zones"]
	if zones.size() == 0:
		zones = [{"range": sensor["range"], "half_fov": sensor["half_fov"], "gain": 1.0}]
	var distance = eye.origin.distance_to(point)
	var angle = abs(eye.x.angle_to(point - eye.origin))
	var farthest = 0.0
	var widest = 0.0
	for zone in zones:
		farthest = max(farthest, zone["range"])
		widest = max(widest, zone["half_fov"])
	for zone in zones:
		if distance <= zone["range"] and angle <= zone["half_fov"] + 0.00001:
			var near = along(sensor["distance_falloff"], distance / farthest)
			return zone["gain"] * near * along(sensor["angle_falloff"], angle / widest)
	return 0.0


# Returns the height of a falloff curve.
static func along(curve, x):
	if curve.size() == 0:
		return 1.0
	var last = curve[0]
	for point in curve:
		if x <= point[0]:
			if point[0] == last[0]:
				return point[1]
			return last[1] + (point[1] - last[1]) * (x - last[0]) / (point[0] - last[0])
		last = point
	return last[1]


# Repeats the samples of optical, ray and sphere sensors among the bodies under a
# node: your own level, or one from build_level. Call it in a physics frame.
# Returns {checked, skipped, failures}.
func check_samples(level):
	var report = {"checked": 0, "skipped": 0, "failures": []}
	for sample in data["samples"]:
		var found = sense(level, sample)
		if found == null:
			report["skipped"] += 1
			continue
		report["checked"] += 1
		if not agrees(found, sample):
			report["failures"].append("Godot finds %s for %s" % [found, Calls.json_text(sample)])
	return report


func agrees(found, sample):
	if found["detected"] != sample["detected"]:
		return false
	if not found["detected"]:
		return true
	if found.has("point"):
		var contact = sample["contact"]
		var slack = 0.01 * data["conventions"]["units_per_metre"]
		return (
			abs(found["distance"] - contact["distance"]) < slack
			and found["point"].distance_to(vector(contact["point"])) < slack
			and found["normal"].distance_to(vector(contact["normal"])) < 0.02
		)
	return abs(found.get("strength", 1.0) - sample["strength"]) < 0.01


# Returns what Godot makes of a sample, or null for a sensor that it cannot repeat.
func sense(level, sample):
	var agent = data["agents"][sample["agent"]]
	var sensor = agent["sensors"][sample["sensor"]]
	if not sensor["type"] in ["optical", "ray", "sphere"] or sensor["detects"].size() == 0:
		return null
	var pose = aim(agent, sensor, vector(sample["at"]), sample["facing"])
	var target = vector(sample["target"])
	var space = level.get_world_2d().direct_space_state
	var exclude = overlooked(level, sample["agent"], sensor["ignore"], sensor.get("height", sample["target_height"]))
	if sensor["type"] != "sphere":
		# Sightline is stopped by what it starts inside, unless told to skip it.
		for hit in Calls.holding(space, pose.origin, mask(sensor["obstructed_by"]), exclude):
			if sensor.get("start_inside", "hit") == "hit":
				return {"detected": false}
			exclude.append(hit["rid"])
	if sensor["type"] == "optical":
		var seen = strength(sensor, pose, target)
		var clear = Calls.ray(space, pose.origin, target, mask(sensor["obstructed_by"]), exclude).size() == 0
		return {"detected": clear and seen > 0.0 and seen >= sensor["min_visibility"] - 0.000001, "strength": seen}
	if sensor["type"] == "ray" and sensor["shape"] == null:
		return cast_ray(space, sensor, pose, target, sample["target_radius"], exclude)
	var shape = sensor["shape"] if sensor["shape"] != null else {"type": "circle", "radius": sensor["radius"]}
	if shape.has("points") or sloped(sensor):
		return null
	var swept = simple_shape(shape)
	var start = Transform2D(pose.get_rotation() + turn_of(shape), pose.origin)
	var motion = pose.x * sensor.get("length", 0.0)
	if sensor["type"] == "ray":
		motion *= Calls.sweep(space, swept, start, motion, mask(sensor["obstructed_by"]), exclude)
	var body = circle(sample["target_radius"])
	return {"detected": swept.collide_with_motion(start, motion, body, Transform2D(0.0, target), Vector2())}


func cast_ray(space, sensor, pose, target, radius, exclude):
	var end = pose.origin + pose.x * sensor["length"]
	var share = Calls.segment_to_circle(pose.origin, end, target, radius)
	if share < 0.0:
		return {"detected": false}
	var point = pose.origin + (end - pose.origin) * share
	var normal = (point - target).normalized()
	var hit = Calls.ray(space, pose.origin, point, mask(sensor["obstructed_by"]), exclude)
	while hit.size() > 0 and not heeds(sensor, hit["normal"]):
		exclude.append(hit["rid"])
		hit = Calls.ray(space, pose.origin, point, mask(sensor["obstructed_by"]), exclude)
	var detected = hit.size() == 0 and heeds(sensor, normal)
	return {"detected": detected, "distance": share * sensor["length"], "point": point, "normal": normal}


static func sloped(sensor):
	return sensor.get("min_slope", 0.0) > 0.0 or sensor.get("max_slope", PI) < PI - 0.0001


static func heeds(sensor, normal):
	var slope = abs(vector(sensor["up"]).angle_to(normal))
	return slope >= sensor["min_slope"] - 0.0001 and slope <= sensor["max_slope"] + 0.0001


# Returns the bodies that do not obstruct a sensor: its agent, what it ignores, and
# cover lower than a height. A body's id is its sightline_id meta, or else its name.
static func overlooked(node, agent, ignore, height):
	var bodies = []
	if node is CollisionObject2D:
		var id = node.get_meta("sightline_id") if node.has_meta("sightline_id") else str(node.name)
		var part = node.get_meta("sightline_part") if node.has_meta("sightline_part") else ""
		var top = node.get_meta("sightline_height") if node.has_meta("sightline_height") else 0.0
		if id == agent or id in ignore or id + "/" + part in ignore or (top > 0.0 and top < height):
			bodies.append(node.get_rid())
	for child in node.get_children():
		bodies += overlooked(child, agent, ignore, height)
	return bodies
