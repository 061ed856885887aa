# The one-way colliders of a tile map, or its others. Rectangles that adjoin are joined, so that a large map makes a small scene.

const Calls = preload("engine.gd")
const Shapes = preload("shapes.gd")
const Thing = preload("thing.gd")

var outlines: Dictionary = {} # in the world, by the name of their layer


func _init(map: Node2D, one_way: bool) -> void:
	var rectangles: Dictionary = {}
	for tile in Calls.tiles(map):
		var layer: String = Thing.layer_name(tile["layers"])
		if layer == "" or tile["one_way"] != one_way:
			continue
		if not outlines.has(layer):
			outlines[layer] = []
			rectangles[layer] = []
		var is_polygon: bool = typeof(tile["shape"]) == TYPE_ARRAY
		for outline in Shapes.of_polygon(tile["shape"], tile["place"]) if is_polygon else Shapes.of_shape(tile["shape"], tile["place"]):
			if _is_upright_rectangle(outline.points):
				rectangles[layer].append(outline.bounds())
			else:
				outlines[layer].append(Shapes.placed(outline.points, map.global_transform, outline.radius * map.global_transform.x.length()))
	for layer in rectangles:
		var rows: Array = _joined(rectangles[layer], Vector2.RIGHT)
		for rect in rows if one_way else _joined(rows, Vector2.DOWN): # the top of each one-way row holds
			var place: Transform2D = map.global_transform * Transform2D(0.0, rect.position + rect.size / 2.0)
			outlines[layer].append(Shapes.placed(Shapes.corners(rect.size), place))


static func _is_upright_rectangle(points: Array) -> bool:
	if points.size() != 4:
		return false
	for i in range(4):
		if (points[i].x == points[i - 1].x) == (points[i].y == points[i - 1].y):
			return false
	return true


# Joins each run of rectangles that share a whole side, along an axis.
static func _joined(rectangles: Array, axis: Vector2) -> Array:
	var across: Vector2 = Vector2.ONE - axis
	var by_start: Dictionary = {} # by the side at which each starts
	var ends: Dictionary = {}
	for rect in rectangles:
		var start: Rect2 = Rect2(rect.position, rect.size * across)
		if not by_start.has(start) or by_start[start].get_area() < rect.get_area():
			by_start[start] = rect
	for rect in by_start.values():
		ends[Rect2(rect.position + rect.size * axis, rect.size * across)] = true
	var runs: Array = []
	for start in by_start:
		if ends.has(start):
			continue
		var run: Rect2 = start
		var side: Rect2 = start
		while by_start.has(side):
			var next: Rect2 = by_start[side]
			run = run.merge(next)
			side = Rect2(next.position + next.size * axis, side.size)
		runs.append(run)
	return runs
