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
	if os.Getenv("CI") != "" {
		t.Fatalf("%s is not installed, and CI may not skip this test", names[0])
	}
	t.Skipf("%s is not installed", names[0])
	return ""
}
