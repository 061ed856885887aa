package listener

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"sightline/ai"
	"sightline/ai/setting"
	"sightline/sandbox/link"
	"sightline/sandbox/replay"
	"sightline/sandbox/trace"
	"sightline/scenes"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

var castle = must(must(scenes.ParseDocument("castle.yaml", []byte(`sightline: 1
archetypes:
  guard:
    shape: {circle: 0.4}
    layer: character
    team: guards
    speed: 1.5
    sensors:
      eyes: {type: optical, range: 8, fov: 90, interval: 0.1}
      ears: {type: auditory, interval: 0.1}
objects:
  - {id: door, at: [3, 0], shape: {box: [0.2, 4]}, layer: wall, door: true}
  - {id: gus, archetype: guard}
  - {id: hal, archetype: guard, at: [0, 9], sensors: {eyes: {range: 5}}}
  - {id: thief, at: [6, 0], shape: {circle: 0.4}, layer: character, team: thieves}
`))).Resolve())

const hello = `{"sightline_link": 1}` + "\n"

// bench is a listener on a port of its own, and what it has been told.
type bench struct {
	*Listener
	t        testing.TB
	runs     []*trace.Run
	left     []Status
	problems []string
}

func listen(t testing.TB, o Options) *bench {
	b := &bench{t: t}
	o.Left = func(s Status) { b.left = append(b.left, s) }
	o.Stream.Tolerance = trace.DefaultTolerance()
	o.Stream.Start = func(s *scenes.Scene) (*replay.Session, error) { return replay.StartLinked(s, "", replay.Options{}) }
	o.Stream.Ended = func(r *trace.Run) { b.runs = append(b.runs, r) }
	o.Stream.Problem = func(text string) { b.problems = append(b.problems, text) }
	if o.Stream.Onto == nil {
		o.Stream.Onto = func(link.Greeting) *scenes.Scene { return castle }
	}
	b.Listener = must(Listen(o))
	t.Cleanup(b.Close)
	return b
}

// until pumps until a condition holds.
func (b *bench) until(what string, done func() bool) {
	b.t.Helper()
	for deadline := time.Now().Add(time.Minute); !done(); b.Pump(time.Millisecond) {
		if time.Now().After(deadline) {
			b.t.Fatalf("waited in vain for %s; the problems are %q", what, b.problems)
		}
		ctx, cancel := context.WithTimeout(b.t.Context(), time.Millisecond)
		_ = b.Wait(ctx)
		cancel()
	}
}

func (b *bench) set(path, value string) {
	b.t.Helper()
	if err := b.Run().Session().Apply(scenes.Command{Set: setting.Map[setting.Value]{{Name: path, Value: must(scenes.ParseValue(value))}}}); err != nil {
		b.t.Fatal(err)
	}
}

// raw is a game that writes its own lines.
type raw struct {
	net.Conn
	b     *bench
	lines chan string
}

func (b *bench) dial(text string) *raw {
	g := &raw{Conn: must(net.Dial("tcp", b.Address())), b: b, lines: make(chan string, 10_000)}
	b.t.Cleanup(func() { _ = g.Close() })
	go func() {
		in := bufio.NewScanner(g)
		for in.Buffer(nil, 1<<24); in.Scan(); {
			g.lines <- in.Text()
		}
		g.lines <- "closed"
	}()
	g.say(text)
	return g
}

func (g *raw) say(text string) { _, _ = io.WriteString(g, text) }

func (g *raw) expect(pieces ...string) string {
	g.b.t.Helper()
	g.b.until("a line with "+pieces[0], func() bool { return len(g.lines) > 0 })
	line := <-g.lines
	for _, piece := range pieces {
		if !strings.Contains(line, piece) {
			g.b.t.Fatalf("the line %.600s lacks %s", line, piece)
		}
	}
	return line
}

func TestValuesGoBackInTheGamesUnits(t *testing.T) {
	b := listen(t, Options{})
	g := b.dial(`{"sightline_link": 1, "game": "Castle", "units_per_metre": 32, "y_down": true, "angles": "rad", "cone_angles": "half"}
{"time": 0, "id": "gus", "position": [0, 0]}
{"time": 0}
`)
	g.expect(`{"sightline_link":1,"tuning":{`, `"range":256`, `"half_fov":0.785398163397`, `"characters":{"thief":`)
	b.until("the run", func() bool { return b.Run() != nil })
	exactly := func(want string) {
		t.Helper()
		if got := g.expect(`"`); got != want {
			t.Errorf("%s, want %s", got, want)
		}
	}
	b.set("guard.sensors.eyes.range", "12") // which hal overrides
	exactly(`{"set":{"gus.sensors.eyes.range":384}}`)
	g.say(`{"time": 1, "id": "g7", "archetype": "guard", "position": [64, 0]}` + "\n" + `{"time": 2}` + "\n")
	exactly(`{"set":{"g7.sensors.eyes.range":384}}`)
	b.set("hal.sensors.eyes.offset", "[1, 2]")
	exactly(`{"set":{"hal.sensors.eyes.offset":[32,-64]}}`)
	b.set("hal.sensors.ears", "false")
	exactly(`{"set":{"hal.sensors.ears":null}}`)
	b.set("hal.leash", "2")
	g.expect(`{"set":{"hal.leash":{"radius":64,`)
	b.set("hal.leash", "false")
	exactly(`{"set":{"hal.leash":null}}`)
	b.Pause(true)
	b.Step(2)
	exactly(`{"pause":true}`)
	exactly(`{"step":2}`)
	g.say("{oops\n")
	g.expect(`{"error":"line 6: the row is not valid JSON`)
	if s, linked := b.Status(); !linked || s.Greeting.Game != "Castle" || s.Lines != 6 || s.Problems != 1 {
		t.Errorf("the status is %+v", s)
	}
	g.say(hello)
	exactly(`{"pause":false}`)
	g.expect(`"engine":"plain"`, `"range":8`)
}

func TestEverySettingOfAnObjectIsSentOrOwnedByTheGame(t *testing.T) {
	if got, all := len(tunables()), len(setting.Of[scenes.Object]().Fields); got+len(gameOwned) != all {
		t.Errorf("%d are sent and %d are not, of %d", got, len(gameOwned), all)
	}
}

func TestAnArchetypesChangeReachesEachAgentAsItsOwn(t *testing.T) {
	scene, tuner := castle, newTuner(link.Greeting{UnitsPerMetre: 10})
	must(tuner.answer(scene))
	for _, step := range []struct{ settings, want string }{
		{"{hal.sensors.eyes.range: 8, hal.speed: 2}", `{"hal.sensors.eyes.range":80,"hal.speed":20}`},
		{"{guard.sensors.eyes.fov: 60}", `{"gus.sensors.eyes.fov":60,"hal.sensors.eyes.fov":60}`},
		{"{guard.sensors.eyes.range: 3, guard.speed: 2}", `{"gus.sensors.eyes.range":30,"gus.speed":20}`},
		// They end up alike, from different starts.
		{"{guard.sensors.eyes.range: 8, guard.sensors.eyes.fov: 50}", `{"gus.sensors.eyes.range":80,"gus.sensors.eyes.fov":50,"hal.sensors.eyes.fov":50}`},
	} {
		for _, e := range must(scenes.ParseValue(step.settings)).Map {
			scene = must(scene.Set(e.Key, e.Value))
		}
		if got := string(must(tuner.changes(scene))); got != `{"set":`+step.want+`}` {
			t.Errorf("%s sends %s, want %s", step.settings, got, step.want)
		}
	}
}

func TestASkipOfTheClockIsPlayedOverManyPumps(t *testing.T) {
	const start = hello + `{"time": 0, "id": "gus", "position": [0, 0]}` + "\n" + `{"time": 5, "id": "gus", "position": [1, 0]}` + "\n"
	for name, next := range map[string]string{"a frame's end": `{"time": 5}`, "a row": `{"time": 6, "log": "x"}`, "an earlier time": `{"time": 0}`, "a greeting": hello, "nothing": ""} {
		t.Run(name, func(t *testing.T) {
			var b *bench
			ticks := 0
			b = listen(t, Options{Stream: trace.Stream{Played: func(*trace.Run) {
				ticks++
				b.deadline = time.Now() // each tick takes all of the budget
			}}})
			_ = b.dial(start + next).Conn.(*net.TCPConn).CloseWrite()
			b.until("the game to go", func() bool {
				if ticks > 2 {
					t.Fatalf("one Pump played %d ticks", ticks)
				}
				ticks = 0
				return len(b.left) > 0
			})
			if last := b.runs[0].Session().Recording().Last(); last < 5*ai.TickRate || len(b.problems) > 0 {
				t.Errorf("the run ends on tick %d, with %q", last, b.problems)
			}
		})
	}
}

func TestStrangersAreTurnedAway(t *testing.T) {
	short := usualLimits
	short.greet = 50 * time.Millisecond
	b := listen(t, Options{Token: "sesame", limits: short})
	greeting := `{"sightline_link": 1, "token": "sesame"}` + "\n"
	for _, text := range []string{"POST / HTTP/1.1\r\nHost: x\r\n\r\n" + greeting, `{"time": 0}` + "\n" + greeting, ""} {
		b.dial(text).expect("closed")
	}
	for text, want := range map[string]string{hello: "lacks the token", `{"sightline_link": 7, "token": "sesame"}` + "\n": "version 7"} {
		g := b.dial(text)
		g.expect(`{"error":"line 1: `, want)
		g.expect("closed")
	}
	g := b.dial(`{"sightline_link": 1, "token": "sesame", "scene": {"level": "a.tmx"}}` + "\n")
	g.expect("may not have level")
	g.expect("closed")
	if len(b.runs)+len(b.left) > 0 {
		t.Error("a stranger has counted as a game")
	}
}

func TestOnlyLoopbackNeedsNoToken(t *testing.T) {
	for host, refused := range map[string]bool{"": false, "localhost": false, "::1": false, "0.0.0.0": true, "::": true, "192.0.2.1": true, "example.test": true} {
		if _, err := (Options{Host: host}).address(); (err != nil) != refused {
			t.Errorf("%q gives %v", host, err)
		}
	}
	if _, err := (Options{Host: "192.0.2.1", Token: "sesame"}).address(); err != nil {
		t.Error(err)
	}
}

func TestOneGameAtATime(t *testing.T) {
	patient, hasty := usualLimits, usualLimits
	patient.yield, patient.patience = time.Hour, time.Millisecond
	hasty.yield, hasty.patience = 0, time.Minute
	b := listen(t, Options{limits: patient})
	b.dial(hello).expect("tuning")
	b.dial(hello).expect("another game is linked")

	b = listen(t, Options{limits: hasty})
	first := b.dial(hello + `{"time": 0, "id": "gus", "position": [1, 1]}` + "\n")
	first.expect("tuning")
	b.until("silence", func() bool { return b.gate.current.Load().silence() > 0 })
	b.dial(hello).expect("tuning")
	first.expect("closed")
	if len(b.runs) != 1 {
		t.Errorf("the silent game has left %d runs", len(b.runs))
	}
}

func TestASilentGameIsClosedAndKept(t *testing.T) {
	short := usualLimits
	short.silence = 20 * time.Millisecond
	b := listen(t, Options{limits: short})
	b.dial(hello + `{"time": 0, "id": "gus", "position": [1, 1]}` + "\n")
	b.until("the game to be closed", func() bool { return len(b.left) == 1 })
	if len(b.runs) != 1 || !strings.Contains(b.left[0].Why, "silent") {
		t.Errorf("%d runs, and %+v", len(b.runs), b.left)
	}
}

func TestAFloodIsCountedAndTheLinkGoesOn(t *testing.T) {
	b := listen(t, Options{})
	g := b.dial(hello)
	go func() {
		g.say(strings.Repeat("nonsense\n", 50_000) + strings.Repeat("x", trace.MaxGreeting+1) + "\n")
		g.say(`{"time": 0, "id": "gus", "position": [1, 1]}` + "\n" + `{"time": 1}` + "\n")
		_ = g.Conn.(*net.TCPConn).CloseWrite()
	}()
	b.until("the end", func() bool { return len(b.left) == 1 })
	if s := b.left[0]; s.Problems != 50_001 || s.Lines != 50_004 || len(b.problems) > 1000 || b.runs[0].Duration != 1 {
		t.Errorf("%+v, with %d problems told", s, len(b.problems))
	}
}

func TestClosingPlaysWhatHasArrived(t *testing.T) {
	b := listen(t, Options{})
	g := b.dial(hello)
	g.expect("tuning")
	g.say(`{"time": 0, "id": "gus", "position": [1, 1]}` + "\n" + `{"time": 2, "id": "gus", "position": [2, 1]}` + "\n")
	if err := b.Wait(t.Context()); err != nil {
		t.Fatal(err)
	}
	b.Close()
	if len(b.runs) != 1 || b.runs[0].Duration != 2 {
		t.Errorf("the runs are %v", b.runs)
	}
}

// play is one frame of a game on the Go client.
func play(c *link.Client, frame int) {
	c.Pose("gus", 0, 0, 0, link.Text("tier", "unaware"))
	c.Pose("thief", 6+float64(frame)/100, 0, 0)
	if frame >= 20 {
		c.Pose(`g "é"`, 2, 5, 90, link.Text("archetype", "guard"))
	}
	c.State("door", link.Bool("open", frame >= 30))
	if frame == 40 {
		c.Event("gus", link.Text("log", "who goes\nthere?"), link.JSON("draw", []map[string][][2]float64{{"line": {{0, 0}, {1, 1}}}}))
		c.Event("", link.Text("mark", "bug"))
	}
	c.EndFrame(ai.Seconds(frame))
}

func TestTheClientsFileImportsAsItsLinkRecords(t *testing.T) {
	b, file := listen(t, Options{}), filepath.Join(t.TempDir(), "log.jsonl")
	for _, o := range []link.Options{{Address: b.Address()}, {File: file}} {
		c := link.Dial(o)
		for frame := range 200 {
			play(c, frame)
		}
		go c.Close()
	}
	b.until("the game to end", func() bool {
		text, _ := os.ReadFile(file)
		return len(b.left) == 1 && bytes.HasSuffix(text, fmt.Appendf(nil, "{\"time\":%v}\n", ai.Seconds(199)))
	})
	var linked, imported bytes.Buffer
	must(b.runs[0].Session().Recording().WriteTo(&linked))
	must(must(must(trace.Open(file, castle, trace.Options{})).Record(t.Context(), replay.Options{})).WriteTo(&imported))
	if !bytes.Equal(linked.Bytes(), imported.Bytes()) || len(b.problems) > 0 {
		t.Errorf("the recordings are of %d and %d bytes; %q", linked.Len(), imported.Len(), b.problems)
	}
	if r := b.runs[0]; r.Session().Recording().Last() != 199 || len(r.Disagreements) != 1 || len(r.Objects) != 4 {
		t.Errorf("%+v, %v", r.Report, r.Disagreements)
	}
}

func TestTheClientIsTunedPausedAndComesBack(t *testing.T) {
	b := listen(t, Options{})
	c := link.Dial(link.Options{Address: b.Address(), Greeting: link.Greeting{UnitsPerMetre: 2}, Report: func(string) {}})
	defer func() { go c.Close() }()
	frame, ranges := 30, map[string]float64{}
	turn := func() {
		for _, change := range c.Changes() {
			if change.Path == "sensors.eyes.range" {
				ranges[change.Object] = change.Number()
			}
		}
		if !c.Paused() {
			frame++
		}
		play(c, frame)
	}
	await := func(what string, done func() bool) {
		t.Helper()
		b.until(what, func() bool {
			turn()
			return done()
		})
	}
	await("the tuning", func() bool { return fmt.Sprint(ranges) == `map[g "é":16 gus:16 hal:10]` && b.Run() != nil })
	b.set("guard.sensors.eyes.range", "3")
	await("the change", func() bool { return fmt.Sprint(ranges) == `map[g "é":6 gus:6 hal:10]` })
	b.Pause(true)
	await("the pause", func() bool { return b.Run().Paused })
	held, tick := frame, b.Run().Session().Frame().Tick()
	b.Step(3)
	await("the steps", func() bool { return b.Run().Session().Frame().Tick() >= tick+3 })
	if turn(); frame != held+3 {
		t.Errorf("3 steps have played %d frames", frame-held)
	}
	// The door was opened once, on the first connection.
	b.Drop("the test says so")
	await("a second run", func() bool { return b.Run() != nil && frame > held+10 })
	if door, _ := b.Run().Session().Frame().Find("door"); !door.Open || len(b.runs) != 1 {
		t.Errorf("after %d runs, the door is shut", len(b.runs))
	}
	c.Restart(link.Greeting{Level: "Cellar", Scene: json.RawMessage(`{"objects": [{"id": "rat"}]}`)})
	await("a third run", func() bool { return b.Run() != nil && b.Run().Greeting.Level == "Cellar" })
	if _, ok := b.Run().Session().Frame().Find("rat"); !ok || len(b.runs) != 2 {
		t.Errorf("after %d runs, the new level is missing", len(b.runs))
	}
}

// frozen accepts one connection on a port of its own, and reads nothing until it is told to.
func frozen(t testing.TB) (address string, thaw func() net.Conn) {
	socket := must(net.Listen("tcp", "127.0.0.1:0"))
	t.Cleanup(func() { _ = socket.Close() })
	return socket.Addr().String(), func() net.Conn { return must(socket.Accept()) }
}

func TestAFrozenListenerCostsPosesButNoEvents(t *testing.T) {
	const frames, agents = 6000, 100
	address, thaw := frozen(t)
	c := link.Dial(link.Options{Address: address})
	for frame := range frames {
		for range agents {
			c.Pose("a-guard-with-a-long-name", 1.2345678, 2.3456789, 3.456789)
		}
		c.Event("", link.Text("mark", fmt.Sprint(frame)))
		c.EndFrame(ai.Seconds(frame))
	}
	conn := thaw()
	defer func() { _ = conn.Close() }()
	poses, marks := 0, []string(nil)
	for in := bufio.NewScanner(conn); len(marks) < frames && in.Scan(); {
		if _, mark, ok := strings.Cut(in.Text(), `"mark":`); ok {
			marks = append(marks, mark)
		} else if strings.Contains(in.Text(), "position") {
			poses++
		}
	}
	go c.Close()
	if len(slices.Compact(marks)) != frames || poses == 0 || poses > frames*agents/2 {
		t.Errorf("%d marks and %d poses have come", len(marks), poses)
	}
}
