extends Node2D
# A game with the link as an autoload.

const Build = preload("build.gd")


func _ready():
	get_tree().connect("idle_frame", OS, "delay_msec", [1])
	var link = get_node("/root/Sightline")
	add_child(Build.body(StaticBody2D.new(), "Crate", Vector2(48, 0), Build.box(16, 64)))
	var gus = Build.body(KinematicBody2D.new(), "Gus", Vector2(), Build.circle(12))
	Build.part(gus, "character", {"archetype": "sentry"})
	Build.part(gus, "sight")
	add_child(gus)
	add_thief()
	yield(link, "linked")
	yield(frames(20), "completed")
	$Crate.queue_free()
	yield(frames(20), "completed")
	$Thief.queue_free()
	yield(frames(20), "completed")
	add_thief()
	yield(frames(20), "completed")

	# Sightline has no archetype for this one, so the level is sent again.
	add_child(Build.body(KinematicBody2D.new(), "Bat", Vector2(0, 99), Build.circle(5)))
	yield(link, "linked")
	yield(frames(5), "completed")

	var attic = Node2D.new()
	attic.name = "Attic"
	attic.add_child(Build.body(KinematicBody2D.new(), "Ghost", Vector2(), Build.circle(5)))
	get_tree().root.add_child(attic)
	get_tree().current_scene = attic
	yield(link, "linked")
	yield(frames(5), "completed")
	get_tree().paused = true

	yield(link, "linked")
	get_tree().paused = false
	yield(frames(5), "completed")
	get_tree().quit()


func add_thief():
	var thief = Build.body(KinematicBody2D.new(), "Thief", Vector2(96, 0), Build.circle(10))
	Build.part(thief, "character", {"team": "thieves"})
	add_child(thief)


func frames(count):
	for _frame in range(count):
		yield(get_tree(), "physics_frame")
