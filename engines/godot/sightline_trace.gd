extends Node
# Logs every Node2D in the group "sightline" for `sightline import`. The trace is
# in metres and degrees with Y up, so importing it needs no flags.
#
# A node's id is its sightline_id meta, or else its name. To log more, give it a
# method sightline_state() that returns any of stance, tier and the columns in
# outputs, such as {"tier": "alert", "eyes.found": true}.

const Calls = preload("sightline_engine.gd")

var path = "user://trace.csv"
var units_per_metre = 64.0
var interval = 0.0  # seconds between rows; 0 is every physics frame
var outputs = []  # more columns, each named SENSOR.OUTPUT

var _file = null
var _time = 0.0
var _due = 0.0
var _noises = {}


func _ready():
	_file = Calls.create_file(path)
	if _file == null:
		push_error("Sightline cannot write " + path)
		return
	_write(["time", "id", "x", "y", "facing", "stance", "noise", "tier"] + outputs)


func _exit_tree():
	if _file != null:
		_file.close()
		_file = null


# Logs that a node makes a noise that carries some pixels.
func noise(node, radius):
	_noises[node] = max(radius / units_per_metre, _noises.get(node, 0.0))


func _physics_process(delta):
	if _file != null and (_time >= _due or _noises.size() > 0):
		_due = _time + interval - delta / 2.0
		for node in get_tree().get_nodes_in_group("sightline"):
			_log(node)
		_noises.clear()
	_time += delta


func _log(node):
	var state = node.sightline_state() if node.has_method("sightline_state") else {}
	var id = node.get_meta("sightline_id") if node.has_meta("sightline_id") else str(node.name)
	var at = node.global_position / units_per_metre
	var row = [_time, id, at.x, -at.y, -node.global_rotation * 180.0 / PI]
	row += [state.get("stance"), _noises.get(node), state.get("tier")]
	for column in outputs:
		row.append(state.get(column))
	_write(row)


func _write(row):
	var line = _cell(row[0])
	for i in range(1, row.size()):
		line += "," + _cell(row[i])
	_file.store_line(line)


static func _cell(value):
	if typeof(value) == TYPE_NIL:
		return ""
	if typeof(value) == TYPE_BOOL:
		return "true" if value else "false"
	if typeof(value) == typeof(0.5):
		return "%.5f" % value
	var text = str(value)
	if "," in text or "\"" in text or "\n" in text:
		return "\"" + text.replace("\"", "\"\"") + "\""
	return text
