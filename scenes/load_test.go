package scenes

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestEveryShippedSceneLoads(t *testing.T) {
	if len(Shipped()) == 0 {
		t.Fatal("no scene is shipped")
	}
	for _, listing := range Shipped() {
		d, s, err := Load(listing.Name)
		if err != nil {
			t.Errorf("%s:\n%v", listing.Name, err)
		} else if !d.IsShipped() || s.Name == "" || s.Name != listing.Title || s.Caption != listing.Caption {
			t.Errorf("%s is listed as %+v", d.Name(), listing)
		}
	}
}

func TestAFileComesBeforeAShippedScene(t *testing.T) {
	t.Chdir(t.TempDir())
	if _, _, err := Load("gurad-post"); !errors.Is(err, fs.ErrNotExist) || !strings.Contains(err.Error(), `did you mean "guard-post"`) {
		t.Errorf("a mistyped name gives %v", err)
	}
	if _, _, err := Load(filepath.Join("levels", "guard-post")); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing path gives %v", err)
	}
	if err := os.WriteFile("guard-post", []byte("{sightline: 1, name: Mine}"), 0o600); err != nil {
		t.Fatal(err)
	}
	if d, s, err := Load("guard-post"); err != nil || s.Name != "Mine" || d.IsShipped() {
		t.Errorf("got %+v, %v", s, err)
	}
}

func TestAFolderIsCalledOne(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := errors.Join(os.Mkdir("levels", 0o700), os.Mkdir("museum", 0o700)); err != nil {
		t.Fatal(err)
	}
	if _, _, err := Load("levels"); err == nil || !strings.Contains(err.Error(), "folder") {
		t.Errorf("a folder gives %v", err)
	}
	if d, _, err := Load("museum"); err != nil || !d.IsShipped() {
		t.Errorf("a folder hides the shipped scene of its name: %v", err)
	}
}
