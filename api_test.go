package main

import (
	"encoding"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"sightline/ai"
	"sightline/ai/alert"
	"sightline/ai/behavior"
	"sightline/ai/leash"
	"sightline/ai/nav"
	"sightline/ai/party"
	"sightline/ai/recollection"
	"sightline/ai/stealth"
	"sightline/ai/threat"
	"sightline/internal/testneed"
	"sightline/physics2d"
	"sightline/physics2d/geom"
	"sightline/sandbox"
	"sightline/scenes"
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

// The released members of the types in scripts/apicheck.moved. This stops compiling if one is lost or changes its type.
func _(s sandbox.State, e sandbox.Event, door scenes.Door) {
	_ = []*bool{&s.Present, &s.Open, &s.Closing, &s.OffPath, &s.Driven, &door.Open}
	_ = []*int{&s.Life, &e.Tick, e.Since}
	_ = []*float64{&s.Health, &e.Time, &e.Amount}
	_ = []*string{&e.Object, &e.Sensor, &e.Target, &e.Tier, &e.Previous, &e.Cause, &e.Source, &e.Detail}
	_ = []*geom.Vec{&s.Drive, e.Position}
	_ = []*physics2d.Motion{&s.Motion}
	_ = []*stealth.Stance{&s.Stance}
	_ = []*geom.Pose{&s.Post}
	_ = []*alert.State{&s.Alert}
	_ = []*ai.Entity{&s.Target}
	_ = []*threat.Table{&s.Threat}
	_ = []*recollection.Memory{&s.Contacts}
	_ = []*leash.State{&s.Leash}
	_ = []*party.State{&s.Party}
	_ = []*behavior.Mind{&s.Mind}
	_ = []*nav.Walker{&s.Walker}
	_ = []*scenes.EventKind{&e.Kind}
	_ = []fmt.Stringer{e, e.Kind}
	_ = []interface{ Options() []string }{e.Kind, scenes.TurnFixed}
	_ = []encoding.TextMarshaler{e.Kind}
	_ = []encoding.TextUnmarshaler{&e.Kind}
	_, _ = map[sandbox.Event]bool{}, map[scenes.Door]bool{}
}

func TestMovedConstantsKeepTheirValues(t *testing.T) {
	kinds := []scenes.EventKind{
		scenes.Detected, scenes.Lost, scenes.Obstructed, scenes.Cleared, scenes.SensorFailed, scenes.NoiseMade, scenes.Heard,
		scenes.Shouted, scenes.Told, scenes.AlertChanged, scenes.TargetChanged, scenes.ModeChanged, scenes.Unreachable,
		scenes.Attacked, scenes.Damaged, scenes.Died, scenes.Removed, scenes.Respawned, scenes.LeashBroken, scenes.Returned,
		scenes.LeaderChanged, scenes.Buffed, scenes.Unbuffed, scenes.Opened, scenes.Closed, scenes.CommandFailed,
	}
	for want, kind := range kinds {
		if int(kind) != want {
			t.Errorf("%v is %d, and was %d", kind, int(kind), want)
		}
	}
	for want, turn := range []scenes.Turn{scenes.TurnFollow, scenes.TurnFixed, scenes.TurnMirror} {
		if int(turn) != want {
			t.Errorf("turn %d is now %d", want, int(turn))
		}
	}
}
