# A node of the game that Sightline knows of. The dump and the drop-in sensors both ask it for
# layers and shapes, so the two cannot differ.

const Shapes = preload("shapes.gd")

enum Kind { NONE, WALL, TILES, AREA, DOOR, MOVER, CHARACTER, LIGHT }

var node: Node2D # null once it has left the game
var id: String
var kind: int

var _bits: int = -1 # the physics layers that _layer was worked out from
var _layer: String


# Returns the project's name for the lowest of some physics layers, or "" if there is none.
# Unnamed, layer 1 is wall and the others are layer-2 and so on.
static func layer_name(bits: int) -> String:
	for number in range(1, 33):
		if bits & (1 << (number - 1)):
			var given: String = given_name(number)
			if given != "":
				return given
			return "wall" if number == 1 else "layer-%d" % number
	return ""


static func given_name(number: int) -> String:
	var key: String = "layer_names/2d_physics/layer_%d" % number
	return as_name(str(ProjectSettings.get_setting(key))) if ProjectSettings.has_setting(key) else ""


# Returns a text as a name that a scene accepts.
static func as_name(text: String) -> String:
	for character in [".", "/", "@", "$", "=", "\n", "\t"]:
		text = text.replace(character, "-")
	return text.lstrip("-").left(48)


# Returns the layer that sensors know it by, or "" if they cannot sense it. A tile map has one for each tile.
func layer() -> String:
	if not node is CollisionObject2D or (kind == Kind.AREA and not node.is_in_group("sightline_sensed")):
		return ""
	if node.has_meta("sightline_layer"):
		return node.get_meta("sightline_layer")
	var bits: int = node.get("collision_layer")
	if bits != _bits:
		_bits = bits
		_layer = _layer_for(bits)
	return _layer


func _layer_for(bits: int) -> String:
	var named: String = layer_name(bits)
	# Godot puts walls and characters alike on layer 1, until it is told otherwise.
	if kind == Kind.CHARACTER and bits != 0 and (bits == 1 or named.begins_with("layer-")):
		return "character"
	if kind == Kind.CHARACTER and bits & 1:
		var other: String = layer_name(bits - 1)
		return "character" if other.begins_with("layer-") else other
	return layer_name(1) if kind == Kind.DOOR and bits == 0 else named


# Returns how tall it is, in pixels. With 0, it hides everything.
func height() -> float:
	return node.get_meta("sightline_height") if node != null and node.has_meta("sightline_height") else 0.0


# Returns the owners of its shapes. A door's include those that are off.
func shape_owners() -> Array:
	var found: Array = []
	var body: CollisionObject2D = node as CollisionObject2D
	for owner_id in body.get_shape_owners() if body != null else []:
		if kind == Kind.DOOR or not body.is_shape_owner_disabled(owner_id):
			found.append(owner_id)
	return found


# Returns its shapes in the world.
func outlines() -> Array:
	return own_outlines()


func own_outlines() -> Array:
	var found: Array = []
	for owner_id in shape_owners():
		found += Shapes.of_owner(node as CollisionObject2D, owner_id)
	return found


# A ladder is in a group for ladders, or is an area or a tile map that is called one.
func is_ladder() -> bool:
	for group in ["sightline_ladder", "ladder", "ladders"]:
		if node.is_in_group(group):
			return true
	return kind in [Kind.AREA, Kind.TILES] and str(node.name).to_lower().lstrip("@").rstrip("0123456789@-_ ") in ["ladder", "ladders"]


# A door is open while nothing can collide with it.
func is_open() -> bool:
	var body: CollisionObject2D = node as CollisionObject2D
	for owner_id in body.get_shape_owners():
		if not body.is_shape_owner_disabled(owner_id):
			return body.get("collision_layer") == 0
	return true


func facing() -> float:
	return node.global_transform.x.angle()
