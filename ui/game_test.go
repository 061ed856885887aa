package ui

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"sightline/ai"
	"sightline/sandbox/link"
	"sightline/sandbox/replay"
	"sightline/scenes"
	"sightline/ui/internal/desktest"
	"sightline/ui/internal/gamelink"
)

const cellar = `{"layers": ["stone", "character"],
	"archetypes": {"sentry": {"shape": {"circle": 0.4}, "layer": "character", "team": "guards", "speed": 1,
		"sensors": {"eyes": {"type": "optical", "range": 4, "interval": 0.1, "obstructed_by": ["stone"]}}}},
	"objects": [
		{"id": "pillar", "at": [3, 3], "shape": {"box": [1, 1]}, "layer": "stone"},
		{"id": "gus", "archetype": "sentry"},
		{"id": "thief", "at": [6, 0], "shape": {"circle": 0.4}, "layer": "character", "team": "thieves", "speed": 2, "tags": ["player"]}]}`

// smallGame has a guard who sees as far as he is told to, ten units to the metre.
type smallGame struct {
	*desktest.Window
	t      *testing.T
	client *link.Client
	frame  int
	reach  float64
	blind  bool
}

var cellarGreeting = link.Greeting{Game: "Castle", UnitsPerMetre: 10, Scene: json.RawMessage(cellar)}

func linkUp(t *testing.T) *smallGame { return linkUpTo(t, "sightline: 1\n", "", 40) }

// linkUpTo links the game to a scene in a variant, and waits for the guard to be told his reach.
func linkUpTo(t *testing.T, scene, variant string, reach float64) *smallGame {
	l := gamelink.New(gamelink.Options{})
	g := &smallGame{t: t, Window: desktest.Open(t, scene, append(plugins[1:len(plugins):len(plugins)], l.Install)...)}
	if err := g.Stage.ShowVariant(variant); err != nil {
		t.Fatal(err)
	}
	g.Click("Bottom/Game", "Game/Listen")
	g.WaitValue("Link", "Waiting for a game")
	g.client = link.Dial(link.Options{Address: l.Address(), Greeting: cellarGreeting, Report: func(string) {}})
	t.Cleanup(func() { go g.client.Close() })
	g.until("the run", func() bool { return g.Stage.Run() != nil && g.Stage.Run().Tick() > 30 && g.reach == reach })
	return g
}

// until plays the game and the window, a frame each by turns.
func (g *smallGame) until(what string, done func() bool) {
	g.t.Helper()
	for deadline := time.Now().Add(time.Minute); !done(); g.Frames(1) {
		if time.Now().After(deadline) {
			g.t.Fatalf("waited in vain for %s. The window says: %s", what, g.Text())
		}
		for _, change := range g.client.Changes() {
			if change.Object == "gus" && change.Path == "sensors.eyes.range" {
				g.reach = change.Number()
			}
		}
		if !g.client.Paused() {
			g.frame++
		}
		g.client.Pose("gus", 0, 0, 0, link.Bool("eyes.found", g.reach > 60 && !g.blind))
		g.client.Pose("thief", 60, float64(g.frame%20)/10, 0)
		g.client.EndFrame(ai.Seconds(g.frame))
		time.Sleep(time.Millisecond) // lets the sockets' goroutines run
	}
}

func (g *smallGame) play(ticks int) {
	g.t.Helper()
	end := g.frame + ticks
	g.until("the game to go on", func() bool { return g.frame >= end })
}

func TestALinkedGameIsTunedPausedAndKept(t *testing.T) {
	g := linkUp(t)
	run := g.Stage.Run()
	if g.Value("Link") != "Castle" || g.Value("Mode") != "Live game" {
		t.Fatal(g.Text())
	}
	g.Click("Canvas/gus")
	g.Enter("Inspector/eyes/range", "8")
	g.until("the game to be tuned", func() bool { return g.reach == 80 && g.Value("Canvas/gus") == "combat" })
	g.CheckLayout()

	g.Click("Toolbar/Play")
	g.until("the pause", func() bool { return run.Game().Paused })
	frame, tick := g.frame, run.Tick()
	g.Click("Toolbar/Step")
	g.until("a step", func() bool { return run.Tick() == tick+1 })
	if g.frame != frame+1 || g.Value("Link") != "Castle, paused" {
		t.Errorf("a step plays %d frames", g.frame-frame)
	}
	g.Click("Toolbar/Play")
	g.play(5)

	// Looking back does not stop the game.
	run.Step(-20)
	tick = run.Tick()
	g.Key("F7")
	g.until("Why", func() bool { return g.HasText("gus sees thief") && run.Recording().Last() > tick+40 })
	if run.Tick() != tick || g.Value("Mode") != "Game replay" {
		t.Errorf("the cursor has gone from %d to %d", tick, run.Tick())
	}
	g.Key("F6")
	g.until("the check", func() bool { return g.HasText("thief") && len(g.Jobs.Running()) == 0 && g.Has("Save as check/Cancel") })
	g.Key("Escape", "End")
	g.play(5)
	if !run.Live() || g.Stage.Do(scenes.Command{Remove: "gus"}) == nil {
		t.Error("the run is not live, or takes a move that is the game's to make")
	}

	// A restart keeps the tuned value and the first run. Keep then writes a scene that stands alone.
	g.client.Restart(cellarGreeting)
	g.reach = 0
	g.until("a second run", func() bool { return g.Stage.Run() != run && g.reach == 80 })
	g.Click("Toolbar/Keep")
	g.ExpectSource("sentry", "stone", "range: 8")
	if err := g.Stage.Draft().Problem(); err != nil || strings.Contains(g.Source(), "kinematic") || strings.Contains(g.Source(), "pillar") {
		t.Errorf("%v in\n%s", err, g.Source())
	}
	if d, err := replay.Verify(t.Context(), run.Recording(), replay.Options{}); d != nil || err != nil || run.Unsaved() != "the game's moves" {
		t.Errorf("the first run: %v, %v, %q", d, err, run.Unsaved())
	}
}

func TestAVariantIsAppliedOnceToWhatIsKeptFromAGame(t *testing.T) {
	g := linkUpTo(t, "sightline: 1\nvariants:\n  hard: {multiply: {'g*.sensors.eyes.range': 1.25}}\n", "hard", 50)
	run := g.Stage.Run()
	g.Click("Canvas/gus")
	g.Enter("Inspector/eyes/fov", "70")
	g.Click("Toolbar/Keep")
	g.ExpectSource("range: 4", "fov: 70")
	g.client.Restart(cellarGreeting)
	g.reach = 0
	g.until("a second run", func() bool { return g.Stage.Run() != run && g.reach > 0 })
	if g.reach != 50 {
		t.Errorf("the guard is told %v, from\n%s", g.reach, g.Source())
	}
}

func TestADisagreementPausesTheGameAndAForkMendsIt(t *testing.T) {
	g := linkUp(t)
	run := g.Stage.Run()
	g.Click("Canvas/gus")
	g.Enter("Inspector/eyes/range", "8")
	g.until("the game to be tuned", func() bool { return g.reach == 80 })
	g.play(30)
	g.Key("F9")
	g.Click("Pause when/Condition", "differs in the game", "Pause when/Add")
	g.Key("Escape")
	g.WaitText("Agrees with the game")
	g.client.Event("gus", link.Text("log", "shuts his eyes"))
	g.client.Event("", link.Text("mark", "here"))
	g.blind = true
	g.until("the breakpoint", func() bool { return run.Game().Paused })
	marks := run.Recording().Bookmarks()
	if len(marks) != 1 || run.Tick() != marks[0].Tick || !g.Has("First disagreement") || !g.HasText("shuts his eyes") {
		t.Fatalf("it is paused at %d, and the game marked %v: %s", run.Tick(), marks, g.Text())
	}
	g.CheckLayout()

	g.Key("F8")
	g.Enter("Add a change/Value", "2")
	g.until("the fork", func() bool { return g.Stage.Run() != run && g.Has("Keep in the scene") })
	g.WaitText("First difference gus's detections") // the comparison moves the button down
	g.WaitJobs()
	g.Click("Keep in the scene")
	g.ExpectSource("range: 2")
	g.until("the kept value to reach the game", func() bool { return g.reach == 20 })
	g.Click("Game/Go live")
	if g.Stage.Run() != run || g.Setting("gus.sensors.eyes.range") != "2" || len(run.Tuned()) > 0 {
		t.Errorf("the game's run has %s, and %v tuned", g.Setting("gus.sensors.eyes.range"), run.Tuned())
	}

	// A run that is removed makes way for a new one, and a game that dies leaves its run.
	g.Stage.Remove(run)
	g.until("a new run", func() bool { return g.Stage.Run() != nil && g.Stage.Run().Game() != nil && g.Stage.Run().Tick() > 5 })
	run = g.Stage.Run()
	go g.client.Close()
	g.WaitValue("Link", "Waiting for a game")
	if got := fmt.Sprint(g.Value("Mode"), g.Stage.Has(run), run.Session() == nil); got != "Replaytrue true" {
		t.Error(got)
	}
}
