package main

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"sightline/internal/testneed"
)

// The manual's steps are run as they stand, in a folder outside the checkout, and the game's own tests pass there.
func TestAGameBuildsOutsideTheCheckout(t *testing.T) {
	if testing.Short() || runtime.GOOS == "windows" {
		t.Skip("it builds a whole game, with a POSIX shell")
	}
	page, err := os.ReadFile("docs/library.md")
	if err != nil {
		t.Fatal(err)
	}
	here, err := os.Getwd()
	if err != nil {
		t.Fatal(err)
	}
	_, steps, _ := strings.Cut(string(page), "## Start a game of your own")
	_, steps, _ = strings.Cut(steps, "```sh\n")
	steps, _, _ = strings.Cut(steps, "```")

	// Every module is in the cache by now, so nothing is fetched.
	dir, env := t.TempDir(), []string{"SIGHTLINE=" + here, "GOPROXY=off", "GOSUMDB=off", "GOWORK=off", "CGO_ENABLED=0"}
	run(t, dir, env, testneed.Program(t, "bash"), "-euc", steps)
	if _, err := os.Stat(filepath.Join(dir, "mygame")); err != nil {
		t.Fatal(err)
	}
	if out := run(t, dir, env, "go", "test", "-vet=off", "-v", "-run", "Coin", "."); !strings.Contains(out, "--- PASS") {
		t.Errorf("no test ran there:\n%s", out)
	}
}
