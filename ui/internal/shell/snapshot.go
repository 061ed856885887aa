package shell

import (
	"encoding/json"
	"fmt"

	"sightline/ui/imui"
)

// ControlsVariable is the environment variable that names a file for the window
// to keep a Snapshot in, as JSON, so that tests can drive the real program.
const ControlsVariable = "SIGHTLINE_CONTROLS"

// Snapshot describes the latest frame.
type Snapshot struct {
	Frame int // from 1
	Title string
	Typed int    // characters received so far
	Fault string // as in Output
	imui.Report
}

func (s Snapshot) write(place string) error {
	data, err := json.Marshal(s)
	if err == nil {
		err = storeSnapshot(place, data)
	}
	if err != nil {
		return fmt.Errorf("writing the file named by %s: %w", ControlsVariable, err)
	}
	return nil
}
