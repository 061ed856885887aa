extends Node2D
# A platformer of 32 pixels a metre, whose characters have their feet at their positions. side_test.go tells its story.

const Build = preload("build.gd")
const Castle = preload("castle.gd")

var frame = 0
var link
var gus
var thief
var seen = []
var heard = false


func _ready():
	var tiles = Castle.map("Tiles", ["####################"])
	tiles.position = Vector2(-256, 0)
	tiles.set_cell(0, -6, Castle.WEDGE)
	add_child(tiles)
	add_child(Build.body(StaticBody2D.new(), "Crate", Vector2(160, -19), Build.box(32, 38)))
	for name in ["Shelf", "Valve"]:
		add_child(Build.body(StaticBody2D.new(), name, Vector2(-100, -300), Build.box(64, 8)))
		get_node(name).get_child(0).one_way_collision = true
	$Valve.rotation = PI / 2.0
	add_child(Build.body(Area2D.new(), "Ladder2", Vector2(-200, -64), Build.box(32, 128)))
	gus = character("gus", 0, Build.box(20, 58))
	thief = character("thief", 192, {"type": "capsule", "radius": 10, "length": 38})
	thief.get_child(0).rotation = 0.0
	Build.part(gus, "sight", {"name": "Eyes"})
	Build.part(gus, "hearing", {"name": "Ears"})
	link = Build.part(self, "link", {
		"mode": "file", "log_file": "res://log.jsonl", "level_file": "res://level.json", "tuning": "res://export.json",
		"units_per_metre": 32.0, "side_view": true, "gravity": 960.0})


func character(name, x, shape):
	var body = Build.body(KinematicBody2D.new(), name, Vector2(x, 0), shape)
	body.get_child(0).position.y = -29
	body.add_child(Build.body(Sprite.new(), "Sprite", Vector2(), null))
	Build.part(body, "character", {"name": "Character", "archetype": name, "sprite": NodePath("../Sprite")})
	add_child(body)
	return body


func _physics_process(_delta):
	frame += 1
	if frame % 20 == 15:
		seen.append(("sees" if gus.get_node("Eyes").detects(thief) else "-") + (" hears" if heard else ""))
		heard = false
	heard = heard or not gus.get_node("Ears").signals.empty()
	match frame:
		20:
			thief.get_node("Character").stance = "crouch"
		40:
			thief.get_node("Character").stance = "walk"
		60:
			gus.get_node("Character").stance = "crouch"
		80:
			gus.get_node("Character").stance = "walk"
			gus.get_node("Sprite").flip_h = true
		100:
			thief.position.x = -96
		120:
			gus.get_node("Sprite").flip_h = false
		140:
			gus.transform.x = Vector2.LEFT
		220:
			Build.save("res://seen.json", seen)
			get_tree().quit()
	if frame > 160 and frame <= 200:
		var t = (frame - 160) / 40.0
		thief.position = Vector2(-96 - 32 * t, -160 * 4 * t * (1 - t))
