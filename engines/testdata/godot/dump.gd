extends Node2D
# Dumps a level that has one of everything, and writes down what Godot's own rays hit in it.

const Build = preload("build.gd")
const Castle = preload("castle.gd")
const Dump = preload("res://addons/sightline/dump.gd")


func _ready():
	var tuned = Build.Export.new()
	var problem = tuned.open("res://yard.json")
	var level = tuned.build_level()
	add_tiles(level)
	add_bodies(level)
	add_child(level)
	for _frame in range(3):
		yield(get_tree(), "physics_frame")
	var dump = Dump.new()
	problem += dump.save(level, "res://level.json")
	tuned.data = Build.read("res://level.json")
	Build.save("res://found.json", {"problem": problem, "notes": dump.notes, "rays": rays(), "mask": tuned.mask(["layer-5"])})
	get_tree().quit()


func add_tiles(level):
	var room = Castle.map("Room", ["##########", "#........#", "#........#", "##########", "##########"])
	room.position = Vector2(-200, 150)
	room.rotation = 0.2
	room.scale = Vector2(1.5, 1.5)
	level.add_child(room)
	for mode in [TileMap.MODE_SQUARE, TileMap.MODE_ISOMETRIC]:
		var flips = Castle.map("Flips", [])
		flips.mode = mode
		flips.position = Vector2(-300, -100 - 250 * mode)
		for flags in range(8):
			flips.set_cell(flags, 0, Castle.WEDGE, flags & 1 != 0, flags & 2 != 0, flags & 4 != 0)
			flips.set_cell(flags, 2, Castle.ATLAS, flags & 1 != 0, flags & 2 != 0, flags & 4 != 0, Vector2(1, 0))
			flips.set_cell(flags, 1, Castle.ATLAS)
		level.add_child(flips, true)
	var picture = Castle.map("Picture", ["####"])
	picture.collision_layer = 0
	level.add_child(picture)


func add_bodies(level):
	var oval = add(level, StaticBody2D.new(), "Oval pillar", Vector2(600, -500), Build.circle(64))
	oval.scale = Vector2(2, 1)
	var mirrored = add(level, StaticBody2D.new(), "Mirrored", Vector2(700, 0), {"type": "polygon", "points": [[0, 0], [90, 10], [20, 60]]})
	mirrored.scale = Vector2(-1, 1)
	add(level, StaticBody2D.new(), "Fifth", Vector2(100, -500), Build.box(90, 40)).collision_layer = 16
	add(level, StaticBody2D.new(), "Ghost", Vector2(0, -200), Build.box(200, 40)).collision_layer = 0
	add(level, StaticBody2D.new(), "Off", Vector2(0, -260), Build.box(200, 40)).get_child(0).disabled = true
	add(level, StaticBody2D.new(), "Ledge", Vector2(400, -100), Build.box(80, 8)).get_child(0).one_way_collision = true
	add(level, Area2D.new(), "Trigger", Vector2(200, 0), Build.circle(90))
	add(level, KinematicBody2D.new(), "Lift", Vector2(500, 100), Build.box(60, 10)).set("motion/sync_to_physics", true)
	var door = add(level, StaticBody2D.new(), "Door", Vector2(-100, 0), Build.box(10, 90))
	door.add_to_group("sightline_door")
	door.get_child(0).disabled = true
	add(level, KinematicBody2D.new(), "Guard", Vector2(-2000, 0), Build.circle(20))
	add(level, KinematicBody2D.new(), "Player", Vector2(-1900, 0), Build.box(20, 30))
	var floor_ = add(level, StaticBody2D.new(), "Endless", Vector2(0, 9000), null)
	floor_.add_child(CollisionShape2D.new())
	floor_.get_child(0).shape = LineShape2D.new()


func add(level, node, name, at, shape):
	level.add_child(Build.body(node, name, at, shape))
	return node


# Each is a start, an end, and the distance to the first hit or -1.
func rays():
	var all = []
	seed(5)
	var space = get_world_2d().direct_space_state
	while all.size() < 3000:
		var from = Vector2(rand_range(-700, 800), rand_range(-600, 500))
		var to = from + Vector2(300, 0).rotated(rand_range(0, TAU))
		if space.intersect_point(from).empty():
			var hit = space.intersect_ray(from, to)
			all.append([from.x, from.y, to.x, to.y, -1 if hit.empty() else from.distance_to(hit["position"])])
	return all
