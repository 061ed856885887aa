package atomicfile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// wantOnly checks that path holds text and is alone in its folder.
func wantOnly(t *testing.T, path, text string) {
	t.Helper()
	got, err := os.ReadFile(path)
	must(t, err)
	entries, err := os.ReadDir(filepath.Dir(path))
	must(t, err)
	if string(got) != text || len(entries) != 1 {
		t.Fatalf("got %q among %v, want %q alone", got, entries, text)
	}
}

func TestCreatesAndReplaces(t *testing.T) {
	t.Chdir(t.TempDir())
	path := strings.Repeat("n", 250)
	for _, text := range []string{"the first", "next", ""} {
		must(t, Write(path, []byte(text)))
		wantOnly(t, path, text)
	}
}

func TestFailureKeepsTheOldFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.yaml")
	must(t, Write(path, []byte("old")))
	failure := errors.New("out of ink")
	err := WriteWith(path, func(w io.Writer) error {
		_, _ = w.Write(make([]byte, 1<<20))
		return failure
	})
	if !errors.Is(err, failure) {
		t.Errorf("got %v", err)
	}
	wantOnly(t, path, "old")

	defer func() {
		_ = recover()
		wantOnly(t, path, "old")
	}()
	_ = WriteWith(path, func(io.Writer) error { panic(failure) })
}

func TestKeepsLinksAndPermissions(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs Unix modes and links")
	}
	t.Chdir(t.TempDir())
	must(t, os.Mkdir("real", 0o755))
	must(t, os.Mkdir("links", 0o755))
	must(t, os.Symlink("../real/a", "links/a"))
	must(t, Write("links/a", []byte("through a dangling link")))
	must(t, os.Chmod("real/a", 0o662))
	must(t, Write("links/a", []byte("new")))
	wantOnly(t, "real/a", "new")
	info, err := os.Stat("real/a")
	must(t, err)
	if info.Mode().Perm() != 0o662 {
		t.Errorf("mode %v", info.Mode())
	}

	must(t, os.Symlink("loop", "loop"))
	if err := Write("loop", nil); err == nil || !strings.Contains(err.Error(), "form a loop") {
		t.Errorf("got %v", err)
	}
}

func TestErrorsNameThePathAndCause(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.Mkdir("scenes", 0o755))
	must(t, os.WriteFile("scenes/locked", []byte("old"), 0o444))
	for path, want := range map[string]string{
		"nowhere/a":     "cannot write nowhere/a: the folder nowhere does not exist",
		"scenes":        "cannot write scenes: it is a folder",
		"scenes/locked": "cannot write scenes/locked: the file is read-only",
		"":              "cannot write a file with no name",
	} {
		if err := Write(path, nil); err == nil || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	wantOnly(t, "scenes/locked", "old")
}

func TestAKillPartWayLeavesNothingOnLinux(t *testing.T) {
	dir := t.TempDir()
	probe, err := openUnnamed(dir, 0o600)
	if err != nil {
		t.Skip("files here must have names: ", err)
	}
	must(t, probe.Close())
	path := filepath.Join(dir, "a")
	must(t, Write(path, []byte("old")))
	must(t, WriteWith(path, func(w io.Writer) error {
		_, err := w.Write(make([]byte, 1<<20))
		wantOnly(t, path, "old")
		return err
	}))
}

func TestOnlyStaleTemporaryFilesAreRemoved(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, age := range map[string]time.Duration{".sightline-A.tmp": 2 * time.Hour, ".sightline-B.tmp": time.Minute, ".other.tmp": 2 * time.Hour} {
		must(t, os.WriteFile(name, nil, 0o600))
		must(t, os.Chtimes(name, time.Time{}, time.Now().Add(-age)))
	}
	removeStale("")
	if left, _ := filepath.Glob("*"); strings.Join(left, " ") != ".other.tmp .sightline-B.tmp" {
		t.Errorf("left: %v", left)
	}
}
