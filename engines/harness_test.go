package engines_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"sightline/internal/testneed"
	"sightline/ui/cli"
)

const asCommand = "SIGHTLINE_AS_COMMAND"

func TestMain(m *testing.M) {
	if os.Getenv(asCommand) != "" {
		cli.Main()
	}
	os.Exit(m.Run())
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func write(t testing.TB, path string, data []byte) {
	t.Helper()
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
}

func readJSON[T any](t testing.TB, path string) T {
	t.Helper()
	var value T
	if err := json.Unmarshal(must(os.ReadFile(path)), &value); err != nil {
		t.Fatal(err)
	}
	return value
}

// limited returns a command that cannot outlast its test, or hang it.
func limited(t testing.TB, program string, args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(t.Context(), 9*time.Minute)
	t.Cleanup(cancel)
	return exec.CommandContext(ctx, program, args...)
}

func sightlineCommand(t testing.TB, args ...string) *exec.Cmd {
	command := limited(t, must(os.Executable()), args...)
	command.Env = append(os.Environ(), asCommand+"=1")
	return command
}

// sightline runs a command that must succeed, and returns its standard output.
func sightline(t testing.TB, args ...string) []byte {
	t.Helper()
	var messages strings.Builder
	command := sightlineCommand(t, args...)
	command.Stderr = &messages
	out, err := command.Output()
	if err != nil {
		t.Fatalf("sightline %v: %v\n%s%s", args, err, out, &messages)
	}
	return out
}

// exitOf runs a command, and returns its exit code and all that it printed.
func exitOf(t testing.TB, args ...string) (int, string) {
	t.Helper()
	command := sightlineCommand(t, args...)
	out, err := command.CombinedOutput()
	if exit := new(exec.ExitError); err != nil && !errors.As(err, &exit) {
		t.Fatal(err)
	}
	return command.ProcessState.ExitCode(), string(out)
}

// project is a Godot 3 project with the addon and the scripts of testdata/godot.
type project struct {
	t   testing.TB
	dir string
	cpu *time.Duration // that the last game took
}

const namedLayers = "[layer_names]\n2d_physics/layer_1=\"wall\"\n2d_physics/layer_2=\"glass\"\n2d_physics/layer_3=\"character\"\n"

func newProject(t testing.TB, settings string) project {
	t.Helper()
	testneed.Program(t, "godot3-server")
	p := project{t, t.TempDir(), new(time.Duration)}
	p.write("project.godot", []byte("config_version=4\n[application]\nconfig/name=\"Castle\"\n"+settings))
	sightline(t, "addon", p.dir)
	for _, script := range must(filepath.Glob("testdata/godot/*.gd")) {
		p.write(filepath.Base(script), must(os.ReadFile(script)))
	}
	return p
}

func (p project) path(name string) string { return filepath.Join(p.dir, name) }

func (p project) write(name string, data []byte) { write(p.t, p.path(name), data) }

// start plays a script as the main scene, as fast as it will go. The function that it returns waits for the game to
// quit, fails the test on any error in a script, and returns what the game printed.
func (p project) start(script string, env ...string) func() string {
	p.t.Helper()
	const scene = "[gd_scene load_steps=2 format=2]\n[ext_resource path=\"res://%s\" type=\"Script\" id=1]\n" +
		"[node name=\"Game\" type=\"Node2D\"]\nscript = ExtResource( 1 )\n"
	p.write("main.tscn", fmt.Appendf(nil, scene, script))
	command := limited(p.t, "godot3-server", "--path", p.dir, "--fixed-fps", "60", "res://main.tscn")
	command.Env = append(os.Environ(), "HOME="+p.dir, "XDG_DATA_HOME="+p.dir, "XDG_CONFIG_HOME="+p.dir, "XDG_CACHE_HOME="+p.dir)
	command.Env = append(command.Env, env...)
	out := &stopOnError{command: command}
	command.Stdout, command.Stderr = out, out
	if err := command.Start(); err != nil {
		p.t.Fatal(err)
	}
	return func() string {
		p.t.Helper()
		if err := command.Wait(); err != nil || out.failed {
			p.t.Fatalf("godot: %v\n%.4000s", err, &out.text)
		}
		*p.cpu = command.ProcessState.UserTime()
		return out.text.String()
	}
}

// stopOnError keeps a game's output, and ends the game after an error in a script, since it might never quit.
type stopOnError struct {
	command *exec.Cmd
	text    bytes.Buffer
	failed  bool
}

func (s *stopOnError) Write(data []byte) (int, error) {
	s.text.Write(data)
	_, after, found := bytes.Cut(s.text.Bytes(), []byte("SCRIPT ERROR"))
	s.failed = found
	if bytes.Count(after, []byte("\n")) > 1 {
		_ = s.command.Process.Kill() // it may have quit
	}
	return len(data), nil
}
