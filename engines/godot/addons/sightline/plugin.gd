@tool
extends EditorPlugin
# The nodes are named classes, which the editor lists once the plugin is enabled. Enabling it also adds the
# input action sightline_mark, on F9, with which a tester sets a bookmark.

const Calls = preload("core/engine.gd")

const ACTION: String = "input/sightline_mark"


func _enable_plugin() -> void:
	if not ProjectSettings.has_setting(ACTION):
		ProjectSettings.set_setting(ACTION, {"deadzone": 0.5, "events": [Calls.key_press(KEY_F9)]})
		var _error: int = ProjectSettings.save()
