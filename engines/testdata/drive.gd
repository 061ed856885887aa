extends SceneTree
# Checks each export that names.json lists, dumps the level of yard.json
# with some stretched shapes added, and traces a walk. The results are files.

const Calls = preload("sightline_engine.gd")
const Export = preload("sightline_export.gd")
const Dump = preload("sightline_dump.gd")
const Trace = preload("sightline_trace.gd")


class Walker:
	extends Node2D
	var state = {}

	func sightline_state():
		return state


func _initialize():
	yield(self, "physics_frame")
	var reports = {}
	for name in Calls.read_json("res://names.json"):
		var tuned = Export.new()
		var problem = tuned.open("res://%s.json" % name)
		if problem != "":
			reports[name] = {"problem": problem}
			continue
		var level = tuned.build_level()
		root.add_child(level)
		yield(self, "physics_frame")
		yield(self, "physics_frame")
		reports[name] = tuned.check_samples(level)
		if name == "yard":
			dump(level)
			yield(walk(tuned, level), "completed")
		level.free()
	var file = Calls.create_file("res://reports.json")
	file.store_line(Calls.json_text(reports))
	file.close()
	quit()


func dump(level):
	var body = StaticBody2D.new()
	body.name = "Oval pillar"
	body.position = Vector2(6400, -640)
	body.scale = Vector2(2, 1)
	body.add_child(Export.shape_nodes({"type": "circle", "radius": 64.0})[0])
	level.add_child(body)
	Dump.new().save(level, "res://dumped.json")
	body.free()


# The thief walks 4 m up the screen in 2 s, while gus looks for him with Godot's rays.
func walk(tuned, level):
	var agent = tuned.data["agents"]["gus"]
	var gus = actor("gus", Export.vector(agent["at"]), agent["facing"])
	var thief = actor("thief", Vector2(6 * 64, 64), -PI / 2)
	var trace = Trace.new()
	trace.path = "res://trace.csv"
	trace.outputs = ["eyes.found"]
	for frame in range(121):
		thief.position.y = 64 - frame * 4 * 64 / 120.0
		thief.state = {"stance": "run" if frame >= 60 else "walk"}
		var sample = {"agent": "gus", "sensor": "eyes", "at": agent["at"], "facing": gus.rotation, "target_height": 115.0}
		sample["target"] = [thief.position.x, thief.position.y]
		gus.state = {"eyes.found": tuned.sense(level, sample)["detected"]}
		if frame == 0:
			root.add_child(trace)
		if frame == 90:
			trace.noise(thief, 8 * 64)
		yield(self, "physics_frame")
	for node in [trace, gus, thief]:
		node.free()


func actor(id, at, facing):
	var node = Walker.new()
	node.name = id
	node.position = at
	node.rotation = facing
	node.add_to_group("sightline")
	root.add_child(node)
	return node
