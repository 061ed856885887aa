//go:build !js

package shell

import "os"

func snapshotPlace() string { return os.Getenv(ControlsVariable) }

// storeSnapshot replaces the file in one step. Unlike a save, it doesn't wait for
// the disk: it happens every frame, and nothing needs it after a crash.
func storeSnapshot(path string, data []byte) error {
	if err := os.WriteFile(path+".new", data, 0o600); err != nil {
		return err
	}
	return os.Rename(path+".new", path)
}
