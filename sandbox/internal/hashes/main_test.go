package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"sightline/internal/testneed"
	"sightline/scenes"
)

func TestEveryCPUGivesTheSameHashes(t *testing.T) {
	if testing.Short() || runtime.GOOS != "linux" || runtime.GOARCH != "amd64" {
		t.Skip("other CPUs are built for and emulated on linux/amd64, without -short")
	}
	var own strings.Builder
	if err := play(&own); err != nil {
		t.Fatal(err)
	}
	want := strings.Split(own.String(), "\n")
	if len(want) < 2*len(scenes.Shipped()) {
		t.Fatalf("too few hashes:\n%s", own.String())
	}
	root, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		t.Fatal(err)
	}
	for _, cpu := range []struct {
		name        string
		env, runner []string
	}{
		{"amd64-v1", []string{"GOAMD64=v1"}, nil},
		{"amd64-v3", []string{"GOAMD64=v3"}, nil},
		{"arm64", []string{"GOARCH=arm64"}, []string{"qemu-aarch64"}},
		{"wasm", []string{"GOOS=js", "GOARCH=wasm"}, []string{"node", filepath.Join(strings.TrimSpace(string(root)), "lib", "wasm", "wasm_exec_node.js")}},
	} {
		t.Run(cpu.name, func(t *testing.T) {
			t.Parallel()
			if len(cpu.runner) > 0 {
				testneed.Program(t, cpu.runner[0])
			}
			binary := filepath.Join(t.TempDir(), "hashes")
			build := exec.Command("go", "build", "-o", binary, ".")
			build.Env = append(append(os.Environ(), "CGO_ENABLED=0"), cpu.env...)
			if out, err := build.CombinedOutput(); err != nil {
				t.Fatalf("%v\n%s", err, out)
			}
			args := append(cpu.runner, binary)
			run := exec.Command(args[0], args[1:]...)
			run.Env = []string{} // wasm has little room for an environment
			out, err := run.CombinedOutput()
			if err != nil {
				t.Fatalf("%v\n%s", err, out)
			}
			got := strings.Split(string(out), "\n")
			for i := range want {
				if i >= len(got) || got[i] != want[i] {
					t.Fatalf("this build gives %q, but %s gives %q", want[i], cpu.name, got[min(i, len(got)-1)])
				}
			}
		})
	}
}
