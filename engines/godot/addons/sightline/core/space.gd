# What a sensor may ask about the level, answered by Godot's physics.
#
# A filter is {layers, skip, ignore, height}: the names of the layers that count, and optionally
# the things and the ids that do not, and the height below which cover does not.

const Actor = preload("actor.gd")
const Calls = preload("engine.gd")
const Census = preload("census.gd")
const Outline = preload("outline.gd")
const Shapes = preload("shapes.gd")
const Thing = preload("thing.gd")

const MOST_SHAPES: int = 2048 # that Godot's physics will give for one query
const FOOTHOLD: float = 0.1 # metres; feet this near to a floor are on it

var census: Census
var state: PhysicsDirectSpaceState2D
var metre: float # in pixels
var imagined: Actor # a target that takes the place of all others, for a sample
var imagined_layer: String

var _tile_layers: Dictionary = {} # names, by physics layers
var _box: ConvexPolygonShape2D = ConvexPolygonShape2D.new()


func targets() -> Array:
	return census.actors if imagined == null else [imagined]


func layer_of(thing: Thing) -> String:
	return imagined_layer if thing == imagined else thing.layer()


func outlines_of(actor: Actor) -> Array:
	return [Outline.new([actor.at], actor.settings["radius"])] if actor == imagined else actor.outlines()


# Reports whether a point is in a collider. A ray of Godot's does not hit what it starts in.
func buried(point: Vector2, filter: Dictionary) -> bool:
	for hit in Calls.holding(state, point):
		if _layer(hit, filter) != "":
			return true
	return false


# Reports whether a line from a point in the open meets a collider.
func blocked(from: Vector2, to: Vector2, filter: Dictionary) -> bool:
	if from == to or filter["layers"].is_empty():
		return false
	var passed: Array = []
	var hit: Dictionary = Calls.ray(state, from, to, passed)
	while not hit.is_empty() and _layer(hit, filter) == "":
		passed.append(hit["rid"])
		hit = Calls.ray(state, from, to, passed)
	return not hit.is_empty()


# Returns the colliders that may lie within a margin of a segment, each as {thing, layer, outline, key}.
# The key is the same for each part of one collider.
func near(from: Vector2, to: Vector2, margin: float, filter: Dictionary) -> Array:
	_box.points = PackedVector2Array(Shapes.corners(Vector2(from.distance_to(to), 0.0) + Vector2.ONE * (2.0 * margin + 1.0)))
	var parts: Array = []
	var found: Dictionary = {}
	for hit in Calls.touching(state, _box, Transform2D((to - from).angle(), (from + to) / 2.0), MOST_SHAPES):
		var layer: String = _layer(hit, filter)
		if layer == "":
			continue
		var thing: Thing = census.things[hit["collider"]]
		var body: CollisionObject2D = thing.node as CollisionObject2D
		var index: int = hit["shape"] if body == null else body.shape_find_owner(hit["shape"])
		var key: String = "%d/%d" % [hit["rid"].get_id(), index]
		if not found.has(key):
			found[key] = true
			var outlines: Array = Shapes.of_server(hit["rid"], index) if body == null else Shapes.of_owner(body, index)
			for outline in (thing as Actor).squashed(outlines) if thing is Actor else outlines:
				parts.append({"thing": thing, "layer": layer, "outline": outline, "key": key})
	if imagined != null and imagined_layer in filter["layers"] and not imagined in filter.get("skip", []):
		parts.append({"thing": imagined, "layer": imagined_layer, "outline": outlines_of(imagined)[0], "key": ""})
	return parts


# Reports whether a character of a side view has something under its feet, or is at a ladder.
func holds_up(actor: Actor) -> bool:
	var body: Rect2 = actor.bounds()
	_box.points = PackedVector2Array(Shapes.corners(Vector2(max(body.size.x - 0.02 * metre, 1.0), 2.0 * FOOTHOLD * metre)))
	for hit in Calls.touching(state, _box, Transform2D(0.0, body.end - Vector2(body.size.x / 2.0, 0.0)), MOST_SHAPES):
		var thing: Thing = census.things.get(hit["collider"])
		if thing != null and (thing.is_ladder() or not thing.kind in [Thing.Kind.AREA, Thing.Kind.CHARACTER]):
			return true
	return false


# Returns, for each layer, the stretches of a segment that lie in its colliders, each as Vector2(start, end).
# Colliders of one layer that adjoin or overlap make one stretch.
func stretches(from: Vector2, to: Vector2, filter: Dictionary) -> Dictionary:
	var spans: Dictionary = {}
	for part in near(from, to, 0.0, filter):
		spans[part["layer"]] = spans.get(part["layer"], []) + part["outline"].spans(from, (to - from).normalized())
	var length: float = from.distance_to(to)
	for layer in spans:
		spans[layer].sort()
		var joined: Array = []
		for span in spans[layer]:
			if span.y < 0.0 or span.x > length:
				continue
			if joined.is_empty() or span.x > joined[-1].y + Outline.SLACK:
				joined.append(Vector2(max(span.x, 0.0), min(span.y, length)))
			else:
				joined[-1] = Vector2(joined[-1].x, clamp(span.y, joined[-1].y, length))
		spans[layer] = joined
	return spans


# Returns what is left along a segment, when each metre inside a layer takes that layer's share.
func share_left(from: Vector2, to: Vector2, shares: Dictionary, filter: Dictionary) -> float:
	if shares.is_empty() or from == to:
		return 1.0
	var taking: Dictionary = filter.duplicate()
	taking["layers"] = shares.keys()
	var inside: Dictionary = stretches(from, to, taking)
	var left: float = 1.0
	for layer in inside:
		for span in inside[layer]:
			left *= pow(1.0 - shares[layer], (span.y - span.x) / metre)
	return left


# Returns the layer of what a query has hit, or "" if the filter leaves it out.
func _layer(hit: Dictionary, filter: Dictionary) -> String:
	var thing: Thing = census.things.get(hit["collider"])
	if thing == null or thing in filter.get("skip", []) or thing.id in filter.get("ignore", []):
		return ""
	if filter.get("fixed", false) and thing.kind in [Thing.Kind.MOVER, Thing.Kind.CHARACTER]:
		return ""
	if thing.height() > 0.0 and thing.height() < filter.get("height", 0.0) - Outline.SLACK:
		return ""
	var layer: String = thing.layer()
	if thing.kind == Thing.Kind.TILES:
		var bits: int = PhysicsServer2D.body_get_collision_layer(hit["rid"])
		if not _tile_layers.has(bits):
			_tile_layers[bits] = Thing.layer_name(bits)
		layer = _tile_layers[bits]
	return layer if layer in filter["layers"] else ""
