package cli

import (
	"fmt"
	"os"
	"slices"

	"sightline/sandbox/replay"
	"sightline/scenes/level"
)

// checkReportName refuses to write a report or an export over an input, or over any scene, level or recording. In
// "check --junit *.yaml", the shell makes the first scene the report's name.
func checkReportName(flag, path string, inputs ...string) error {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() == 0 {
		return nil
	}
	isScene := slices.Contains([]string{".yaml", ".yml", ".json"}, extension(path)) && mayBeScene(path)
	isInput := slices.ContainsFunc(inputs, func(input string) bool { return isSameFile(input, path) })
	if isScene || isInput || replay.IsRecording(path) || level.Detect(path, nil) {
		return fmt.Errorf("%s %s would replace a scene, level or recording; give the output a name of its own", flag, path)
	}
	return nil
}
