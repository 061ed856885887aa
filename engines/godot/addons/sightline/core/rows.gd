# Turns the frames of one run into the link's rows. Poses, tiers and outputs go on every frame and may be
# dropped. Everything else goes once, when it changes, and is never dropped.

const Actor = preload("actor.gd")
const Calls = preload("engine.gd")
const Census = preload("census.gd")
const Thing = preload("thing.gd")

const MOST_EVENTS: int = 10000 # in a frame

var _events: Array = []
var _sent: Dictionary = {} # for each id that Sightline has, the last value of each field
var _watched: Array = [] # the things that are no characters, and move, open or shine


func _init(census: Census, scene: Dictionary) -> void:
	for object in scene["objects"] + scene["lights"]:
		_sent[object["id"]] = {}
	for thing in census.things.values():
		if _sent.has(thing.id) and thing.kind in [Thing.Kind.DOOR, Thing.Kind.MOVER, Thing.Kind.LIGHT]:
			_watched.append(thing)


static func pair(point: Vector2) -> Array:
	return [point.x, point.y]


func knows(thing: Thing) -> bool:
	return thing != null and _sent.has(thing.id)


func add(event: Dictionary) -> void:
	if _events.size() < MOST_EVENTS:
		_events.append(event)


func enter(actor: Actor) -> void:
	var row: Dictionary = {"id": actor.id, "position": pair(actor.at), "facing": actor.heading}
	if knows(actor):
		row["present"] = true
	else:
		row["archetype"] = actor.archetype
	_sent[actor.id] = {}
	add(row)


func leave(thing: Thing) -> void:
	_watched.erase(thing)
	if knows(thing):
		add({"id": thing.id, "on": false} if thing.kind == Thing.Kind.LIGHT else {"id": thing.id, "present": false})


# Returns the lines of a frame.
func frame(census: Census, time: float, with_poses: bool) -> String:
	for thing in _watched:
		_note_changes(thing)
	for actor in census.actors:
		_note(actor, "stance", actor.stance)
		if actor.leash != null:
			_note(actor, "returning", actor.is_returning())
	var rows: Array = _events
	_events = []
	for actor in census.actors if with_poses else []:
		rows.append(_pose(actor))
	if with_poses or not rows.is_empty():
		rows.append({})
	var lines: PackedStringArray = PackedStringArray()
	for row in rows:
		row["time"] = time
		lines.append(Calls.json_text(row) + "\n")
	return Calls.joined(lines)


func _note_changes(thing: Thing) -> void:
	if thing.kind == Thing.Kind.DOOR:
		_note(thing, "open", thing.is_open())
	elif thing.kind == Thing.Kind.LIGHT:
		_note(thing, "on", thing.node.call("is_on"))
	var place: Transform2D = thing.node.global_transform
	if _sent[thing.id].get("place", place) != place or thing.kind == Thing.Kind.MOVER and not _sent[thing.id].has("place"):
		add({"id": thing.id, "position": pair(place.origin), "facing": thing.facing()})
	_sent[thing.id]["place"] = place


func _note(thing: Thing, field: String, value) -> void:
	if _sent[thing.id].get(field) != value:
		_sent[thing.id][field] = value
		add({"id": thing.id, field: value})


static func _pose(actor: Actor) -> Dictionary:
	var row: Dictionary = {"id": actor.id, "position": pair(actor.at), "facing": actor.heading}
	if actor.alert != null and actor.settings.has("alert"):
		row["tier"] = actor.alert.get("tier")
	for sensor in actor.sensors:
		if not sensor.settings.is_empty():
			row[sensor.sensor_name() + ".found"] = not sensor.signals.is_empty()
	for field in actor.state:
		row[field] = _plain(actor.state[field])
	return row


static func _plain(value):
	if typeof(value) == TYPE_VECTOR2:
		return pair(value)
	if typeof(value) != TYPE_DICTIONARY:
		return value
	var group: Dictionary = {}
	for field in value:
		group[field] = _plain(value[field])
	return group
