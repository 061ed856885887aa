class_name SightlineLink
extends Node
## Links the game to Sightline, or logs it to a file, and runs the drop-in nodes. Add one to a level,
## or as an autoload for every level.
##
## It works at the start of each physics frame, when Godot's physics has the poses of the frame before.

## Sightline has answered, or the file is open.
signal linked
signal unlinked

const Actor = preload("core/actor.gd")
const Calls = preload("core/engine.gd")
const Census = preload("core/census.gd")
const Connection = preload("core/connection.gd")
const Dump = preload("dump.gd")
const Export = preload("export.gd")
const LogFile = preload("core/log_file.gd")
const Rows = preload("core/rows.gd")
const Thing = preload("core/thing.gd")
const Runner = preload("core/world.gd")

const PAUSED_BEAT: int = 1000 # milliseconds between lines while the game is paused

## Pixels in a metre. Export with the same --scale.
@export var units_per_metre: float = 64.0
## The output of sightline export --engine godot. A linked Sightline's values take its place.
@export_file("*.json") var tuning: String = ""
@export_enum("link", "file", "off") var mode: String = "link"
## Off, a release build neither links nor logs. The drop-in nodes work either way.
@export var in_release: bool = false
## The light everywhere, from 0 to 1. Each SightlineLight adds to it.
@export var ambient_light: float = 1.0
## The game is seen from the side: characters mirror, and one-way collision and ladders count.
@export var side_view: bool = false
## In a side view, how fast bodies fall, in pixels a second each second.
@export var gravity: float = 980.0
## An IP address, since looking up a name would hold up the game.
@export var address: String = "127.0.0.1"
@export var port: int = 7447
@export var token: String = ""
@export var log_file: String = "user://sightline.jsonl"
## Where to write the level as it starts, for a scene's level: setting.
@export var level_file: String = ""

var _level: Node
var _world: Runner
var _sink # a Connection, a LogFile or null
var _scene: Dictionary = {} # that the last greeting had, or empty if one is due
var _unanswered: int = 0 # greetings
var _left: Array = [] # the ids of characters that have gone since the greeting, and before its answer
var _rows: Rows # null unless linked
var _archetypes: Dictionary = {} # that Sightline has
var _entered: Array = [] # nodes, since the last frame
var _bindings: Dictionary = {} # by node, of those that have no actor yet
var _ran: bool = false # the last frame was played
var _holding: bool = false # Sightline has paused the game
var _steps: int = 0
var _beat: int = 0


func _enter_tree() -> void:
	add_to_group("sightline_link")
	Calls.follow(get_tree(), "physics_frame", self, "_on_frame")
	Calls.follow(get_tree(), "node_added", self, "_on_node_added")
	Calls.follow(get_tree(), "node_removed", self, "_on_node_removed")


func _exit_tree() -> void:
	Calls.unfollow(get_tree(), "physics_frame", self, "_on_frame")
	Calls.unfollow(get_tree(), "node_added", self, "_on_node_added")
	Calls.unfollow(get_tree(), "node_removed", self, "_on_node_removed")
	_end_level()
	_release()
	if _sink != null:
		_sink.close()
	_sink = null


func is_linked() -> bool:
	return _rows != null


## Sends the level again, as a new run. Call it after building or changing walls.
func send_level() -> void:
	_unlink()


## Keeps a property of a character equal to a setting, as in bind(self, "sensors.eyes.range", "view_distance").
func bind(character: Node2D, setting: String, property: String) -> void:
	var actor: Actor = _actor(character)
	if actor == null:
		_bindings[character] = _bindings.get(character, {})
		_bindings[character][setting] = property
	else:
		actor.bound[setting] = property
		_world.pass_on_settings(actor)


## Makes a noise that carries some pixels. With no source it is an unknown enemy's, like a thrown coin.
func noise(at: Vector2, radius: float, source: Node2D = null) -> void:
	if _world != null:
		_world.make_noise(at, radius, _actor(source))
	_command("noise", {"position": Rows.pair(at), "radius": radius}, source)


## Says that a character has been hurt, which sends its alert to combat. The game keeps its own health.
func damage(victim: Node2D, amount: float, source: Node2D = null) -> void:
	var actor: Actor = _actor(victim)
	if actor == null:
		return
	if _actor(source) != null and not actor.is_returning():
		actor.resent(_actor(source))
	if actor.alert != null and not actor.is_returning():
		actor.alert.call("provoke", (source if source != null else victim).global_position, _actor(source), _world.tick + 1)
	_command("damage", {"object": actor.id, "amount": amount}, source)


## Puts a line of text on Sightline's timeline. The node may be null, as for the shapes below.
func log_text(about: Node, text: String) -> void:
	_event(about, {"log": text})


## Shows shapes in Sightline for half a second. Make them with line, circle and label.
func draw_shapes(about: Node, shapes: Array) -> void:
	_event(about, {"draw": shapes})


static func line(from: Vector2, to: Vector2, color: Color = Color(1.0, 1.0, 1.0)) -> Dictionary:
	return {"line": [Rows.pair(from), Rows.pair(to)], "color": "#" + color.to_html(false)}


static func circle(at: Vector2, radius: float, color: Color = Color(1.0, 1.0, 1.0)) -> Dictionary:
	return {"circle": {"at": Rows.pair(at), "radius": radius}, "color": "#" + color.to_html(false)}


static func label(at: Vector2, text: String, color: Color = Color(1.0, 1.0, 1.0)) -> Dictionary:
	return {"text": {"at": Rows.pair(at), "text": text}, "color": "#" + color.to_html(false)}


## Sets a bookmark. The input action sightline_mark does so too, if the project has one.
func mark(text: String) -> void:
	_event(null, {"mark": text})


func _unhandled_input(event: InputEvent) -> void:
	if InputMap.has_action("sightline_mark") and event.is_action_pressed("sightline_mark"):
		mark("marked in the game")


func _on_frame() -> void:
	var level: Node = _find_level()
	if level != _level:
		_end_level()
		_start_level(level)
		return # physics has the level's shapes from the next frame
	if _world == null:
		return
	_take_in_nodes()
	if _sink != null:
		_talk()
	if _ran or _world.tick < 0:
		_play_frame()
	elif _rows != null and Calls.milliseconds() - _beat > PAUSED_BEAT:
		_send_paused(true)
	if _holding and is_inside_tree():
		get_tree().paused = _steps == 0
		_steps = int(max(_steps - 1, 0))
	var runs: bool = is_inside_tree() and not get_tree().paused
	if runs != _ran and _rows != null:
		_send_paused(not runs)
	_ran = runs


func _play_frame() -> void:
	var world: Runner = _world # a handler of the game's may end the level
	world.stealth.ambient_light = ambient_light
	world.stealth.side_view = side_view
	var viewport: Viewport = _level.get_viewport()
	world.advance(get_physics_process_delta_time() if world.tick >= 0 else 0.0, viewport.find_world_2d().direct_space_state)
	if _rows != null:
		_sink.send(_rows.frame(world.census, world.time, _sink.has_room_for_poses()))


func _send_paused(paused: bool) -> void:
	_beat = Calls.milliseconds()
	_rows.add({"paused": paused})
	_sink.send(_rows.frame(_world.census, _world.time, false))


func _find_level() -> Node:
	if get_parent() == get_tree().root:
		return get_tree().current_scene
	return owner if owner != null else get_parent()


func _start_level(level: Node) -> void:
	_level = level
	if level == null:
		return
	_world = Runner.new(level, units_per_metre)
	for actor in _world.census.actors:
		_adopt_bindings(actor)
	_load_tuning()
	if not OS.is_debug_build() and not in_release:
		return
	var problem: String = Dump.write(_dump(), level_file) if level_file != "" else ""
	if problem != "":
		push_error("Sightline " + problem)
	if _sink == null:
		_open()


func _open() -> void:
	if mode == "file":
		_sink = LogFile.new(log_file)
	elif mode == "link" and address.is_valid_ip_address():
		_sink = Connection.new(address, port)
	elif mode == "link":
		push_error("Sightline's address must be an IP address such as 127.0.0.1, not " + address)


func _end_level() -> void:
	_unlink()
	_level = null
	_world = null
	_entered = []


func _load_tuning() -> void:
	if tuning == "":
		return
	var exported: Export = Export.new()
	var problem: String = exported.open(tuning)
	if problem == "" and not is_equal_approx(exported.data["conventions"]["units_per_metre"], units_per_metre):
		problem = "%s has another scale than the game; export it with --scale %s" % [tuning, units_per_metre]
	if problem == "":
		_world.tune(exported.data)
	else:
		push_error("Sightline: " + problem)


func _dump() -> Dictionary:
	var dump: Dump = Dump.new()
	dump.units_per_metre = units_per_metre
	dump.ambient_light = ambient_light
	dump.side_view = side_view
	dump.gravity = gravity
	return dump.scene(_world.census, str(_level.name))


func _talk() -> void:
	var lines: Array = _sink.poll()
	for text in lines:
		if _world != null:
			_obey(Calls.parse_json(text))
	if _sink == null or _world == null:
		return
	if not _sink.is_open():
		_unlink()
		_release()
	elif _scene.is_empty():
		_greet()


func _greet() -> void:
	_scene = _dump()
	_sink.greet(Calls.json_text({
		"sightline_link": 1,
		"game": ProjectSettings.get_setting("application/config/name"),
		"level": str(_level.name),
		"units_per_metre": units_per_metre,
		"y_down": true,
		"angles": "rad",
		"cone_angles": "half",
		"token": token if _sink.answers() else "",
		"scene": _scene,
	}) + "\n")
	_unanswered += 1 if _sink.answers() else 0
	if not _sink.answers() and _sink.is_open():
		_start_run()


func _obey(message: Dictionary) -> void:
	if typeof(message.get("tuning")) == TYPE_DICTIONARY:
		_unanswered = int(max(_unanswered - 1, 0))
		if _unanswered == 0 and not _scene.is_empty():
			_archetypes = message["tuning"].get("archetypes", {})
			_world.tune(message["tuning"])
			_start_run()
	elif typeof(message.get("set")) == TYPE_DICTIONARY:
		_world.change(message["set"])
	elif message.has("error"):
		push_warning("Sightline: " + str(message["error"]))
	elif typeof(message.get("step")) == typeof(0.5):
		_holding = true
		_steps += int(clamp(message["step"], 0.0, 1000000.0))
	elif typeof(message.get("pause")) == TYPE_BOOL:
		_release()
		_holding = message["pause"]


func _start_run() -> void:
	_rows = Rows.new(_world.census, _scene)
	_world.start_run()
	for actor in _world.census.actors:
		if not _rows.knows(actor):
			_enter(actor)
	for id in _left:
		_rows.add({"id": id, "present": false})
	_left = []
	if _rows != null:
		emit_signal("linked")


# Tells Sightline of a new character. One of an archetype that it lacks needs a new greeting.
func _enter(actor: Actor) -> void:
	if _rows == null:
		return
	if _sink.answers() and not _scene["archetypes"].has(actor.archetype) and _archetypes.get(actor.archetype, {}).get("shape") == null:
		_unlink()
		return
	_rows.enter(actor)
	if actor.declared("team") != "" and actor.declared("team") != _archetypes.get(actor.archetype, {}).get("team"):
		_rows.add({"command": {"set": {actor.id + ".team": actor.declared("team")}}})


func _unlink() -> void:
	_scene = {}
	_left = []
	if _sink == null or not _sink.is_open():
		_unanswered = 0
	if _rows != null:
		_rows = null
		emit_signal("unlinked")


# Lets a game that Sightline has paused go on.
func _release() -> void:
	if _holding:
		get_tree().paused = false
	_holding = false
	_steps = 0


func _on_node_added(node: Node) -> void:
	if _world != null:
		_entered.append(node)


func _on_node_removed(node: Node) -> void:
	var _was: bool = _bindings.erase(node)
	if node == _level:
		_end_level()
	if _world == null:
		return
	_entered.erase(node)
	var thing: Thing = _world.census.things.get(node)
	if thing != null:
		if _rows != null:
			_rows.leave(thing)
		elif not _scene.is_empty() and thing.kind == Thing.Kind.CHARACTER:
			_left.append(thing.id)
		_world.remove(thing)
	elif node.has_method("sightline_role") and _actor(node.get_parent()) != null:
		_actor(node.get_parent()).drop(node)


func _take_in_nodes() -> void:
	var nodes: Array = _entered
	_entered = []
	for node in nodes:
		if _world == null or not _level.is_ancestor_of(node) or _world.census.things.has(node) or Census.is_ignored(node):
			continue
		var parent: Actor = _actor(node.get_parent())
		if parent != null and node.has_method("sightline_role") and Census.kind_of(node) == Thing.Kind.NONE:
			if not parent.has_part(node):
				parent.gather()
				_world.pass_on_settings(parent)
			continue
		var thing: Thing = _world.add(node)
		if thing is Actor:
			_adopt_bindings(thing as Actor)
			_enter(thing as Actor)
		elif thing != null and not _scene.is_empty() and thing.kind in [Thing.Kind.WALL, Thing.Kind.TILES, Thing.Kind.DOOR, Thing.Kind.LIGHT]:
			push_warning("Sightline does not know of %s, which came after the level was sent. Call send_level()." % thing.id)


func _adopt_bindings(actor: Actor) -> void:
	if _bindings.has(actor.node):
		actor.bound = _bindings[actor.node]
		_world.pass_on_settings(actor)


func _actor(node: Node) -> Actor:
	return _world.census.things.get(node) as Actor if _world != null and node != null else null


func _command(verb: String, fields: Dictionary, source: Node) -> void:
	if _rows != null:
		if _rows.knows(_actor(source)):
			fields["source"] = _actor(source).id
		_rows.add({"command": {verb: fields}})


func _event(about: Node, row: Dictionary) -> void:
	if _rows != null:
		var thing: Thing = _world.census.things.get(about)
		if _rows.knows(thing):
			row["id"] = thing.id
		_rows.add(row)
