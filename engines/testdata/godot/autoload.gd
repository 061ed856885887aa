extends "res://addons/sightline/link.gd"


func _init():
	port = int(OS.get_environment("PORT"))
	units_per_metre = 32.0
