package shell

import "syscall/js"

// A page has no environment. A test defines a global of the variable's name, and the snapshot is kept in that.

func snapshotPlace() string {
	if js.Global().Get(ControlsVariable).IsUndefined() {
		return ""
	}
	return ControlsVariable
}

func storeSnapshot(global string, data []byte) error {
	js.Global().Set(global, string(data))
	return nil
}
