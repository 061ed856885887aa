# Builds the nodes of a test's game.

const Export = preload("res://addons/sightline/export.gd")

const NODES = {"optical": "sight", "auditory": "hearing", "ray": "cast", "arc": "cast", "sphere": "cast"}


static func part(parent, script, properties = {}):
	var node = load("res://addons/sightline/%s.gd" % script).new()
	for property in properties:
		node.set(property, properties[property])
	parent.add_child(node)
	return node


static func body(node, name, at, shape):
	node.name = name
	node.position = at
	if shape != null:
		node.add_child(Export.shape_node(shape))
	return node


static func box(width, height):
	return {"type": "box", "size": [width, height]}


static func circle(radius):
	return {"type": "circle", "radius": radius}


# Gives a body a drop-in node for each sensor of some settings, and for its alert and leash.
static func equip(node, settings):
	for name in settings["sensors"]:
		if NODES.has(settings["sensors"][name]["type"]):
			part(node, NODES[settings["sensors"][name]["type"]], {"sensor": name, "name": name})
	if settings["sensors"].size() > 0:
		part(node, "alert", {"name": "Alert"})
	if settings["leash"] != null:
		part(node, "leash", {"name": "Leash"})


static func save(path, value):
	var file = File.new()
	file.open(path, File.WRITE)
	file.store_string(JSON.print(value))
	file.close()


static func read(path):
	var file = File.new()
	file.open(path, File.READ)
	return JSON.parse(file.get_as_text()).result
