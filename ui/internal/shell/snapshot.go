package shell

import (
	"encoding/json"
	"fmt"
	"os"

	"sightline/ui/imui"
)

// ControlsVariable is the environment variable that names a file for the window
// to keep a Snapshot in, as JSON, so that tests can drive the real program.
const ControlsVariable = "SIGHTLINE_CONTROLS"

// Snapshot describes the latest frame.
type Snapshot struct {
	Frame int // from 1
	Title string
	Typed int // characters received so far
	imui.Report
}

// write replaces the file in one step. Unlike a save, it doesn't wait for the
// disk: it happens every frame, and nothing needs it after a crash.
func (s Snapshot) write(path string) error {
	data, err := json.Marshal(s)
	if err == nil {
		err = os.WriteFile(path+".new", data, 0o600)
	}
	if err == nil {
		err = os.Rename(path+".new", path)
	}
	if err != nil {
		return fmt.Errorf("writing the file named by %s: %w", ControlsVariable, err)
	}
	return nil
}
