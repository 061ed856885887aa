extends Node2D
# Checks the samples of each export that cases.json lists, with drop-in nodes or with a guard's own code.

const Build = preload("build.gd")


# A guard as a game would write one, with no drop-in nodes.
class OwnGuard:
	extends KinematicBody2D
	var view_distance = 0.0
	var blind = false

	func can_see(point):
		var way = point - global_position
		if blind or way.length() > view_distance or abs(global_transform.x.angle_to(way)) > $Cone.rotation:
			return false
		var low = [get_parent().get_node("bench")]
		return get_world_2d().direct_space_state.intersect_ray(global_position, point, low, 1).empty()

	func sightline_sense(sensor, sample):
		return can_see(sample["target"]) if sensor == "eyes" else null


func _ready():
	var reports = {}
	var cases = Build.read("res://cases.json")
	for name in cases:
		reports[name] = yield(check(cases[name]), "completed")
	Build.save("res://reports.json", reports)
	get_tree().quit()


func check(case):
	yield(get_tree(), "idle_frame")
	var tuned = Build.Export.new()
	var problem = tuned.open(case["samples"])
	if problem != "":
		return {"problem": problem}
	var level = tuned.build_level()
	for body in level.get_children():
		body.name = body.get_meta("sightline_id")
		if tuned.data["agents"].has(body.get_meta("sightline_id")):
			body.free()
	var link = Build.part(level, "link", {"mode": "off", "tuning": case["tuning"], "units_per_metre": tuned.data["conventions"]["units_per_metre"]})
	for id in tuned.data["agents"]:
		var settings = tuned.data["agents"][id]
		var own = case["guard"] in ["own", "blind"] and id == "gus"
		var body = Build.body(OwnGuard.new() if own else KinematicBody2D.new(), id, Build.Export.vector(settings["at"]), settings["shape"])
		body.collision_layer = tuned.mask([settings["layer"]])
		body.rotation = settings["facing"]
		if own:
			body.rotation = 2.0 # the check must turn him
			body.blind = case["guard"] == "blind"
			Build.part(body, "character", {"bindings": {"sensors.eyes.range": "view_distance"}})
			body.add_child(Build.body(Node2D.new(), "Cone", Vector2(), null))
			link.bind(body, "sensors.eyes.half_fov", "Cone:rotation")
		elif case["guard"] == "drop-in":
			Build.equip(body, settings)
		level.add_child(body)
	add_child(level)
	for _frame in range(3):
		yield(get_tree(), "physics_frame")
	var report = tuned.check_samples(level)
	level.queue_free()
	return report
