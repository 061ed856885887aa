package files_test

import (
	"errors"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"sightline/ai/sensor"
	"sightline/ai/setting"
	"sightline/sandbox/replay"
	"sightline/ui/internal/desktest"
	"sightline/ui/internal/files"
)

// While a test holds loading, a scene that has a slow sensor does not finish loading.
var loading sync.Mutex

func init() {
	sensor.Register(sensor.Definition[struct{}, struct{}]{
		Name: "slow",
		Help: "Takes long to load.",
		Prepare: func(*struct{}, setting.Names) error {
			loading.Lock()
			defer loading.Unlock()
			return nil
		},
		Update: func(*sensor.Pulse, *struct{}, *struct{}) {},
	})
}

func holdLoading(t *testing.T) (release func()) {
	loading.Lock()
	release = sync.OnceFunc(loading.Unlock)
	t.Cleanup(release)
	return release
}

// slowPost is the usual scene, with another range and a slow sensor.
var slowPost = strings.NewReplacer("range: 6", "range: 7", "\nobjects:\n", "\nobjects:\n  - {id: sloth, sensors: {nose: {type: slow}}}\n").Replace(desktest.Post)

func TestAnEditDuringAReloadIsNotLost(t *testing.T) {
	u := start(t)
	release := holdLoading(t)
	u.write("post.yaml", slowPost)
	u.WaitText("Reloading post.yaml")
	u.CheckLayout()
	u.tune(12)
	release()
	u.Click("The file has changed/Reload")
	u.WaitJobs()
	u.Expect(gusRange, "7")
	u.Key("Ctrl+Z")
	u.Expect(gusRange, "12")
}

func TestARunGoesOnDuringAReloadThatIsCancelled(t *testing.T) {
	u := start(t)
	u.Key("Space")
	run, release := u.Stage.Run(), holdLoading(t)
	u.write("post.yaml", slowPost)
	u.WaitText("Reloading post.yaml")
	before := run.Tick()
	u.Click("Reloading post.yaml/Cancel")
	release()
	u.Frames(60)
	if u.Stage.Run() != run || run.Tick() < before+60 || len(u.Jobs.Running()) > 0 {
		t.Errorf("the run went from tick %d to %d", before, run.Tick())
	}
	u.Expect(gusRange, "6")
	u.Key("Ctrl+E")
	u.tune(12)
	u.Key("Ctrl+S")
	u.Find("Replace the file?/Cancel")
}

func TestAnEditWhileAnotherFileOpensIsAskedAbout(t *testing.T) {
	u := start(t)
	release := holdLoading(t)
	u.write("slow.yaml", slowPost)
	u.Drop(filepath.Join(u.dir, "slow.yaml"))
	u.WaitText("Opening slow.yaml")
	u.tune(12)
	release()
	u.Click("Save the changes?/Save")
	u.expectFile("post.yaml", "range: 12")
	u.Expect(gusRange, "7")
}

func TestTheWindowDoesNotWaitForASlowFirstFile(t *testing.T) {
	for _, broken := range []error{nil, errors.New("it is broken")} {
		u := &user{t: t, dir: t.TempDir()}
		path, release := u.write("slow.yaml", slowPost), holdLoading(t)
		var told error
		first, err := files.ReadFirst(path, func() (*files.Opened, error) {
			opened, err := files.Read(path, replay.Options{})
			return opened, errors.Join(err, broken)
		}, time.After(0), func(err error) { told = err })
		u.must(err)
		u.Window = desktest.Open(t, "guard-post", files.Plugin(files.Home{}, first))
		u.WaitText("Opening slow.yaml")
		release()
		if broken == nil {
			u.WaitJobs()
			u.Expect(gusRange, "7")
		} else if u.WaitExit(); !errors.Is(told, broken) {
			t.Errorf("the error is %v", told)
		}
	}
}
