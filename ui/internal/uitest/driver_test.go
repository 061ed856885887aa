package uitest

import (
	"fmt"
	"io/fs"
	"os/exec"
	"strings"
	"testing"

	"sightline/ui/imui"
	"sightline/ui/internal/shell"
)

// stopper records how a driver ends a test.
type stopper struct{ *testing.T }

func (stopper) Fatalf(format string, args ...any) { panic("fatal: " + fmt.Sprintf(format, args...)) }
func (stopper) Skipf(format string, args ...any)  { panic("skip: " + fmt.Sprintf(format, args...)) }

func wantStop(t *testing.T, want string, run func()) {
	t.Helper()
	defer func() {
		if got := fmt.Sprint(recover()); !strings.HasPrefix(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}()
	run()
}

func TestPathsMayBeShortButNotAmbiguous(t *testing.T) {
	d := Show(stopper{t}, Display{}, func(c *imui.Context) {
		c.Scope("Inspector", func() {
			c.Scope("eyes", func() { c.Button("range"); c.Button("fov") })
			c.Scope("ears", func() { c.Button("range") })
		})
	})
	if got := d.Find("Inspector/fov").Path; got != "Inspector/eyes/fov" || d.Has("ears/fov") || d.Has("eyes") {
		t.Errorf("found %s among\n%s", got, d.Describe())
	}
	wantStop(t, "fatal: range could be", func() { d.Click("range") })
}

func TestDropsAndCloseRequestsArriveOnce(t *testing.T) {
	c, sizes, closes := imui.New(), 0, 0
	d := New(t, func(in shell.Input) shell.Output {
		c.Begin(in.Input)
		for _, file := range in.Dropped {
			if data, err := fs.ReadFile(file.FS, file.Name); err == nil && len(data) > 0 {
				sizes++
				c.Toast(imui.Info, file.Name) // makes the frame repeat
			}
		}
		if in.CloseRequested {
			closes++
		}
		return shell.Output{Output: c.End(), Quit: closes == 2}
	}, Display{})
	d.Drop("driver.go")
	d.RequestClose()
	if sizes != 1 || closes != 1 {
		t.Errorf("%d files and %d requests, want 1 of each", sizes, closes)
	}
	d.RequestClose()
	d.WaitExit()
}

func TestMissingToolsSkipExceptInCI(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	for ci, want := range map[string]string{"": "skip: window tests need Xvfb", "true": "fatal: window tests need Xvfb"} {
		t.Setenv("CI", ci)
		wantStop(t, want, func() { Launch(stopper{t}, exec.Command("app"), Display{}) })
	}
}
