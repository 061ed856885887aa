//go:build linux || darwin

package textfile

import (
	"syscall"
	"testing"
)

func TestReadRefusesAPipeWithoutWaiting(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := syscall.Mkfifo("p", 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := Read("p", 10); err == nil || err.Error() != "p: is a pipe; save its contents to a file first" {
		t.Errorf("got %v", err)
	}
}
