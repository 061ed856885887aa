# Finds the nodes of a level that Sightline knows of, and gives each an id.

const Actor = preload("actor.gd")
const Calls = preload("engine.gd")
const Thing = preload("thing.gd")

var things: Dictionary = {} # by node, in the order of the tree
var actors: Array = []

var _taken: Dictionary = {} # ids in lower case
var _vacant: Dictionary = {} # the archetype of each character that has left, by its id


static func kind_of(node: Node) -> int:
	if not node is Node2D:
		return Thing.Kind.NONE
	if node.has_method("sightline_role"):
		return Thing.Kind.LIGHT if node.call("sightline_role") == "light" else Thing.Kind.NONE
	if node is CollisionObject2D and node.is_in_group("sightline_door"):
		return Thing.Kind.DOOR
	if node.is_in_group("sightline") or _has_drop_in(node):
		return Thing.Kind.CHARACTER
	if Calls.is_tile_map(node):
		return Thing.Kind.TILES
	if Calls.moves(node):
		return Thing.Kind.MOVER
	if node is CharacterBody2D:
		return Thing.Kind.CHARACTER
	if node is StaticBody2D:
		return Thing.Kind.WALL
	return Thing.Kind.AREA if node is Area2D else Thing.Kind.NONE


static func _has_drop_in(node: Node) -> bool:
	for child in node.get_children():
		if child.has_method("sightline_role") and not child.call("sightline_role") in ["", "light"]:
			return true
	return false


static func is_ignored(node: Node) -> bool:
	return node != null and (node.is_in_group("sightline_ignore") or is_ignored(node.get_parent()))


func add_tree(node: Node) -> void:
	if node.is_in_group("sightline_ignore"):
		return
	var _thing: Thing = add(node)
	for child in node.get_children():
		add_tree(child)


# Returns what it has made of a node, or null if the node is of no interest.
func add(node: Node) -> Thing:
	var kind: int = kind_of(node)
	if kind == Thing.Kind.NONE:
		return null
	var thing: Thing = Actor.new() if kind == Thing.Kind.CHARACTER else Thing.new()
	thing.node = node as Node2D
	thing.kind = kind
	things[node] = thing
	if kind == Thing.Kind.CHARACTER:
		_name_actor(thing as Actor)
	else:
		thing.id = _claim(node, Thing.as_name(str(node.get_meta("sightline_id"))) if node.has_meta("sightline_id") else "")
	return thing


func remove(thing: Thing) -> void:
	var _known: bool = things.erase(thing.node)
	if thing.kind == Thing.Kind.CHARACTER:
		actors.erase(thing)
		_vacant[thing.id] = (thing as Actor).archetype
	else:
		var _had: bool = _taken.erase(thing.id.to_lower())
	thing.node = null


func _name_actor(actor: Actor) -> void:
	actors.append(actor)
	actor.gather()
	actor.observe(0.0)
	actor.archetype = actor.declared("archetype")
	if actor.archetype == "":
		var file: String = actor.node.scene_file_path.get_file().get_basename()
		actor.archetype = Thing.as_name(file if file != "" else _plain_name(actor.node).rstrip("0123456789-")).to_lower()
	if actor.archetype == "":
		actor.archetype = "character"
	# One that comes back, such as a player who has died, is the same character.
	var wanted: String = actor.declared("id") if actor.declared("id") != "" else _plain_name(actor.node)
	if _vacant.get(wanted) == actor.archetype:
		var _was: bool = _vacant.erase(wanted)
		actor.id = wanted
	else:
		actor.id = _claim(actor.node, wanted)


static func _plain_name(node: Node) -> String:
	var plain: String = Thing.as_name(str(node.name)).replace(" ", "-")
	return plain if plain != "" else "node"


# Returns an id that no other node has. The parent's name tells namesakes apart before a number
# does, since it lasts when the level is edited.
func _claim(node: Node, wanted: String) -> String:
	var first: String = wanted if wanted != "" else _plain_name(node)
	var id: String = first
	if _taken.has(id.to_lower()) and wanted == "" and node.get_parent() != null:
		id = "%s-%s" % [_plain_name(node.get_parent()), first]
	while _taken.has(id.to_lower()):
		_taken[first.to_lower()] = _taken.get(first.to_lower(), 1) + 1
		id = "%s-%d" % [first, _taken[first.to_lower()]]
	_taken[id.to_lower()] = 1
	return id
