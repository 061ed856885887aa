package desktest

import (
	"os/exec"
	"path/filepath"
	"testing"
)

// Binary builds the sightline program into a folder that goes when the test
// ends. Linking takes seconds, so share one among subtests.
func Binary(t testing.TB) string {
	t.Helper()
	binary := filepath.Join(t.TempDir(), "sightline")
	if out, err := exec.Command("go", "build", "-o", binary, "sightline").CombinedOutput(); err != nil {
		t.Fatalf("go build: %v\n%s", err, out)
	}
	return binary
}
