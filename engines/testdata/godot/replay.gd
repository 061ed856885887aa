extends Node2D
# Moves the characters of each play as they moved in Sightline, and writes down what the drop-in nodes make of it.

signal frame

const Build = preload("build.gd")


func _ready():
	var results = []
	for number in range(Build.read("res://count.json")):
		results.append(yield(play(number), "completed"))
	Build.save("res://results.json", results)
	get_tree().quit()


func _physics_process(_delta):
	emit_signal("frame")


func play(number):
	yield(self, "frame")
	var plan = Build.read("res://play-%d.json" % number)
	var tuned = Build.Export.new()
	tuned.open("res://export-%d.json" % number)
	var level = tuned.build_level()
	var bodies = {}
	for wall in level.get_children():
		bodies[wall.get_meta("sightline_id")] = wall
	bodies["door"].add_to_group("sightline_door")
	level.add_child(Build.body(Area2D.new(), "bush", Build.Export.vector(plan["bush"]), Build.circle(plan["scale"])))
	level.get_node("bush").add_to_group("sightline_hides")
	for id in plan["tracks"]:
		var settings = tuned.data["agents"].get(id, tuned.data["archetypes"].get(id))
		var body = Build.body(KinematicBody2D.new(), id, Vector2(), settings["shape"])
		body.collision_layer = tuned.mask(["character"])
		Build.part(body, "character", {"name": "Character", "archetype": id})
		Build.equip(body, settings)
		if body.has_node("Leash"):
			body.get_node("Leash").arrive_within = 0.05 * plan["scale"]
		level.add_child(body)
		bodies[id] = body
	for light in plan["lights"]:
		Build.part(level, "light", {"position": Build.Export.vector(light["at"]), "radius": light["radius"], "fov": light["fov"], "rotation": light["facing"]})
	var link = Build.part(level, "link", {
		"mode": "file" if plan["logged"] else "off", "log_file": "res://log-%d.jsonl" % number,
		"tuning": "res://export-%d.json" % number, "units_per_metre": plan["scale"], "ambient_light": plan["ambient"]})
	pose(plan, bodies, 0)
	add_child(level)
	yield(self, "frame")

	var seen = {}
	for tick in range(plan["ticks"]):
		yield(self, "frame")
		for id in tuned.data["agents"]:
			note(seen, id, bodies[id], tuned.data["agents"][id])
		if tick + 1 < plan["ticks"]:
			pose(plan, bodies, tick + 1)
			for event in plan["events"].get(str(tick + 1), []):
				happen(event, bodies, link)
	level.free()
	return seen


func pose(plan, bodies, tick):
	for id in plan["tracks"]:
		var row = plan["tracks"][id][tick]
		bodies[id].transform = Transform2D(row[2], Vector2(row[0], row[1]))
		bodies[id].get_node("Character").stance = ["walk", "crouch", "run"][row[3]]


func happen(event, bodies, link):
	match event["kind"]:
		"door":
			bodies["door"].get_child(0).disabled = event["open"]
		"noise":
			link.noise(Build.Export.vector(event["at"]), event["radius"], bodies.get(event["source"]))
		"damage":
			link.damage(bodies[event["object"]], 1.0, bodies[event["source"]])


func note(seen, id, body, settings):
	append(seen, id + " tier", body.get_node("Alert").tier)
	if body.has_node("Leash"):
		append(seen, id + " leash", "returning" if body.get_node("Leash").returning else "")
	for name in settings["sensors"]:
		var ids = []
		for found in body.get_node(name).signals:
			ids.append(found["thing"].id if found["thing"] != null else "?")
		ids.sort()
		append(seen, id + " " + name, PoolStringArray(ids).join(" "))


func append(seen, series, value):
	if not seen.has(series):
		seen[series] = []
	seen[series].append(value)
