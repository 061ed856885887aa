extends Node2D
# Fifty guards of the guard post's walk among tiles and look for a thief, for 600 frames.

const Build = preload("build.gd")
const Castle = preload("castle.gd")

var frame = 0
var guards = []


func _ready():
	var rows = []
	for y in range(60):
		rows.append("##..........".repeat(10) if y % 12 < 4 else "")
	add_child(Castle.map("Walls", rows))
	for i in range(51):
		var body = Build.body(KinematicBody2D.new(), "Body%d" % i, Vector2(200 + i % 10 * 384, 250 + i / 10 * 384), Build.circle(12))
		Build.part(body, "character", {"archetype": "guard", "team": "thieves" if i == 25 else ""})
		for script in ["sight", "hearing", "alert"] if i != 25 else []:
			Build.part(body, script)
		add_child(body)
		guards.append(body)
	if OS.get_environment("MODE") != "":
		Build.part(self, "link", {"mode": OS.get_environment("MODE"), "log_file": "res://log.jsonl", "tuning": "res://export.json", "units_per_metre": 32.0})


func _physics_process(delta):
	for guard in guards:
		guard.rotation += delta
		guard.position += guard.transform.x * 48.0 * delta
	frame += 1
	if frame == 600:
		get_tree().quit()
