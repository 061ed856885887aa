# Lines to and from Sightline over TCP. No call waits, and what is queued is bounded.

const Calls = preload("engine.gd")

const RETRY: int = 1000 # milliseconds between tries
const PATIENCE: int = 5000 # milliseconds that a try may take
const POSE_BYTES: int = 262144 # with more than this queued, poses are dropped
const MOST_BYTES: int = 4194304 # with more than this, the connection is, and the next starts afresh
const MOST_INCOMING: int = 67108864

var _address: String
var _port: int
var _peer: StreamPeerTCP
var _open: bool = false
var _tried: int = -RETRY
var _queue: Array = [] # of byte arrays
var _queued: int = 0
var _incoming: PackedByteArray = PackedByteArray()


func _init(address: String, port: int) -> void:
	_address = address
	_port = port


func is_open() -> bool:
	return _open


func answers() -> bool:
	return true


func has_room_for_poses() -> bool:
	return _queued < POSE_BYTES


func greet(line: String) -> void:
	_enqueue(line)


func send(lines: String) -> void:
	if _queued > MOST_BYTES:
		close()
	elif _open:
		_enqueue(lines)
		_write()


# Connects if it is time to try, sends what it can, and returns the lines that have come.
func poll() -> Array:
	if _peer == null:
		_try()
		return []
	var status: int = Calls.status(_peer)
	if status == StreamPeerTCP.STATUS_CONNECTING and Calls.milliseconds() - _tried < PATIENCE:
		return []
	if status != StreamPeerTCP.STATUS_CONNECTED:
		close()
		return []
	if not _open:
		_peer.set_no_delay(true)
		_open = true
	var lines: Array = _read()
	_write()
	return lines


func close() -> void:
	if _peer != null:
		_peer.disconnect_from_host()
	_peer = null
	_open = false
	_queue = []
	_queued = 0
	_incoming = PackedByteArray()


func _try() -> void:
	if Calls.milliseconds() - _tried < RETRY:
		return
	_tried = Calls.milliseconds()
	_peer = StreamPeerTCP.new()
	if _peer.connect_to_host(_address, _port) != OK:
		close()


func _enqueue(lines: String) -> void:
	var bytes: PackedByteArray = lines.to_utf8_buffer()
	_queue.append(bytes)
	_queued += bytes.size()


func _write() -> void:
	while not _queue.is_empty():
		var bytes: PackedByteArray = _queue[0]
		var result: Array = _peer.put_partial_data(bytes)
		if result[0] != OK:
			close()
			return
		var sent: int = result[1]
		_queued -= sent
		if sent < bytes.size():
			if sent > 0:
				_queue[0] = Calls.bytes_from(bytes, sent)
			return
		_queue.pop_front()


# Bytes become text only at the end of a line, so that no character is cut in two.
func _read() -> Array:
	var waiting: int = _peer.get_available_bytes()
	if waiting <= 0:
		return []
	var result: Array = _peer.get_partial_data(waiting)
	if result[0] != OK or _incoming.size() > MOST_INCOMING:
		close()
		return []
	_incoming.append_array(result[1])
	if _incoming.size() == 0 or _incoming[_incoming.size() - 1] != 10:
		return []
	var text: String = _incoming.get_string_from_utf8()
	_incoming = PackedByteArray()
	return Array(text.split("\n", false))
