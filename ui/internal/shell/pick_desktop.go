//go:build !js

package shell

// PickFiles is for a browser. A desktop has the window's own file chooser.
func PickFiles() {}

func takePicked() []File { return nil }
