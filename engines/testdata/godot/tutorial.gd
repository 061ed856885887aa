extends Node2D
# Plays the tutorial's level for three seconds, with no link.


func _ready():
	var yard = load("res://yard.tscn").instance()
	yard.get_node("Link").mode = "off"
	yard.get_node("Link").tuning = OS.get_environment("TUNING")
	add_child(yard)
	var start = $Yard/Guard.position
	for _frame in range(180):
		yield(get_tree(), "physics_frame")
	print("the guard is %s, and has %s" % [$Yard/Guard/SightlineAlert.tier, "not moved" if $Yard/Guard.position == start else "moved"])
	get_tree().quit()
