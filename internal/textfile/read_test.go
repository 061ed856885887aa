package textfile

import (
	"errors"
	"io/fs"
	"math"
	"os"
	"testing"
)

func TestReadKeepsToItsLimit(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("a", make([]byte, 2049), 0o644); err != nil {
		t.Fatal(err)
	}
	for _, limit := range []int64{2049, math.MaxInt64} {
		if data, err := Read("a", limit); len(data) != 2049 || err != nil {
			t.Errorf("limit %d: got %d bytes, %v", limit, len(data), err)
		}
	}
	for path, want := range map[string]string{
		"a": "a: is larger than the limit of 2 KiB",
		"b": "b: file does not exist",
		".": ".: is a folder, not a file",
	} {
		if _, err := Read(path, 2048); err == nil || err.Error() != want || errors.Is(err, fs.ErrNotExist) != (path == "b") {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
