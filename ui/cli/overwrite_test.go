package cli

import (
	"image/png"
	"io"
	"os"
	"path/filepath"
	"testing"

	"sightline/sandbox/replay"
)

func mustRun(t *testing.T, args ...string) {
	t.Helper()
	if code := execute(t.Context(), args, io.Discard, t.Output()); code != 0 {
		t.Fatalf("%q exits with %d", args, code)
	}
}

func TestRecordingOverBookmarksKeepsThem(t *testing.T) {
	path := filepath.Join(t.TempDir(), "bug.slr")
	mustRun(t, "run", "unfair", "--for", "0.1", "--record", path)
	r, err := replay.Open(path, replay.Options{})
	if err != nil {
		t.Fatal(err)
	}
	r.SetBookmarks([]replay.Bookmark{{Tick: 1, Name: "here"}})
	if err := r.Save(path); err != nil {
		t.Fatal(err)
	}
	mustRun(t, "run", "unfair", "--for", "0.1", "--record", path)
	if r, err = replay.Open(path+".bak", replay.Options{}); err != nil || len(r.Bookmarks()) != 1 {
		t.Errorf("the bookmark is lost: %v", err)
	}
}

func TestMarkedPictureIsAValidPNG(t *testing.T) {
	path := filepath.Join(t.TempDir(), "out.png")
	mustRun(t, "render", "unfair", "--size", "40x30", "-o", path)
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = file.Close() }()
	if picture, err := png.Decode(file); err != nil || picture.Bounds().Dx() != 40 {
		t.Errorf("it does not decode: %v", err)
	}
}
