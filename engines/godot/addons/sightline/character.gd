class_name SightlineCharacter
extends Node2D
## Says who its parent is. The character faces along this node's X axis, so turn this node for a body
## that does not turn itself.

## The character's settings have been loaded or changed.
signal tuned

## Empty, it is the parent's name.
@export var id: String = ""
## Empty, it is the name of the parent's scene file, such as guard for guard.tscn.
@export var archetype: String = ""
## Characters on two different teams are enemies.
@export var team: String = ""
@export_enum("walk", "crouch", "run") var stance: String = "walk"
## Facing left flips the character, and does not turn it upside down. In a side view all characters do so.
@export var mirrors: bool = false
## A sprite whose flip_h turns the character round.
@export var sprite: NodePath = NodePath("")
## Settings that are copied to the parent's properties, such as {"sensors.eyes.range": "view_distance"}.
## "Cone:radius" is a property of a node under the parent.
@export var bindings: Dictionary = {}

## The character's part of the export.
var settings: Dictionary = {}


func sightline_role() -> String:
	return "character"


func take_settings(given: Dictionary) -> void:
	settings = given
	emit_signal("tuned")
