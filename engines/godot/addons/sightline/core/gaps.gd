# Warns, once for each, of what Sightline does for a character and the drop-in nodes do not.

const Actor = preload("actor.gd")

const OF_ANY_CHARACTER: Array = ["disguise", "corpse"]
const OF_AN_ALERT: Array = ["notices", "pack", "party"]

var _said: Dictionary = {}


func check(actor: Actor) -> void:
	for rule in OF_ANY_CHARACTER + (OF_AN_ALERT if actor.alert != null else []):
		if actor.settings.get(rule):
			_warn(actor, "has " + rule + ", which the drop-in nodes do not follow")
	if actor.alert != null and actor.value("behavior.reaction") == "report":
		_warn(actor, "reports to its friends, which the drop-in nodes do not do")
	var served: Array = []
	for sensor in actor.sensors:
		served.append(sensor.sensor_name())
		if sensor.settings.is_empty():
			_warn(actor, "has no %s sensor %s, so that node senses nothing" % [sensor.types()[0], sensor.sensor_name()])
		if sensor.settings.get("detection_mode") == "collider" or "/" in str(sensor.settings.get("ignore")):
			_warn(actor, "tells the parts of an object apart with %s, which the drop-in nodes do not do" % sensor.sensor_name())
	for sensor in actor.settings.get("sensors", {}):
		if actor.alert != null and not sensor in served and actor.value("sensors.%s.alerts" % sensor) != null:
			_warn(actor, "is alerted by a sensor %s, and has no node for it" % sensor)


func _warn(actor: Actor, what: String) -> void:
	if not _said.has(actor.archetype + what):
		_said[actor.archetype + what] = true
		push_warning("In Sightline, %s %s." % [actor.id, what])
