# Runs the drop-in nodes of a level, in the order of Sightline's own tick: poses, noises, sensors, alert, leash.

const Actor = preload("actor.gd")
const Census = preload("census.gd")
const Clock = preload("clock.gd")
const Gaps = preload("gaps.gd")
const Space = preload("space.gd")
const Stealth = preload("stealth.gd")
const Thing = preload("thing.gd")

const MEASURE_TICKS: int = 30 # between looks at how large each character is

var census: Census = Census.new()
var stealth: Stealth = Stealth.new()
var time: float = 0.0
var tick: int = -1 # the last that was played

var _gaps: Gaps = Gaps.new()
var _tuning: Dictionary = {}
var _first_tick: int = 0 # of Sightline's run, from which pulses are counted
var _noises: Array = [] # for the next tick


func _init(level: Node, metre: float) -> void:
	stealth.space = Space.new()
	stealth.space.census = census
	stealth.space.metre = metre
	census.add_tree(level)
	for thing in census.things.values():
		_welcome(thing)


# Takes in a node that has entered the level, and returns what it is, or null.
func add(node: Node) -> Thing:
	var thing: Thing = census.add(node)
	if thing != null:
		_welcome(thing)
	return thing


func remove(thing: Thing) -> void:
	for actor in census.actors.duplicate():
		for sensor in actor.sensors:
			sensor.forget(thing)
	stealth.lights.erase(thing.node)
	stealth.hiding_places.erase(thing)
	if thing is Actor:
		(thing as Actor).sensors = []
		(thing as Actor).alert = null
		(thing as Actor).leash = null
		(thing as Actor).character = null
	census.remove(thing)


# Gives every character its settings from an export.
func tune(tuning: Dictionary) -> void:
	_tuning = tuning
	for actor in census.actors.duplicate():
		_load_settings(actor)


# Applies changes whose keys are an id, a dot and a path.
func change(values: Dictionary) -> void:
	for actor in census.actors.duplicate():
		var changed: bool = false
		for key in values:
			if key.begins_with(actor.id + "."):
				actor.change(key.trim_prefix(actor.id + "."), values[key])
				changed = true
		if changed:
			pass_on_settings(actor)


func pass_on_settings(actor: Actor) -> void:
	for part in actor.sensors + [actor.alert, actor.leash]:
		if part != null:
			part.tune(actor)
			if part.get("show_cone"):
				part.show_for(actor)
	if not _tuning.is_empty():
		_gaps.check(actor)
	for path in actor.bindings():
		_bind(actor, path, actor.bindings()[path])
	if actor.character != null and not actor.settings.is_empty():
		actor.character.call("take_settings", actor.settings)


# Makes the next tick the first of a run of Sightline's, so that both pulse and step together.
func start_run() -> void:
	_first_tick = tick + 1
	for actor in census.actors:
		actor.last_step = actor.node.global_position


func make_noise(at: Vector2, radius: float, source: Actor) -> void:
	_noises.append({"position": at, "radius": radius, "source": source})


# Plays the ticks that fall in a frame of the game.
func advance(seconds: float, state: PhysicsDirectSpaceState2D) -> void:
	stealth.space.state = state
	time += seconds
	for actor in census.actors.duplicate():
		actor.observe(seconds)
		if stealth.side_view and actor.node != null:
			actor.stoop(stealth.stretch(actor))
	while tick < Clock.ticks(time):
		tick += 1
		_play()


func _play() -> void:
	var noises: Array = _noises
	_noises = []
	for actor in census.actors:
		if actor.reach == 0.0 or tick % MEASURE_TICKS == 0:
			actor.measure()
		var radius: float = stealth.footstep(actor) if actor.speed > 0.0 else 0.0
		if radius > 0.0 and actor.team() != "":
			noises.append({"position": actor.at, "radius": radius, "source": actor})
	for noise in noises:
		noise["tick"] = tick
	# A game's handlers may add and remove characters.
	for actor in census.actors.duplicate():
		_perceive(actor, noises)
		if actor.leash != null:
			actor.leash.tug(actor, tick)


func _perceive(actor: Actor, noises: Array) -> void:
	var heard: Dictionary = {}
	for sensor in actor.sensors:
		var listens: bool = sensor.listens
		for noise in noises if listens else []:
			sensor.listen(actor, stealth.space, noise)
		sensor.update_signals(actor, stealth, tick - _first_tick)
		if actor.node == null:
			return
		if listens:
			heard[sensor] = sensor.take_noises()
		elif sensor.get("show_cone"):
			sensor.show_for(actor)
	if actor.alert != null and not actor.is_returning():
		actor.alert.call("perceive", actor, heard, tick)
	var shout: Dictionary = actor.alert.call("shout", actor, tick) if actor.alert != null else {}
	if not shout.is_empty():
		_noises.append(shout)


func _welcome(thing: Thing) -> void:
	if thing.kind == Thing.Kind.LIGHT:
		stealth.lights.append(thing.node)
	elif thing.node.is_in_group("sightline_hides"):
		stealth.hiding_places.append(thing)
	if thing is Actor and not _tuning.is_empty():
		_load_settings(thing as Actor)


func _load_settings(actor: Actor) -> void:
	var own = _tuning.get("agents", {}).get(actor.id, _tuning.get("characters", {}).get(actor.id))
	actor.settings = (own if own != null else _tuning.get("archetypes", {}).get(actor.archetype, {})).duplicate(true)
	if own == null and not actor.settings.is_empty() and actor.declared("team") != "":
		actor.settings["team"] = actor.declared("team")
	actor.attitudes = _tuning.get("attitudes", {})
	pass_on_settings(actor)


# Copies a setting to a property of the game's.
func _bind(actor: Actor, path: String, property: String) -> void:
	var value = actor.value(path)
	if value == null:
		return
	var holder: Node = actor.node.get_node_or_null(property.rsplit(":", true, 1)[0]) if ":" in property else actor.node
	var field: String = property.rsplit(":", true, 1)[-1]
	if holder == null or not field in holder:
		push_warning("Sightline cannot bind %s: %s has no property %s." % [path, actor.id, property])
	elif typeof(holder.get(field)) == TYPE_VECTOR2 and typeof(value) == TYPE_ARRAY:
		holder.set(field, Vector2(value[0], value[1]))
	else:
		holder.set(field, value)
