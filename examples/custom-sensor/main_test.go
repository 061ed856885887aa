package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func TestAProgramInAnotherModuleHasTheSensor(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds two programs")
	}
	root, dir := must(filepath.Abs("../..")), t.TempDir()
	files := map[string][]byte{
		"go.mod": append(bytes.Replace(must(os.ReadFile("../../go.mod")), []byte("module sightline"), []byte("module mygame"), 1),
			"\nrequire sightline v0.0.0\nreplace sightline => \""+filepath.ToSlash(root)+"\"\n"...),
		"go.sum": must(os.ReadFile("../../go.sum")),
	}
	for _, name := range []string{"main.go", "motion.go", "lobby.yaml"} {
		files[name] = must(os.ReadFile(name))
	}
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, name), text, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	run := func(succeeds bool, want, program, args string) {
		t.Helper()
		command := exec.CommandContext(t.Context(), program, strings.Fields(args)...)
		command.Dir = dir
		if out, err := command.CombinedOutput(); (err == nil) != succeeds || !strings.Contains(string(out), want) {
			t.Fatalf("%s %s: %v, want %q in:\n%.2000s", program, args, err, want, out)
		}
	}
	run(true, "", "go", "build -ldflags=-w -o bin/ mygame sightline")
	custom, plain := filepath.Join(dir, "bin", "mygame"), filepath.Join(dir, "bin", "sightline")

	run(true, "Anything slower goes unnoticed.", custom, "schema")
	run(true, "", custom, "check lobby.yaml")
	run(true, "it moves at 0.5 m/s", custom, "explain lobby.yaml --agent alarm --target thief --at 3")
	run(true, `"pir.trips": 0`, custom, "inspect lobby.yaml --at 7 --json --set alarm.sensors.pir.min_speed=4")
	run(true, "alarm detects thief with pir", custom, "run lobby.yaml --record run.slr")
	run(true, "", custom, "verify run.slr")

	run(false, `unknown sensor type "motion"`, plain, "run lobby.yaml")
	run(true, `"pir.trips": 1`, plain, "inspect run.slr --at 7 --json")
	run(true, "", plain, "render run.slr --at 7 -o run.png")
	run(false, "motion", plain, "verify run.slr")
}
