# The link's lines in a file, in place of a connection. Each run has its own file, and none is replaced.

const Calls = preload("engine.gd")

const FLUSH: int = 1000 # milliseconds of a run that a crash may lose

var _path: String
var _file: FileAccess
var _failed: bool = false
var _flushed: int = 0


func _init(path: String) -> void:
	_path = path


func is_open() -> bool:
	return not _failed


func answers() -> bool:
	return false


func has_room_for_poses() -> bool:
	return true


func greet(line: String) -> void:
	close()
	var path: String = _path
	var number: int = 1
	while Calls.file_exists(path):
		number += 1
		path = "%s-%d.%s" % [_path.get_basename(), number, _path.get_extension()]
	_file = Calls.create_file(path)
	_failed = _file == null
	if _failed:
		push_error("Sightline cannot write " + path)
	else:
		print("Sightline logs to " + ProjectSettings.globalize_path(path))
		send(line)


func send(lines: String) -> void:
	if _file != null:
		_file.store_string(lines)


func poll() -> Array:
	if _file != null and Calls.milliseconds() - _flushed > FLUSH:
		_flushed = Calls.milliseconds()
		Calls.flush(_file)
	return []


func close() -> void:
	if _file != null:
		_file.close()
	_file = null
