extends Node2D
# Plays the story that link_test.go describes.

const Build = preload("build.gd")
const Castle = preload("castle.gd")

var link
var gus
var frame = 0
var story = OS.get_environment("STORY")


# A guard whose own code takes no notice of his range.
class FarSighted:
	extends KinematicBody2D

	func sightline_state():
		return {"eyes": {"found": get_parent().get_node("Door").get_child(0).disabled}}


func _ready():
	var walls = Castle.map("Walls", ["#", "#", "#", "#", ".", ".", "#", "#", "#", "#"])
	walls.position = Vector2(80, -160)
	add_child(walls)
	add_child(Build.body(StaticBody2D.new(), "Door", Vector2(96, 0), Build.box(32, 64)))
	$Door.add_to_group("sightline_door")
	add_child(Build.body(KinematicBody2D.new(), "Thief", Vector2(192, 0), Build.circle(9.6)))
	Build.part($Thief, "character", {"team": "thieves"})
	gus = sentry("Gus", Vector2())
	var port = OS.get_environment("PORT")
	link = Build.part(self, "link", {"units_per_metre": 32.0, "mode": "link" if port.is_valid_integer() else port, "port": int(port)})
	link.log_file = "res://sightline.jsonl"
	link.level_file = "res://level.json"
	if File.new().file_exists("res://export.json"):
		link.tuning = "res://export.json"
	get_tree().connect("idle_frame", OS, "delay_msec", [1])


func sentry(name, at):
	var body = Build.body(FarSighted.new() if story == "wrong" else KinematicBody2D.new(), name, at, Build.circle(12.8))
	var character = Build.part(body, "character", {"archetype": "sentry"})
	character.connect("tuned", self, "on_tuned", [character])
	if story != "wrong":
		Build.part(body, "sight").connect("detected", self, "say", [name, "detects"])
		Build.part(body, "alert").connect("tier_changed", self, "on_tier", [name])
	add_child(body)
	return body


func say(target, name, verb):
	print("%s %s %s" % [name, verb, target.name])


func on_tier(tier, _previous, name):
	print("%s is at %s" % [name, tier])


func on_tuned(character):
	if character.settings["speed"] > 0:
		get_tree().quit()
	elif frame == 60 and character.settings["sensors"]["eyes"]["range"] > 128:
		print("the range is %s" % character.settings["sensors"]["eyes"]["range"])
		get_tree().paused = false


func _physics_process(_delta):
	if not link.is_linked() and link.mode != "off":
		return
	frame += 1
	$Door.get_child(0).disabled = frame >= 20
	if frame == 30:
		sentry("Sentry", Vector2(0, 64))
		link.log_text(gus, "señor \"gus\" waits")
		link.draw_shapes(gus, [link.line(Vector2(), Vector2.ONE), link.circle(Vector2(), 8.0), link.label(Vector2(), "here")])
		link.noise(Vector2(800, 0), 32.0, $Thief)
		link.mark("ready")
	if frame == 60 and story == "tuned":
		get_tree().paused = true
	if frame == 90 and story != "tuned":
		get_tree().quit()
