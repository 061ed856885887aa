class_name SightlineLight
extends Node2D
## A lamp or a spotlight that sight takes into account, where the link's ambient light is below 1.
## It draws nothing. Make it a child of the light that does; it is on while that is visible and enabled.

## In pixels.
@export var radius: float = 320.0
@export var intensity: float = 1.0
## The share of the radius that is lit at full intensity.
@export var core: float = 0.5
## The full angle of the beam, in degrees. It points along this node's X axis.
@export var fov: float = 360.0


func sightline_role() -> String:
	return "light"


func is_on() -> bool:
	return is_visible_in_tree() and (not get_parent() is Light2D or (get_parent() as Light2D).enabled)


# Returns how much light it adds at a point that is not in shadow.
func shine_on(point: Vector2) -> float:
	var way: Vector2 = point - global_position
	if not is_on() or way.length() >= radius or abs(global_transform.x.angle_to(way)) > fov / 360.0 * PI + 0.00001:
		return 0.0
	var out: float = way.length() / radius
	return intensity * (1.0 if out <= core else (1.0 - out) / (1.0 - core))
