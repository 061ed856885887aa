package main

import (
	"os"
	"regexp"
	"testing"

	"sightline/sandbox/check"
	"sightline/sandbox/replay"
	"sightline/scenes"
)

func TestTheGuideShowsCodeThatRuns(t *testing.T) {
	files := map[string][]string{
		"python": {"../../scenes/shipped/nearest.star", "../../scenes/shipped/threat.star"},
		"go":     {"motion.go", "main.go"},
	}
	checked := 0
	guide := string(must(os.ReadFile("../../docs/custom-sensors.md")))
	for _, block := range regexp.MustCompile("(?s)```(python|go|yaml)\n(.*?)```").FindAllStringSubmatch(guide, -1) {
		language, code := block[1], block[2]
		if checked++; language != "yaml" {
			if file := files[language][0]; code != string(must(os.ReadFile(file))) {
				t.Errorf("the guide differs from %s", file)
			}
			files[language] = files[language][1:]
			continue
		}
		source := replay.Source{Scene: must(must(scenes.ParseDocument("../../scenes/shipped/guide.yaml", []byte(code))).Resolve())}
		e := check.NewEvaluator(source.Scene.Expect, source.Last())
		if err := source.Play(t.Context(), replay.Change{}, e.Last(), replay.Options{}, e.Observe); err != nil || !e.Results()[0].Passed {
			t.Errorf("the guide's scene gives %+v, %v", e.Results(), err)
		}
	}
	if checked != 5 {
		t.Errorf("the guide has %d blocks of code", checked)
	}
}
