package project

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"sightline/sandbox/replay"
)

func castle(t *testing.T) string {
	folder := t.TempDir()
	if err := os.CopyFS(folder, os.DirFS("../../../examples/castle")); err != nil {
		t.Fatal(err)
	}
	return folder
}

func play(t *testing.T, folder string, o Options) *Report {
	t.Helper()
	report, err := Run(t.Context(), folder, o)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func edited(t *testing.T, path, was, now string) map[string][]byte {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil || !strings.Contains(string(text), was) {
		t.Fatalf("%s lacks %q (%v)", path, was, err)
	}
	return map[string][]byte{path: []byte(strings.Replace(string(text), was, now, 1))}
}

func TestScanTellsTheKindsApartAndARecordingStandsAlone(t *testing.T) {
	folder := castle(t)
	source, err := replay.Load(filepath.Join(folder, "levels", "vault.yaml"), replay.Options{})
	if err == nil {
		err = source.Stream(t.Context(), replay.Change{}, source.Last(), filepath.Join(folder, "bug.slr"), replay.Options{}, nil)
	}
	if err != nil {
		t.Fatal(err)
	}
	_ = os.WriteFile(filepath.Join(folder, "kept.yaml"), []byte("sightline: 1\npinned: true\nduration: 1\n"), 0o600)
	before := play(t, folder, Options{})
	if err := before.Accept(folder); err != nil {
		t.Fatal(err)
	}
	files, _ := Scan(folder)
	got := ""
	for _, file := range files {
		got += fmt.Sprintf("%s:%s ", file.Name, file.Kind)
	}
	if got != "bug.slr:recording cast.yaml:shared kept.yaml:check levels/gate.yaml:level levels/hall.yaml:level levels/vault.yaml:level " {
		t.Errorf("the files are %s", got)
	}

	_ = os.Remove(filepath.Join(folder, "cast.yaml"))
	accepted, err := Accepted(folder)
	if err != nil || len(Compare(accepted, before)) > 0 {
		t.Fatal("the accepted results are not those that were kept", err)
	}
	after := play(t, folder, Options{})
	differences := Compare(accepted, after)
	if len(differences) != 3 || !strings.Contains(differences[0].Note, "can't include") || after.Results[0].Summary() != "1 passed" {
		t.Errorf("with no cast, the differences are %+v, and the recording gives %+v", differences, after.Results[0])
	}
}

func TestAnUnsavedChangeToTheGuardShowsWhatItBreaks(t *testing.T) {
	folder := castle(t)
	before := play(t, folder, Options{})
	for _, r := range before.Results {
		if !r.Passed() || len(r.Checks) == 0 {
			t.Errorf("%s: %s", r.Title(), r.Summary())
		}
	}
	after := play(t, folder, Options{Unsaved: edited(t, filepath.Join(folder, "cast.yaml"), "range: 8", "range: 10")})
	var broke, shifted []string
	for _, d := range Compare(before, after) {
		if len(d.Broke) > 0 {
			broke = append(broke, d.Title()+": "+d.Broke[0])
		} else {
			shifted = append(shifted, d.File)
		}
	}
	if got := strings.Join(broke, "; "); got != "levels/gate.yaml: the road is safe; levels/gate.yaml (normal): the road is safe" {
		t.Errorf("it breaks %s", got)
	}
	if got := strings.Join(shifted, " "); !strings.Contains(got, "vault") || strings.Contains(got, "hall") {
		t.Errorf("outcomes change in %s", got)
	}
	if back := Compare(after, before); len(back[0].Mended) != 1 || !strings.Contains(strings.Join(back[0].Outcomes, "\n"), "sentry: detects thief at") {
		t.Errorf("taking it back gives %+v", back[0])
	}
}
