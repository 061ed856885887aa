# Puts an export's samples to the game's own sensing code.

const Actor = preload("actor.gd")
const Calls = preload("engine.gd")
const Census = preload("census.gd")
const Space = preload("space.gd")
const Stealth = preload("stealth.gd")

var _data: Dictionary
var _stealth: Stealth = Stealth.new()


func _init(data: Dictionary, level: Node2D) -> void:
	_data = data
	_stealth.space = Space.new()
	_stealth.space.census = Census.new()
	_stealth.space.census.add_tree(level)
	_stealth.space.state = level.get_world_2d().direct_space_state
	_stealth.space.metre = data["conventions"]["units_per_metre"]


func check() -> Dictionary:
	var actors: Dictionary = {}
	for actor in _stealth.space.census.actors:
		actors[actor.id] = actor
	var report: Dictionary = {"checked": 0, "skipped": 0, "failures": []}
	for sample in _data["samples"]:
		var found: Dictionary = _ask(actors[sample["agent"]], sample) if actors.has(sample["agent"]) else {}
		if found.is_empty():
			report["skipped"] += 1
			continue
		report["checked"] += 1
		if not _agrees(found, sample):
			report["failures"].append("The game finds %s for %s" % [found, Calls.json_text(sample)])
	if report["checked"] == 0:
		report["failures"].append("No sample was checked. Give the export's agents drop-in sensors, or a method sightline_sense(sensor, sample).")
	return report


# Returns the game's answer, or an empty dictionary if it has no code for the sensor.
func _ask(actor: Actor, sample: Dictionary) -> Dictionary:
	for sensor in actor.sensors:
		if sensor.sensor_name() == sample["sensor"]:
			return _ask_drop_in(actor, sensor, sample)
	if not actor.node.has_method("sightline_sense"):
		return {}
	var question: Dictionary = sample.duplicate()
	question["at"] = _vector(sample["at"])
	question["target"] = _vector(sample["target"])
	var was: Transform2D = actor.node.global_transform
	actor.node.global_position = question["at"]
	actor.node.rotation += sample["facing"] - actor.facing()
	var answer = actor.node.call("sightline_sense", sample["sensor"], question)
	actor.node.global_transform = was
	if typeof(answer) == TYPE_BOOL:
		return {"detected": answer}
	return answer if answer != null else {}


# A drop-in node answers with the settings that it has in the game, so a stale or missing export fails.
func _ask_drop_in(actor: Actor, sensor: Node, sample: Dictionary) -> Dictionary:
	var settings: Dictionary = sensor.get("settings")
	if not sensor.call("is_working"):
		return {"detected": false}
	actor.settings = _data["agents"][sample["agent"]]
	actor.at = _vector(sample["at"])
	actor.heading = sample["facing"]
	var target: Actor = Actor.new()
	target.at = _vector(sample["target"])
	target.settings = {"radius": sample["target_radius"], "height": sample["target_height"]}
	var space: Space = _stealth.space
	if sample.has("noise_radius"):
		var noise: Dictionary = {"position": target.at, "radius": sample["noise_radius"], "source": null, "news": {}}
		var loudness: float = sensor.call("loudness_of", actor, space, noise)
		return {"detected": loudness > 0.0, "strength": loudness}
	space.imagined = target
	space.imagined_layer = settings["detects"][0] if not settings["detects"].is_empty() else ""
	var answer: Dictionary = {"detected": false}
	for found in sensor.call("sense", actor, _stealth):
		if found["thing"] == target:
			answer = {"detected": true, "strength": found["strength"]}
			for field in sample.get("contact", {}):
				answer[field] = found[field]
	space.imagined = null
	return answer


# Compares whatever an answer gives of detected, strength, distance, point and normal.
func _agrees(found: Dictionary, sample: Dictionary) -> bool:
	if found.get("detected") != sample["detected"]:
		return false
	if not sample["detected"]:
		return true
	var contact: Dictionary = sample.get("contact", {})
	var slack: float = 0.01 * _stealth.space.metre
	for field in contact:
		if not found.has(field):
			continue
		var off: float = abs(found[field] - contact[field]) if field == "distance" else found[field].distance_to(_vector(contact[field]))
		if off > (0.02 if field == "normal" else slack):
			return false
	return abs(found.get("strength", sample["strength"]) - sample["strength"]) < 0.01


static func _vector(pair: Array) -> Vector2:
	return Vector2(pair[0], pair[1])
