//go:build unix

package cli

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"sightline/ai/sensor"
	"sightline/ai/setting"
	"sightline/sandbox/replay"
)

type stallSettings struct {
	Tick int `help:"The tick on which it stalls, or -1 for while the scene loads."`
}

// stall never returns, as the loading or the tick of a huge scene does not for a long time.
func stall() {
	_ = os.WriteFile("stalled", nil, 0o600)
	time.Sleep(time.Hour)
}

// The sensor is only in the commands that these tests start.
func init() {
	if os.Getenv("SIGHTLINE_TEST_STALLS") == "" {
		return
	}
	sensor.Register(sensor.Definition[stallSettings, struct{}]{
		Name: "stall",
		Help: "Stalls.",
		Prepare: func(s *stallSettings, _ setting.Names) error {
			if s.Tick < 0 {
				stall()
			}
			return nil
		},
		Update: func(p *sensor.Pulse, s *stallSettings, _ *struct{}) {
			if p.Tick() == s.Tick && os.Getenv("SIGHTLINE_TEST_STALLS") == "yes" {
				stall()
			}
		},
	})
}

func stalling(t *testing.T, tick int) program {
	p := program{t, t.TempDir()}
	text := fmt.Sprintf(`sightline: 1
duration: 5
objects:
  - {id: gus, team: guards, sensors: {eyes: {type: optical}, slow: {type: stall, interval: 0, tick: %d}}}
  - {id: thief, team: thieves, at: [4, 0], shape: {circle: 0.4}, layer: character, speed: 1, tags: [player]}
expect: [{object: gus, key: eyes.found, equals: true, from: 4}]
`, tick)
	if err := os.WriteFile(filepath.Join(p.dir, "s.yaml"), []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return p
}

// awaitStall reports whether the command has stalled within a generous time.
func (p program) awaitStall() bool {
	for deadline := time.Now().Add(30 * time.Second); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		if os.Remove(filepath.Join(p.dir, "stalled")) == nil {
			return true
		}
	}
	return false
}

// interrupt runs a command until it stalls, and returns what is wrong with how it then takes Ctrl-C.
func (p program) interrupt(args string, files ...string) error {
	var out bytes.Buffer
	cmd := p.command(args)
	cmd.Stdout, cmd.Stderr = &out, &out
	if err := cmd.Start(); err != nil {
		return err
	}
	defer time.AfterFunc(2*time.Minute, func() { _ = cmd.Process.Kill() }).Stop()
	stalled := p.awaitStall()
	_ = cmd.Process.Signal(os.Interrupt)
	code := exitCode(cmd.Wait())
	left, _ := filepath.Glob(filepath.Join(p.dir, "*"))
	for i := range left {
		left[i] = filepath.Base(left[i])
	}
	if !stalled || code != exitInterrupted || !strings.HasSuffix(out.String(), "sightline: interrupted\n") || !slices.Equal(left, append(files, "s.yaml")) {
		return fmt.Errorf("sightline %s exits %d, and leaves %v:\n%s", args, code, left, &out)
	}
	return nil
}

func TestCtrlCEndsACommandThatIsLoadingOrInALongTick(t *testing.T) {
	t.Setenv("SIGHTLINE_TEST_STALLS", "yes")
	var commands sync.WaitGroup
	for tick, all := range map[int][]string{
		-1: {"validate s.yaml", "export s.yaml -o o.json", "table s.yaml -o o.csv", "listen s.yaml --port 0", "import t.csv --onto s.yaml -o o.slr", "route s.yaml --to 1,1"},
		30: {"inspect s.yaml --at 3", "explain s.yaml --agent gus", "check s.yaml --junit o.xml", "render s.yaml --size 64x64 -o o.gif",
			"sweep s.yaml --vary gus.sensors.eyes.range=3,9", "diff s.yaml --set gus.sensors.eyes.range=3"},
	} {
		for _, args := range all {
			p := stalling(t, tick)
			commands.Go(func() {
				if err := p.interrupt(args); err != nil {
					t.Error(err)
				}
			})
		}
	}
	commands.Wait()
}

func TestCtrlCInALongTickLeavesAWholeRecording(t *testing.T) {
	t.Setenv("SIGHTLINE_TEST_STALLS", "yes")
	p := stalling(t, 100)
	if err := p.interrupt("run s.yaml --record o.slr", "o.slr"); err != nil {
		t.Fatal(err)
	}
	p.run(0, "verify o.slr", "exact from 0 s to 1.65 s")
	first := p.read("o.slr")
	if err := p.interrupt("run s.yaml --record o.slr --set gus.sensors.slow.tick=61", "o.slr", "o.slr.part"); err != nil {
		t.Fatal(err)
	}
	p.run(0, "verify o.slr.part", "exact from 0 s to 1 s")
	if !bytes.Equal(first, p.read("o.slr")) {
		t.Error("the earlier recording has changed")
	}
}

func TestCtrlCLosesNothingOfAListenerThatIsBehind(t *testing.T) {
	t.Setenv("SIGHTLINE_TEST_STALLS", "yes")
	p := stalling(t, 30)
	game, listener, end := p.listen("s.yaml --record link.slr --token sesame")
	_, rows, _ := strings.Cut(gameLines(4), "\n")
	_, _ = io.WriteString(game, `{"sightline_link": 1, "token": "sesame"}`+"\n"+rows)
	if !p.awaitStall() {
		t.Fatal("the listener never stalls")
	}
	// Each of these is an arrival of its own, so they fill the listener's queue, and the last wait in the socket.
	for i := range 200 {
		row := fmt.Sprintf(`{"time": %v, "id": "thief", "position": [4, 0]}`+"\n", 2+float64(i+1)/200)
		rows += row
		_, _ = io.WriteString(game, row)
		time.Sleep(time.Millisecond)
	}
	_ = listener.Signal(os.Interrupt)
	end(exitInterrupted, "what was played is in link.slr", "all its lines are in link.jsonl; to play them: sightline import link.jsonl --onto s.yaml")
	if saved := string(p.read("link.jsonl")); saved != `{"sightline_link":1}`+"\n"+rows {
		t.Errorf("%d lines are saved, which end in %q", strings.Count(saved, "\n"), saved[max(0, len(saved)-100):])
	}
	if r, err := replay.Open(filepath.Join(p.dir, "link.slr"), replay.Options{}); err != nil || r.Damage() != "" || r.Last() != 29 {
		t.Errorf("the recording is not whole up to the stall: %v", err)
	}
	t.Setenv("SIGHTLINE_TEST_STALLS", "no longer")
	p.run(0, "import link.jsonl --onto s.yaml -o all.slr", "Wrote all.slr: 3 s")
}

func TestTheLastLinesFollowTheirGreeting(t *testing.T) {
	l := &lastLines{ctx: t.Context()}
	row := append(bytes.Repeat([]byte{' '}, keptBytes/4), '\n')
	for _, game := range []string{"first", "second"} {
		l.add([]byte(`{"sightline_link":1,"game":"` + game + `"}`))
		for range 6 {
			l.add(row)
		}
	}
	if !bytes.Contains(l.greeting, []byte("second")) || len(l.lines) != 4 {
		t.Errorf("%d lines are kept, after %s", len(l.lines), l.greeting)
	}
}
