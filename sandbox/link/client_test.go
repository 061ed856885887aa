package link

import (
	"encoding/json"
	"fmt"
	"go/build"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// The client is tested against the real listener in that package.

func TestItNeedsOnlyTheStandardLibrary(t *testing.T) {
	p, err := build.ImportDir(".", 0)
	if err != nil {
		t.Fatal(err)
	}
	for _, path := range p.Imports {
		if first, _, _ := strings.Cut(path, "/"); first == "sightline" || strings.Contains(first, ".") {
			t.Errorf("it imports %s", path)
		}
	}
}

func TestAnyValueGivesValidLinesAndStateIsSentOnce(t *testing.T) {
	file := filepath.Join(t.TempDir(), "log.jsonl")
	c := Dial(Options{File: file, Greeting: Greeting{Game: "Castle", YDown: true}})
	c.Pose("a \"b\"\n\xff", math.NaN(), 1e21, math.Inf(1), JSON("draw", math.NaN()))
	for frame := range 3 {
		c.State("door", Bool("open", frame == 2))
		c.EndFrame(float64(frame))
	}
	c.Close()
	<-c.done
	text, _ := os.ReadFile(file)
	want := `{"sightline_link":1,"game":"Castle","y_down":true}
{"time":0,"id":"a \"b\"\n\ufffd","position":[null,1e+21],"facing":null,"draw":null}
{"time":0,"id":"door","open":false}
{"time":0}
{"time":1}
{"time":2,"id":"door","open":true}
{"time":2}
`
	if string(text) != want {
		t.Errorf("it writes\n%s", text)
	}
}

func TestChangesComeAsLeavesInOrder(t *testing.T) {
	c := &Client{tuning: tuning{spawned: map[string]string{}}}
	c.Pose("g7", 0, 0, 0, Text("archetype", "guard"))
	c.receive([]byte(`{"tuning": {"archetypes": {"guard": {"speed": 1}}, "agents": {"gus": {"sensors": {"eyes": {"range": 8}, "ears": {"detects": ["a"]}}}}}}`))
	c.receive([]byte(`nonsense`))
	c.receive([]byte(`{"set": {"g7.speed": 2, "gus.leash": {"radius": 3}}}`))
	var got []string
	for _, change := range c.Changes() {
		got = append(got, fmt.Sprint(change.Object, " ", change.Path, "=", string(change.Value)))
	}
	if want := `gus sensors.eyes.range=8, gus sensors.ears.detects=["a"], g7 speed=1, g7 speed=2, gus leash.radius=3`; strings.Join(got, ", ") != want {
		t.Error(got)
	}
	if len(c.Changes()) > 0 || (Change{Value: json.RawMessage(`"manual"`)}).Number() != 0 {
		t.Error("a change comes twice, or a word is a number")
	}
}
