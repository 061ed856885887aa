package main

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	"encoding/json"
	"errors"
	"math"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"sightline/internal/crowd"
	"sightline/internal/testneed"
	"sightline/render/draw"
	"sightline/sandbox/replay"
	"sightline/scenes"
	"sightline/ui/imui"
)

const droppedScene = `sightline: 1
name: Dropped
objects:
  # This comment must survive the browser.
  - {id: gus, team: guards, sensors: {eyes: {type: optical}}}
  - {id: thief, team: thieves, shape: {circle: 0.4}, layer: character, path: [[0, 5, -8], [2, 5, 0]]}
`

// tab is the web build in headless Chromium.
type tab struct {
	t         *testing.T
	ctx       context.Context
	address   string
	downloads string
}

// site serves the web build. It holds back the fallback fonts until the first frame has been drawn without them.
type site struct {
	folder string
	drawn  chan struct{}
	mu     sync.Mutex
	served []string
}

func newSite(folder string) *site { return &site{folder: folder, drawn: make(chan struct{})} }

func (s *site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if strings.HasPrefix(r.URL.Path, "/fallback.") {
		<-s.drawn
	}
	s.mu.Lock()
	s.served = append(s.served, cmp.Or(r.URL.Path[1:], "index.html"))
	s.mu.Unlock()
	http.FileServer(http.Dir(s.folder)).ServeHTTP(w, r)
}

// gzipped returns the size of what has been served so far, as a host that compresses it would send it.
func (s *site) gzipped(t *testing.T) int {
	s.mu.Lock()
	defer s.mu.Unlock()
	var all bytes.Buffer
	for _, name := range s.served {
		raw, err := os.ReadFile(filepath.Join(s.folder, name))
		packer := gzip.NewWriter(&all)
		if _, unpacked := packer.Write(raw); errors.Join(err, unpacked, packer.Close()) != nil {
			t.Fatal(name, err, unpacked)
		}
	}
	t.Logf("%v are %d bytes, gzipped", s.served, all.Len())
	return all.Len()
}

func openTab(t *testing.T) *tab {
	chromium := testneed.Program(t, "chromium", "chromium-browser", "google-chrome")
	dist := t.TempDir()
	release(t, dist, "web")
	site := newSite(filepath.Join(dist, "web"))
	server := httptest.NewServer(site)
	t.Cleanup(server.Close)
	defer close(site.drawn)

	ctx, cancel := context.WithTimeout(context.Background(), 9*time.Minute)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(chromium), chromedp.WindowSize(1280, 860), chromedp.WSURLReadTimeout(2*time.Minute),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), // Chromium refuses to start as root otherwise
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
		chromedp.Flag("use-angle", "swiftshader"), chromedp.Flag("enable-unsafe-swiftshader", true))...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)

	b := &tab{t, ctx, server.URL, t.TempDir()}
	b.load()
	b.find("Canvas/gus")
	const most = 8_000_000
	if size := site.gzipped(t); size > most {
		t.Errorf("the first frame needs %d bytes, gzipped, and the limit is %d", size, most)
	}
	_, err := chromedp.CallBrowser(ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: browser.SetDownloadBehaviorBehaviorAllow, DownloadPath: b.downloads})
	b.must(err)
	return b
}

// load starts the page afresh, with its list of controls turned on, and keeps what the program prints.
func (b *tab) load() {
	b.t.Helper()
	const before = `globalThis.SIGHTLINE_CONTROLS = "{}"; globalThis.printed = []; console.log = line => printed.push(line)`
	b.must(chromedp.Do(b.ctx, chromedp.Navigate("about:blank")))
	_, err := chromedp.Call(b.ctx, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: before})
	b.must(err)
	b.must(chromedp.Do(b.ctx, chromedp.Navigate(b.address)))
	b.waitTitle("– Sightline")
}

// another opens a second tab of the same browser. end closes it with no questions, as a crash would.
func (b *tab) another() (other *tab, end func()) {
	ctx, cancel := chromedp.NewContext(b.ctx)
	b.t.Cleanup(cancel)
	other = &tab{b.t, ctx, b.address, b.downloads}
	other.load()
	return other, cancel
}

// screen is what the window says of its latest frame.
type screen struct {
	imui.Report
	Fault string
}

func (b *tab) screen() (s screen) {
	b.t.Helper()
	b.must(json.Unmarshal([]byte(b.eval("SIGHTLINE_CONTROLS")), &s))
	if s.Fault != "" {
		b.t.Fatal("the page caught a panic: " + s.Fault)
	}
	return s
}

func (b *tab) eval(expression string) string {
	b.t.Helper()
	result, err := chromedp.Run(b.ctx, chromedp.Evaluate[string](expression))
	b.must(err)
	return result
}

func (b *tab) text() string {
	var all []string
	for _, text := range b.screen().Texts {
		all = append(all, strings.TrimSpace(text.Text))
	}
	return strings.Join(all, " ")
}

func (b *tab) says(part string) bool { return strings.Contains(b.text(), part) }

func (b *tab) waitText(part string) {
	b.t.Helper()
	b.until("the text "+part, func() bool { return b.says(part) })
}

// find waits for the control whose path ends so.
func (b *tab) find(end string) (found imui.ControlInfo) {
	b.t.Helper()
	b.until("the control "+end, func() bool {
		for _, found = range b.screen().Controls {
			if strings.HasSuffix(found.Path, end) && found.Visible && !found.Disabled {
				return true
			}
		}
		return false
	})
	return found
}

func (b *tab) click(end string) {
	b.t.Helper()
	at := b.find(end).Shown.Center()
	for _, step := range []input.DispatchMouseEventType{"mouseMoved", "mousePressed", "mouseReleased"} {
		_, err := chromedp.Call(b.ctx, input.DispatchMouseEvent, input.DispatchMouseEventParams{Type: step, X: at.X, Y: at.Y, Button: "left"})
		b.must(err)
		b.frames(2)
	}
}

// name answers the question for a file's name.
func (b *tab) name(title, name string) {
	b.t.Helper()
	b.find(title + "/name")
	for _, char := range name {
		_, err := chromedp.Call(b.ctx, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: "keyDown", Key: string(char)})
		b.must(err)
	}
	b.until("the name", func() bool { return b.find(title+"/name").Value == name })
	b.press("Enter")
}

// look checks the layout, and keeps a picture if the variable SIGHTLINE_WEB_PICTURES names a folder.
func (b *tab) look(name string) {
	b.t.Helper()
	if problems := b.screen().Problems; len(problems) > 0 {
		b.t.Errorf("the layout of %q has problems: %q", name, problems)
	}
	if folder := os.Getenv("SIGHTLINE_WEB_PICTURES"); folder != "" {
		picture, err := chromedp.Run(b.ctx, chromedp.CaptureScreenshot())
		b.must(err)
		b.must(os.WriteFile(filepath.Join(folder, name+".png"), picture, 0o600))
	}
}

func (b *tab) write(path, text string) string {
	b.t.Helper()
	b.must(os.MkdirAll(filepath.Dir(path), 0o700))
	b.must(os.WriteFile(path, []byte(text), 0o600))
	return path
}

func (b *tab) must(err error) {
	b.t.Helper()
	if err != nil {
		b.t.Fatal(err)
	}
}

// until waits for a condition, letting the page draw a frame between tries.
func (b *tab) until(what string, met func() bool) {
	b.t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !met(); {
		if _, err := chromedp.Run(b.ctx, chromedp.Evaluate[bool]("new Promise(done => requestAnimationFrame(() => done(true)))", chromedp.EvalAwaitPromise)); err != nil {
			b.t.Fatalf("waiting for %s: %v", what, err)
		}
		if time.Now().After(deadline) {
			b.t.Fatalf("gave up waiting for %s; the page says: %s", what, b.text())
		}
	}
}

func (b *tab) frames(n int) { b.until("frames", func() bool { n--; return n < 0 }) }

func (b *tab) waitTitle(part string) {
	b.t.Helper()
	b.until("the title "+part, func() bool {
		status, err := chromedp.Run(b.ctx, chromedp.Evaluate[string](`document.getElementById("status").textContent`))
		if b.must(err); strings.Contains(status, "cannot run") {
			b.t.Fatal(status, "\n", b.eval(`printed.join("\n")`))
		}
		title, err := chromedp.Run(b.ctx, chromedp.Title())
		return err == nil && strings.Contains(title, part)
	})
}

func (b *tab) drop(path string) {
	b.t.Helper()
	for _, step := range []input.DispatchDragEventType{"dragEnter", "dragOver", "drop"} {
		_, err := chromedp.Call(b.ctx, input.DispatchDragEvent, input.DispatchDragEventParams{Type: step, X: 600, Y: 300,
			Data: &input.DragData{Items: []*input.DragDataItem{}, Files: []string{path}, DragOperationsMask: 1}})
		b.must(err)
	}
}

// press holds keys down in order, by their DOM codes, and lets them go.
func (b *tab) press(codes ...string) {
	b.t.Helper()
	for _, step := range []input.DispatchKeyEventType{"rawKeyDown", "keyUp"} {
		for _, code := range codes {
			_, err := chromedp.Call(b.ctx, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: step, Code: code})
			b.must(err)
			b.frames(2)
		}
	}
}

func (b *tab) download(pattern string) string {
	b.t.Helper()
	var found []string
	b.until("a download of "+pattern, func() bool {
		found, _ = filepath.Glob(filepath.Join(b.downloads, pattern))
		return len(found) > 0
	})
	return found[0]
}

func TestTheWebBuild(t *testing.T) {
	first := openTab(t)
	for _, step := range []struct {
		name string
		run  func(*tab)
	}{
		{"opens drops and downloads saves", dropAndSave},
		{"opens by a button, downloads a check's script, and has keys of its own", openAndKeys},
		{"reads and draws other scripts", otherScripts},
		{"goes on drawing while a large level loads", loadLarge},
		{"recovers the work of a tab that has gone", recoverWork},
	} {
		t.Run(step.name, func(t *testing.T) { step.run(&tab{t, first.ctx, first.address, first.downloads}) })
	}
}

func dropAndSave(b *tab) {
	t := b.t
	scene := b.write(filepath.Join(t.TempDir(), "dropped.yaml"), droppedScene)
	b.drop(scene)
	b.waitTitle("dropped.yaml")
	b.press("ControlLeft", "KeyS")
	b.name("Save the scene", "café")
	if saved, err := os.ReadFile(b.download("caf*.yaml")); err != nil || string(saved) != droppedScene {
		t.Fatalf("the saved scene is %q (%v)", saved, err)
	}
	b.waitTitle("café.yaml")

	// A run recorded here is viewed there, and what comes back still verifies.
	_, resolved, err := scenes.Load(scene)
	b.must(err)
	recording, err := replay.Source{Scene: resolved}.Record(b.ctx, replay.Change{}, 180, replay.Options{})
	b.must(err)
	bug := filepath.Join(t.TempDir(), "bug.slr")
	b.must(recording.Save(bug))
	b.drop(bug)
	b.waitTitle("bug.slr")
	b.look("recording")
	b.press("ControlLeft", "AltLeft", "KeyS")
	b.name("Save the recording", "back")
	back, err := replay.Open(b.download("back.slr"), replay.Options{})
	b.must(err)
	if divergence, err := replay.Verify(b.ctx, back, replay.Options{}); err != nil || divergence != nil || back.Hash(180) != recording.Hash(180) {
		t.Fatalf("the downloaded recording differs: %v, %v", divergence, err)
	}
}

const (
	scriptedScene = `sightline: 1
objects:
  - {id: gus, team: guards, shape: {circle: 0.4}, alert: {time_to_detect: 0.2}, sensors: {nose: {type: script, file: nose.star}}}
  - {id: thief, team: thieves, at: [3, 0], shape: {circle: 0.4}, layer: character, tags: [player]}
`
	noseScript = `settings = {"detects": setting.layers(["character"])}
alerts = True
def update(p, s, state):
    for other in p.overlap(9, s.detects):
        p.detect(other)
`
	roomMap = `<map version="1.10" orientation="orthogonal" width="2" height="1" tilewidth="16" tileheight="16">
 <tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="1" columns="1"><image source="tiles.png" width="16" height="16"/></tileset>
 <layer id="1" name="Collision" width="2" height="1"><data encoding="csv">1,1</data></layer>
 <objectgroup id="2" name="Actors"><object id="1" name="ada" class="guard" x="16" y="48"><point/></object></objectgroup>
</map>`
)

func openAndKeys(b *tab) {
	dir := b.t.TempDir()
	files := []string{b.write(filepath.Join(dir, "scripted.yaml"), scriptedScene), b.write(filepath.Join(dir, "nose.star"), noseScript)}
	_, err := chromedp.Call(b.ctx, page.SetInterceptFileChooserDialog, page.SetInterceptFileChooserDialogParams{Enabled: true})
	b.must(err)
	b.click("Canvas bar/Open")
	b.until("the browser's chooser", func() bool { return b.eval(`String(document.getElementById("chooser"))`) != "null" })
	b.must(chromedp.Do(b.ctx, chromedp.SetUploadFiles("#chooser", files)))
	b.waitTitle("scripted.yaml")

	b.click("Canvas/gus")
	b.press("Space")
	b.until("combat", func() bool { return b.find("Canvas/gus").Value == "combat" })
	b.look("run")
	b.press("F6")
	b.click("Save as check/Save…")
	b.name("Save the check", "smelt")
	b.download("nose.star")
	if _, check, err := scenes.Load(b.download("smelt.yaml")); err != nil || check.Files["nose.star"] != noseScript {
		b.t.Errorf("the downloaded check does not load with its script: %v", err)
	}

	b.click("Toolbar/File")
	b.waitText("Alt+N")
	b.look("menu")
	b.press("Escape")
	b.press("AltLeft", "KeyN")
	b.waitTitle("untitled.yaml")
}

// otherScripts needs what the web build leaves out at first: the tables of an encoding, and both fallback fonts.
func otherScripts(b *tab) {
	const name = "警備경비" // in EUC-KR below
	text := `<?xml version="1.0" encoding="EUC-KR"?>` + strings.Replace(roomMap, "ada", "\xcc\xed\xdd\xe1\xb0\xe6\xba\xf1", 1)
	b.drop(b.write(filepath.Join(b.t.TempDir(), "seoul.tmx"), text))
	b.click("Choose the walls/Use these walls")
	b.waitTitle("seoul.yaml")
	b.find("things/" + name)
	b.look("scripts")
	for _, shown := range b.screen().Texts {
		// Boxes in place of the characters would have another width.
		if size := shown.Rect.Size(); shown.Text == name && math.Abs(size.X-draw.Font{Size: size.Y}.Width(name)) < 1 {
			return
		}
	}
	b.t.Errorf("%s is not as wide as its own fonts make it", name)
}

// loadLarge waits for the job's card, which shows only after some frames have been drawn beside the job.
func loadLarge(b *tab) {
	b.drop(b.write(filepath.Join(b.t.TempDir(), "large.yaml"), string(crowd.Scene(20_000))))
	b.until("the card", func() bool {
		if strings.Contains(b.eval("document.title"), "large.yaml") {
			b.t.Fatal("the page waited until the level had loaded")
		}
		return b.says("Opening large.yaml")
	})
	b.look("loading")
}

func (b *tab) autosaved() bool {
	return strings.Contains(b.eval("Object.keys(localStorage).join()"), "autosave")
}

func recoverWork(first *tab) {
	first.must(chromedp.Do(first.ctx, chromedp.Navigate("about:blank"))) // drawing with no graphics card is dear
	b, crash := first.another()
	dir := b.t.TempDir()
	b.write(filepath.Join(dir, "maps", "room.tmx"), roomMap)
	b.drop(b.write(filepath.Join(dir, "linked.yaml"), "sightline: 1\nlevel: maps/room.tmx\nobjects: [{id: crate, at: [4, 0]}]\n"))
	b.waitText("linked.yaml does not load, so")
	b.look("waiting")
	b.drop(filepath.Join(dir, "maps"))
	b.waitTitle("linked.yaml")
	b.click("things/crate")
	b.press("KeyR")
	b.until("an autosave", b.autosaved)

	beside, closeBeside := first.another()
	if beside.says("had unsaved changes") {
		b.t.Error("the work of an open tab is offered")
	}
	closeBeside()
	crash()

	b, _ = first.another()
	b.waitText("linked.yaml had unsaved changes")
	b.look("recover")
	b.click("Lost work/Recover")
	b.waitTitle("linked.yaml •")
	b.find("things/ada")
	b.press("ControlLeft", "KeyS")
	b.name("Save the scene", "rescued")
	if saved, _ := os.ReadFile(b.download("rescued.yaml")); !strings.Contains(string(saved), "facing: 90") {
		b.t.Errorf("the recovered scene is\n%s", saved)
	}
	b.until("the autosave to go", func() bool { return !b.autosaved() })

	b.eval(`for (let size = 1 << 22; size > 8; size >>= 1) try { localStorage.setItem("filler" + size, "x".repeat(size)) } catch {}; ""`)
	b.click("things/crate")
	b.press("KeyR")
	b.waitText("Autosave is not working")
}
