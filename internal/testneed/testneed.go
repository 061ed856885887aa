// Package testneed finds the programs that some tests need.
package testneed

import (
	"os"
	"os/exec"
	"testing"
)

// Program returns the path of the first of the names that is installed. With
// none it skips the test, or fails it if CI is set, since nothing may skip there.
func Program(t testing.TB, names ...string) string {
	t.Helper()
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	missing(t, names[0])
	return ""
}

// File is as [Program], for a library at a path.
func File(t testing.TB, path string) {
	t.Helper()
	if _, err := os.Stat(path); err != nil {
		missing(t, path)
	}
}

func missing(t testing.TB, name string) {
	t.Helper()
	if os.Getenv("CI") != "" {
		t.Fatalf("%s is not installed, and CI may not skip this test", name)
	}
	t.Skipf("%s is not installed", name)
}
