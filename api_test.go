package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"sightline/internal/testneed"
)

// smallModule returns a folder that holds a module with an exported and an internal package.
func smallModule(t *testing.T, exported, internal string) string {
	folder := t.TempDir()
	for name, text := range map[string]string{
		"go.mod":             "module sightline\n\ngo 1.26\n",
		"ai/ai.go":           "package ai\n" + exported,
		"ai/internal/x/x.go": "package x\n" + internal,
	} {
		path := filepath.Join(folder, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return folder
}

func TestAPICheckRefusesOnlyWhatBreaksPrograms(t *testing.T) {
	bash := testneed.Program(t, "bash")
	old := smallModule(t, "const Version = 1\ntype Tier struct{ Level int }\nfunc Ticks(float64) {}", "func Hidden() {}")
	grown := smallModule(t, "const Version = 2\ntype Tier struct{ Level, Cap int }\nfunc Ticks(float64) {}\nfunc More() {}", "")
	if out, err := exec.Command(bash, "scripts/apicheck", old, grown).CombinedOutput(); err != nil {
		t.Errorf("additions fail: %v\n%s", err, out)
	}
	broken := smallModule(t, "const Version = 1\ntype Tier struct{ Rank int }\nfunc Ticks(int) {}", "")
	out, err := exec.Command(bash, "scripts/apicheck", old, broken).CombinedOutput()
	if err == nil || !strings.Contains(string(out), "Tier.Level: removed") || !strings.Contains(string(out), "Ticks: changed") {
		t.Errorf("breaks pass: %v\n%s", err, out)
	}
}
