package main

import (
	"context"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"sightline/internal/testneed"
	"sightline/sandbox/replay"
	"sightline/scenes"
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
	downloads string
}

func openTab(t *testing.T) *tab {
	chromium := testneed.Program(t, "chromium", "chromium-browser", "google-chrome")
	dist := t.TempDir()
	release(t, dist, "web")
	server := httptest.NewServer(http.FileServer(http.Dir(filepath.Join(dist, "web"))))
	t.Cleanup(server.Close)

	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Minute)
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

	b := &tab{t, ctx, t.TempDir()}
	b.must(chromedp.Do(ctx, chromedp.Navigate(server.URL)))
	_, err := chromedp.CallBrowser(ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: browser.SetDownloadBehaviorBehaviorAllow, DownloadPath: b.downloads})
	b.must(err)
	return b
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
	for !met() {
		if _, err := chromedp.Run(b.ctx, chromedp.Evaluate[bool]("new Promise(done => requestAnimationFrame(() => done(true)))", chromedp.EvalAwaitPromise)); err != nil {
			b.t.Fatalf("waiting for %s: %v", what, err)
		}
	}
}

func (b *tab) frames(n int) { b.until("frames", func() bool { n--; return n < 0 }) }

func (b *tab) waitTitle(part string) {
	b.t.Helper()
	b.until("the title "+part, func() bool {
		status, err := chromedp.Run(b.ctx, chromedp.Evaluate[string](`document.getElementById("status").textContent`))
		if b.must(err); strings.Contains(status, "cannot run") {
			b.t.Fatal(status)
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
	b.waitTitle(filepath.Base(path))
}

// press holds keys down in order, by their DOM codes, and lets them go.
func (b *tab) press(codes ...string) {
	b.t.Helper()
	for _, step := range []input.DispatchKeyEventType{"rawKeyDown", "keyUp"} {
		for _, code := range codes {
			_, err := chromedp.Call(b.ctx, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: step, Code: code})
			b.must(err)
			b.frames(3)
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

func TestTheWebBuildOpensDropsAndDownloadsSaves(t *testing.T) {
	b := openTab(t)
	b.waitTitle("– Sightline")
	scene := filepath.Join(t.TempDir(), "dropped.yaml")
	b.must(os.WriteFile(scene, []byte(droppedScene), 0o600))
	b.drop(scene)
	b.press("ControlLeft", "KeyS")
	if saved, err := os.ReadFile(b.download("*.yaml")); err != nil || string(saved) != droppedScene {
		t.Fatalf("the saved scene is %q (%v)", saved, err)
	}

	// A run recorded here is viewed there, and what comes back still verifies.
	_, resolved, err := scenes.Load(scene)
	b.must(err)
	recording, err := replay.Source{Scene: resolved}.Record(b.ctx, replay.Change{}, 180, replay.Options{})
	b.must(err)
	bug := filepath.Join(t.TempDir(), "bug.slr")
	b.must(recording.Save(bug))
	b.drop(bug)
	b.frames(10)
	if path := os.Getenv("SIGHTLINE_WEB_PICTURE"); path != "" {
		picture, err := chromedp.Run(b.ctx, chromedp.CaptureScreenshot())
		b.must(err)
		b.must(os.WriteFile(path, picture, 0o600))
	}
	b.press("ControlLeft", "AltLeft", "KeyS")
	back, err := replay.Open(b.download("*.slr"), replay.Options{})
	b.must(err)
	if divergence, err := replay.Verify(b.ctx, back, replay.Options{}); err != nil || divergence != nil || back.Hash(180) != recording.Hash(180) {
		t.Fatalf("the downloaded recording differs: %v, %v", divergence, err)
	}
}
