package problems

import (
	"sightline/ui/imui"
	"sightline/ui/internal/desk"
	"sightline/ui/internal/model"
)

// otherRules warns when the run, or one that it is set against, was recorded under other rules.
func otherRules(run *model.Run) []desk.Banner {
	if run == nil {
		return nil
	}
	text := run.Recording().OtherRules()
	for _, other := range []*model.Run{run.Original(), run.Compared()} {
		if text == "" && other != nil && other.Recording().OtherRules() != "" {
			text = "This run is set against one that was recorded under other rules, which may be why they differ."
		}
	}
	if text == "" {
		return nil
	}
	return []desk.Banner{{Name: "Rules", Severity: imui.Warning, Text: text}}
}
