package trace

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"sightline/ai"
	"sightline/ai/setting"
	"sightline/physics2d/geom"
	"sightline/sandbox"
	"sightline/sandbox/link"
	"sightline/sandbox/replay"
	"sightline/scenes"
)

var castle = must(must(scenes.ParseDocument("castle.yaml", []byte(`sightline: 1
properties: {alarm: false}
lights: [{id: torch, at: [3, 0]}]
archetypes:
  guard:
    shape: {circle: 0.4}
    layer: character
    team: guards
    speed: 1.5
    health: 10
    leash: 100
    sensors:
      eyes: {type: optical, range: 8, interval: 0.1, phase: 0}
      ears: {type: auditory, interval: 0.1, phase: 0}
objects:
  - {id: door, at: [3, 0], shape: {box: [0.2, 4]}, layer: wall, door: true}
  - {id: gus, archetype: guard}
  - {id: thief, at: [6, 0], shape: {circle: 0.4}, layer: character, team: thieves, properties: {gold: 0}}
`))).Resolve())

const hello = `{"sightline_link": 1}` + "\n"

// streamed is what came of some lines.
type streamed struct {
	runs     []*Run
	problems []string
	refusal  error
}

func stream(onto *scenes.Scene, text string) streamed { return hurried(onto, text, nil) }

// hurried streams some lines, and goes on each time that it is overdue.
func hurried(onto *scenes.Scene, text string, overdue func() bool) (got streamed) {
	s := &Stream{
		Overdue:   overdue,
		Tolerance: DefaultTolerance(),
		Onto:      func(link.Greeting) *scenes.Scene { return onto },
		Start: func(scene *scenes.Scene) (*replay.Session, error) {
			return replay.StartLinked(scene, "", replay.Options{})
		},
		Ended:   func(r *Run) { got.runs = append(got.runs, r) },
		Problem: func(text string) { got.problems = append(got.problems, text) },
	}
	for line := range strings.Lines(text) {
		for again := true; again; again = errors.Is(got.refusal, ErrUnfinished) {
			got.refusal = s.Line([]byte(line))
		}
		if got.refusal != nil {
			break
		}
	}
	for closed := false; !closed; {
		closed = s.TryClose()
	}
	return got
}

// reread returns a run's recording as a file gives it back, and fails unless it verifies.
func reread(t *testing.T, r *Run) *replay.Recording {
	t.Helper()
	var file bytes.Buffer
	must(r.Session().Recording().WriteTo(&file))
	recording := must(replay.Read("t.slr", file.Bytes(), replay.Options{}))
	if d, err := replay.Verify(t.Context(), recording, replay.Options{}); d != nil || err != nil {
		t.Fatalf("it does not verify: %v %v", d, err)
	}
	return recording
}

// only returns the one run of some lines that have no problem.
func only(t *testing.T, onto *scenes.Scene, text string) (*Run, *replay.Recording) {
	t.Helper()
	got := stream(onto, text)
	if len(got.runs) != 1 || len(got.problems) > 0 || got.refusal != nil {
		t.Fatalf("%d runs, with %q and %v", len(got.runs), got.problems, got.refusal)
	}
	return got.runs[0], reread(t, got.runs[0])
}

func eventsOf(r *replay.Recording, kinds ...scenes.EventKind) (told []string) {
	for _, e := range r.AppendEvents(nil, 0, r.Last()) {
		if slices.Contains(kinds, e.Kind) {
			told = append(told, fmt.Sprint(e.Tick, " ", e))
		}
	}
	return told
}

// story has every kind of row, in a game of 32 units a metre with Y down and radians.
const story = `{"time": 10, "id": "gus", "position": [0, 0], "facing": 0, "tier": "unaware", "eyes": {"found": false}}
{"time": 10, "id": "thief", "position": [192, 0], "health": 9}
{"time": 10, "id": "door", "open": false}
{"time": 10, "id": "torch", "on": false}
{"time": 10.5, "id": "g7", "archetype": "guard", "position": [-64, 32], "facing": 1.5707963}
{"time": 10.5, "id": "thief", "position": [192, 0], "properties": {"GOLD": 3, "hood": true}, "stance": "crouch"}
{"time": 11, "id": "door", "open": true}
{"time": 11, "id": "torch", "on": true}
{"time": 11, "properties": {"alarm": true}}
{"time": 11, "id": "g7", "position": [-64, 32]}
{"time": 11, "id": "thief", "position": [192, 0]}
{"time": 11.5, "command": {"damage": {"object": "GUS", "amount": 50, "source": "thief"}}}
{"time": 11.5, "command": {"noise": {"position": [32, 64], "radius": 64}}}
{"time": 11.5, "id": "gus", "log": "flanks left", "draw": [{"line": [[0, 0], [64, 32]]}, {"circle": {"at": [64, 32], "radius": 16}, "color": "#ff0000"}]}
{"time": 11.5, "id": "g7", "position": [-64, 32]}
{"time": 11.5, "id": "thief", "position": [192, 0]}
{"time": 12, "id": "thief", "position": [192, 0], "health": 0}
{"time": 12, "id": "g7", "present": false}
{"time": 12.5, "mark": "he saw me through the wall"}
{"time": 12.5, "id": "thief", "position": [192, 0], "health": 4}
{"time": 13, "id": "thief", "position": [192, 0]}
`

const storyGreeting = `{"sightline_link": 1, "game": "Castle", "units_per_metre": 32, "y_down": true, "angles": "rad"}` + "\n"

func TestEveryFieldMeansTheSameOverALinkAndInAFile(t *testing.T) {
	_, linked := only(t, castle, storyGreeting+story)
	recordings := map[string]*replay.Recording{"link": linked}
	for name, text := range map[string]string{"greeted file": strings.ReplaceAll(storyGreeting+story, "\n", "\r"), "plain file": story} {
		o := Options{}
		if name == "plain file" {
			o = Options{Scale: 32, YDown: true, Radians: true}
		}
		recordings[name] = must(must(Read("t.jsonl", []byte(text), castle, o)).Record(t.Context(), replay.Options{}))
	}
	for tick := 0; tick <= linked.Last(); tick++ {
		if linked.Hash(tick) != recordings["greeted file"].Hash(tick) {
			t.Fatalf("the file and the link part at tick %d", tick)
		}
	}
	for name, r := range recordings {
		want := []string{"60 door opens", "90 gus takes 50 damage from thief", "120 thief dies", "120 g7 is removed"}
		if got := eventsOf(r, scenes.Opened, scenes.Closed, scenes.Damaged, scenes.Died, scenes.Removed); !slices.Equal(got, want) {
			t.Errorf("%s: %q", name, got)
		}
		if got := eventsOf(r, scenes.Detected); len(got) == 0 || !strings.HasPrefix(got[0], "60 gus detects thief with eyes") {
			t.Errorf("%s: %q", name, got)
		}
		if got := eventsOf(r, scenes.NoiseMade); len(got) != 1 || !strings.Contains(got[0], "at (1, -2) carries 2 m") {
			t.Errorf("%s: %q", name, got)
		}
		p := r.NewPlayer()
		if g7 := at(p, 45, "g7"); !g7.Present || g7.At != geom.V(-2, -1) || math.Abs(g7.Facing+90) > 0.01 {
			t.Errorf("%s: g7 is %+v", name, g7.Pose)
		}
		thief, scene := at(p, 45, "thief"), p.Frame().Scene()
		if gold, _ := thief.Spec.Properties.Get("gold"); gold.Number != 3 || len(thief.Spec.Properties) != 2 || thief.Stance.String() != "crouch" || thief.Health != 9 || scene.Lights[0].On {
			t.Errorf("%s: at tick 45, gold is %v, the stance %v and the health %v", name, gold, thief.Stance, thief.Health)
		}
		thief, scene = at(p, 170, "thief"), p.Frame().Scene()
		if alarm, _ := scene.Properties.Get("alarm"); !alarm.Bool || !scene.Lights[0].On || !thief.Present || thief.Health != 4 || !at(p, 170, "gus").Present {
			t.Errorf("%s: at tick 170, the alarm is %v and the thief's health %v", name, alarm, thief.Health)
		}
		if got := r.Bookmarks(); len(got) != 1 || got[0].Tick != 150 || got[0].Name != "he saw me through the wall" {
			t.Errorf("%s: %v", name, got)
		}
		var notes []string
		for _, s := range r.Logged() {
			switch s.Name {
			case LogSeries:
				notes = append(notes, fmt.Sprint(s.Object, s.Ticks, s.Values))
			case DrawSeries:
				notes = append(notes, fmt.Sprint(Shapes(s.Values[0])))
			}
		}
		if got := strings.Join(notes, " "); got != "gus[90] [flanks left] [{[(0, 0) (2, -1)] 0  } {[(2, -1)] 0.5  #ff0000}]" {
			t.Errorf("%s: %s", name, got)
		}
	}
}

func circling(object int, time float64) geom.Pose {
	angle := 40*time + 70*float64(object)
	return geom.Pose{At: geom.Dir(angle).Scale(3).Add(geom.V(20, 0)), Facing: geom.Wrap(angle + 90)}
}

func TestPosesFollowTheGameAtAnyRate(t *testing.T) {
	for _, rate := range []float64{10, 30, 60, 144} {
		random := rand.New(rand.NewPCG(1, uint64(rate)))
		text := hello
		for frame := 0; frame <= int(6*rate); frame++ {
			time := float64(frame) / rate
			if frame > 0 {
				time += (random.Float64() - 0.5) * 0.3 / rate
			}
			// The second is sent only five times a second.
			for object, every := range []int{1, int(rate / 5)} {
				if p := circling(object, time); frame%every == 0 {
					text += fmt.Sprintf(`{"time": %v, "id": "o%d", "archetype": "guard", "x": %v, "y": %v, "facing": %v}`+"\n", time, object, p.At.X, p.At.Y, p.Facing)
				}
			}
			text += fmt.Sprintf(`{"time": %v}`+"\n", time)
		}
		_, r := only(t, castle, text)
		p := r.NewPlayer()
		for tick := 1; tick < 5*ai.TickRate; tick++ {
			for object := range 2 {
				got, want := at(p, tick, fmt.Sprint("o", object)), circling(object, ai.Seconds(tick))
				// A row within a millisecond of a tick is on it, which bounds the error in speed.
				if got.At.Dist(want.At) > 0.02 || math.Abs(geom.Wrap(got.Facing-want.Facing)) > 0.1 || math.Abs(got.Velocity.Len()/2.094-1) > 2e-3*ai.TickRate {
					t.Fatalf("at %v Hz, o%d on tick %d is %+v, want %v", rate, object, tick, got.Motion, want)
				}
			}
		}
	}
}

// The oracle is a run of the scene that steers for itself, and sends its state as a game would.
func TestAFaithfulGameAgreesAndItsRecordingForks(t *testing.T) {
	scene := must(castle.Set("door.door.open", setting.BoolValue(true)))
	scene = must(scene.Set("thief.path", must(scenes.ParseValue("[[0, 14, 3], [4, 5, 1], [9, 5, -12]]"))))
	game, text := sandbox.New(scene, sandbox.Options{}), hello
	var want []string
	for ; game.Tick() <= 720; game.Step() {
		f := game.Frame()
		for o := range f.Actors() {
			text += fmt.Sprintf(`{"time": %v, "id": %q, "position": [%v, %v], "facing": %v`, f.Time(), o.Spec.ID, o.At.X, o.At.Y, o.Facing)
			if o.Spec.IsAgent() {
				text += fmt.Sprintf(`, "tier": %q, "eyes.found": %v`, o.Alert.Tier, len(o.Senses.Sensors[0].Signals) > 0)
			}
			text += "}\n"
		}
		for _, e := range game.Events() {
			if e.Kind == scenes.AlertChanged {
				want = append(want, fmt.Sprint(e.Tick, " ", e))
			}
		}
	}
	run, r := only(t, scene, text)
	if got := eventsOf(r, scenes.AlertChanged); len(want) < 3 || !slices.Equal(got, want) || len(run.Disagreements) > 0 || run.Series() != 2 {
		t.Fatalf("%q, want %q; %v", got, want, run.Disagreements)
	}
	blind := one("gus.sensors.eyes.range", setting.NumberValue(0.1))
	live, _ := only(t, must(scene.Set(blind[0].Name, blind[0].Value)), text)
	for _, change := range []replay.Change{{Set: blind}, {Set: blind, Pinned: true}, {Set: blind, At: 70}} {
		fork := must(r.Fork(t.Context(), change, replay.Options{}))
		if d, err := replay.Verify(t.Context(), fork, replay.Options{}); d != nil || err != nil {
			t.Errorf("%+v does not verify: %v %v", change, d, err)
		}
		found := must(Compare(t.Context(), fork, DefaultTolerance()))
		if len(found) == 0 || fmt.Sprint(found) != fmt.Sprint(live.Disagreements) {
			t.Errorf("%+v gives %v, and a blind guard over the link %v", change, found, live.Disagreements)
		}
		if got, want := at(fork.NewPlayer(), 500, "gus").Motion, at(r.NewPlayer(), 500, "gus").Motion; got != want {
			t.Errorf("%+v moves gus to %v, and the game to %v", change, got, want)
		}
	}
	if d, err := replay.Verify(t.Context(), must(r.Cut(400, 500)), replay.Options{}); d != nil || err != nil {
		t.Errorf("a cut does not verify: %v %v", d, err)
	}
}

func TestAnyMixOfRowsVerifiesForksAndResumes(t *testing.T) {
	for seed := range uint64(25) {
		random := rand.New(rand.NewPCG(seed, 3))
		pick := func(options ...string) string { return options[random.IntN(len(options))] }
		text, time := hello, 0.0
		for range 400 {
			time += float64(random.IntN(3)) * random.Float64() / 40
			id, flag := pick("gus", "thief", "g7", "g8", "door"), pick("true", "false")
			place := fmt.Sprintf("[%.2f, %.2f]", 6*random.Float64(), random.Float64())
			pose := fmt.Sprintf(`"id": %q, "archetype": "guard", "position": %s`, id, place)
			text += fmt.Sprintf(`{"time": %v, %s}`+"\n", time, pick(pose, pose, pose,
				fmt.Sprintf(`%s, "facing": %d`, pose, random.IntN(360)),
				fmt.Sprintf(`%s, "health": %d`, pose, random.IntN(4)),
				fmt.Sprintf(`%s, "present": %s`, pose, pick("true", flag)),
				fmt.Sprintf(`%s, "returning": %s`, pose, flag),
				fmt.Sprintf(`%s, "stance": %q, "noise": 4`, pose, pick("walk", "run")),
				fmt.Sprintf(`%s, "properties": {"%s": %s}`, pose, pick("a", "b"), flag),
				`"id": "door", "open": `+flag,
				`"id": "torch", "on": `+flag+`, "position": `+place,
				fmt.Sprintf(`"command": {"damage": {"object": %q, "source": "thief"}}`, pick("gus", "thief")),
				fmt.Sprintf(`"command": {%q: "gus"}`, pick("respawn", "remove", "radio")),
				fmt.Sprintf(`"command": {"teleport": {"object": "thief", "to": %s}}`, place)))
		}
		got := stream(castle, text)
		for _, problem := range got.problems {
			if !strings.Contains(problem, "somewhere else") {
				t.Fatalf("seed %d: %s", seed, problem)
			}
		}
		r := reread(t, got.runs[0])
		for _, change := range []replay.Change{{Pinned: true}, {Set: one("name", setting.TextValue("Other"))}} {
			fork := must(r.Fork(t.Context(), change, replay.Options{}))
			if d := must(replay.Diff(t.Context(), r, fork)).First; d != nil {
				t.Fatalf("seed %d: the fork %+v differs %v", seed, change, d)
			}
		}
		taken := must(r.Resume(r.Last()/2, replay.Options{}))
		_ = taken.Apply(scenes.Command{Drive: &scenes.Drive{Object: "thief", Direction: geom.V(1, 0)}})
		for range 30 {
			taken.Step()
		}
		if d, err := replay.Verify(t.Context(), taken.Recording(), replay.Options{}); d != nil || err != nil {
			t.Fatalf("seed %d: the take-over does not verify: %v %v", seed, d, err)
		}
	}
}

func TestALinkJudgesAsCompareDoes(t *testing.T) {
	open := must(castle.Set("door.door.open", setting.BoolValue(true)))
	for seed := range uint64(40) {
		random := rand.New(rand.NewPCG(seed, 2))
		text, first := hello, random.IntN(90)
		for tick := range 120 {
			text += fmt.Sprintf(`{"time": %v, "id": "thief", "position": [%v, 0]}`+"\n", ai.Seconds(tick), 12-float64(tick)/15)
			// The game sees him a little early or late, and starts to say so at any time.
			if tick >= first {
				text += fmt.Sprintf(`{"time": %v, "id": "gus", "eyes.found": %v}`+"\n", ai.Seconds(tick), tick > 20+int(seed)*2)
			}
		}
		run, r := only(t, open, text)
		if want := must(Compare(t.Context(), r, DefaultTolerance())); fmt.Sprint(run.Disagreements) != fmt.Sprint(want) {
			t.Errorf("seed %d: the link finds %v, and Compare %v", seed, run.Disagreements, want)
		}
	}
}

func TestABadLineIsNamedAndChangesNothing(t *testing.T) {
	const before, after = hello + `{"time": 0, "id": "gus", "position": [0, 0]}` + "\n", `{"time": 1, "id": "gus", "position": [1.5, 0]}` + "\n"
	_, clean := only(t, castle, before+after)
	for line, want := range map[string]string{
		`{oops`:                              "not valid JSON",
		`[1, 2]`:                             "must be a JSON object",
		`{"id": "gus"}`:                      "has no time",
		`{"time": 1e9}`:                      "must be in seconds",
		`{"time": 0.5, "id": "guss"}`:        `did you mean "gus"`,
		`{"time": 0.5, "position": [1, 1]}`:  "has no id",
		`{"time": 0, "id": "gus", "hue": 1}`: `the field "hue" is not used`,
		`{"time": 0.5, "id": "gus", "x": "1,5", "y": 2.5}`:                               "decimal mark",
		`{"time": 0.5, "id": "gus", "position": [9, 9], "stance": "fly"}`:                "the stance must be",
		`{"time": 0.5, "id": "gus", "position": [1e300, 9]}`:                             "units_per_metre",
		`{"time": 0.5, "id": "g7", "archetype": "ogre", "position": [9, 9]}`:             `no archetype "ogre"`,
		`{"time": 0, "id": "gus", "open": true}`:                                         "not a door",
		`{"time": 0, "id": "gus", "on": true}`:                                           "is not one",
		`{"time": 0, "id": "thief", "properties": {"gold": "lots"}}`:                     "gold",
		`{"time": 0, "command": {"damage": {"object": "nobody"}}}`:                       "nobody",
		`{"time": 0, "command": {"reload": {"file": "a.star", "source": ""}}}`:           "a game may give",
		`{"time": 0, "command": {"set": {"gus.sensors.x": {"type": "script"}}}}`:         "a file or a script",
		`{"time": 0, "command": {"set": {"on": [{"do": [{"reload": {"file": "a"}}]}]}}}`: "a file or a script",
		`{"time": 0, "id": "gus", "draw": [{"line": [[0, 0]]}]}`:                         "a shape is",
		`{"time": 0, "id": "gus", "log": "` + strings.Repeat("a", 1<<20) + `"}`:          "longer than the limit",
		`{"time": 0, "draw": {"line": [` + strings.Repeat("[0, 0], ", 300) + `[0, 0]]}}`: "256 points",
	} {
		got := stream(castle, before+line+"\n"+after)
		if len(got.problems) != 1 || !strings.HasPrefix(got.problems[0], "line 3: ") || !strings.Contains(got.problems[0], want) {
			t.Errorf("%.80s gives %q, want %s", line, got.problems, want)
		}
		if len(got.runs) != 1 || got.runs[0].Session().World().Hash() != clean.Hash(60) {
			t.Errorf("%.80s changes the run", line)
		}
	}
}

func TestAGreetingThatIsRefusedSaysWhy(t *testing.T) {
	for greeting, want := range map[string]string{
		`{"time": 0}`:                                      "must be a greeting",
		`{"sightline_link": 2}`:                            "version 2",
		`{"sightline_link": "1"}`:                          "sightline_link can't be a JSON string",
		`{"sightline_link": 1, "units_per_metre": -3}`:     "units_per_metre must be",
		`{"sightline_link": 1, "y_down": 1}`:               "y_down can't be",
		`{"sightline_link": 1, "angles": "turns"}`:         "deg or rad",
		`{"sightline_link": 1, "scene": {"level": "a"}}`:   "may not have level",
		`{"sightline_link": 1, "scene": {"include": "a"}}`: "may not have include",
		`{"sightline_link": 1, "scene": {"objects": [{"sensors": {"s": {"type": "script", "file": "a.star"}}}]}}`: "a file or a script",
		`{"sightline_link": 1, "scene": {"objects": [{"id": "a", "shap": 1}]}}`:                                   `did you mean "shape"`,
	} {
		if got := stream(castle, greeting+"\n").refusal; got == nil || !strings.Contains(got.Error(), want) {
			t.Errorf("%s gives %v, want %s", greeting, got, want)
		}
	}
}

func TestRestartsStallsAndDeathsLoseNothing(t *testing.T) {
	walk := func(id string, times ...float64) (text string) {
		for _, time := range times {
			text += fmt.Sprintf(`{"time": %v, "id": %q, "position": [%v, 0]}`+"\n", time, id, min(time, 9))
		}
		return text
	}
	cellar := `{"sightline_link": 1, "level": "Cellar", "scene": {"objects": [{"id": "rat", "archetype": "guard"}]}}` + "\n"
	text := hello + `{"time": 5, "id": "g7", "archetype": "guard", "position": [5, 0]}` + "\n" + walk("g7", 6, 7) +
		walk("g7", 0, 1, 0.8) + // the clock starts again, and then a row is late
		cellar + walk("rat", 2, 3, 1000, 1001) + `{"time": 1002, "id": "r`
	got := stream(castle, text)
	var ends []string
	for i, run := range got.runs {
		r := reread(t, run)
		ends = append(ends, fmt.Sprint(run.Greeting.Level, r.Last(), at(r.NewPlayer(), r.Last(), []string{"g7", "g7", "rat"}[i]).At))
	}
	if want := []string{"120 (7, 0)", "60 (0.800003, 0)", "Cellar3720 (9, 0)"}; !slices.Equal(ends, want) {
		t.Errorf("the runs end with %q, want %q", ends, want)
	}
	if problems := strings.Join(got.problems, "\n"); len(got.problems) != 2 || !strings.Contains(problems, "skips 997 s") || !strings.Contains(problems, "line 13: the last row is cut short") {
		t.Error(problems)
	}
}

func TestTwoObjectsOfOneNameAreDoubtedOnce(t *testing.T) {
	text := hello + `{"time": 0, "id": "long-gone", "present": false}` + "\n"
	for frame := range 3 {
		text += fmt.Sprintf(`{"time": %d, "id": "gus", "x": 0, "y": 0}`+"\n"+`{"time": %[1]d, "id": "gus", "x": 5, "y": 0}`+"\n", frame)
	}
	if got := stream(castle, text).problems; len(got) != 1 || !strings.HasPrefix(got[0], "line 4: gus is somewhere else at the same time on line 3") {
		t.Error(got)
	}
	if got := stream(castle, strings.Repeat(hello, 2000)).refusal; got == nil || !strings.Contains(got.Error(), "limit of 1000 times") {
		t.Error(got)
	}
}

func TestAGreetingAloneCanGiveTheWholeScene(t *testing.T) {
	greeting := fmt.Sprintf(`{"sightline_link": 1, "scene": %s}`+"\n", must(castle.Source().MarshalJSON()))
	_, r := only(t, nil, greeting+`{"time": 0, "id": "door", "open": true}`+"\n"+`{"time": 1}`+"\n")
	if got := eventsOf(r, scenes.Detected, scenes.Opened); len(got) != 1 || !strings.HasPrefix(got[0], "0 gus detects thief") {
		t.Error(got)
	}
}

func TestALeashThatBreaksInTheGameCalmsOurAgent(t *testing.T) {
	_, r := only(t, castle, hello+`{"time": 0, "id": "door", "open": true}
{"time": 4, "id": "gus", "returning": true}
{"time": 6, "id": "gus", "returning": false}
{"time": 9}
`)
	p := r.NewPlayer()
	got := fmt.Sprint(at(p, 239, "gus").Alert.Tier, at(p, 359, "gus").Alert.Tier, at(p, 540, "gus").Alert.Tier)
	if got != "combat unaware combat" {
		t.Error(got)
	}
}

func TestThinningKeepsChangesAndDisagreements(t *testing.T) {
	var run *Run
	s := &Stream{
		Tolerance: DefaultTolerance(),
		Onto:      func(link.Greeting) *scenes.Scene { return castle },
		Start: func(scene *scenes.Scene) (*replay.Session, error) {
			return replay.StartLinked(scene, "", replay.Options{})
		},
		Played: func(r *Run) { run, r.logbook.values.room = r, 120 },
	}
	_ = s.Line([]byte(hello))
	for tick := range 1000 {
		_ = s.Line(fmt.Appendf(nil, `{"time": %v, "id": "gus", "eyes.found": %v}`, ai.Seconds(tick), tick >= 777 && tick < 781))
	}
	s.Close()
	r := reread(t, run)
	kept := r.Logged()[0].Ticks
	if len(kept) > 60 || !slices.Contains(kept, 776) || !slices.Contains(kept, 781) || !strings.Contains(fmt.Sprint(run.Warnings), "one logged value in 32") {
		t.Errorf("it keeps %v, and warns %q", kept, run.Warnings)
	}
	if found := must(Compare(t.Context(), r, DefaultTolerance())); len(found) != 1 || found[0].Tick != 777 || fmt.Sprint(found) != fmt.Sprint(run.Disagreements) {
		t.Errorf("the recording has %v, and the run %v", found, run.Disagreements)
	}
}

func TestChangesInACSVFile(t *testing.T) {
	const text = `time,id,x,y,open,on,health,properties.gold,command,log,mark
0,gus,0,0,,,10,,,,
0,thief,6,0,,,,,,,
1,door,,,yes,,,,,,
1,torch,,,,off,,,,,
1,thief,6,0,,,,7,,grabs it,
2,,,,,,,,"{damage: {object: gus, amount: 3}}",,ouch
2,gus,0,0,,,0,,,,
2,thief,6,0,,,,,,,
`
	r := must(must(Read("t.csv", []byte(text), castle, Options{})).Record(t.Context(), replay.Options{}))
	p := r.NewPlayer()
	gold, _ := at(p, 60, "thief").Spec.Properties.Get("gold")
	got := fmt.Sprint(eventsOf(r, scenes.Opened, scenes.Damaged, scenes.Died), gold, p.Frame().Scene().Lights[0].On, r.Bookmarks(), r.Logged()[0].Values)
	if want := "[60 door opens 120 gus takes 3 damage 120 gus dies] 7 false [{120 ouch }] [grabs it]"; got != want {
		t.Errorf("%s, want %s", got, want)
	}
	bad := must(Read("t.csv", []byte(strings.Replace(text, "1,door", "1,gus", 1)), castle, Options{}))
	if _, err := bad.Record(t.Context(), replay.Options{}); err == nil || !strings.HasPrefix(err.Error(), "t.csv:4: gus is not a door") {
		t.Error(err)
	}
}

func TestColumnsByNumberAndFilesWithNoHeader(t *testing.T) {
	const rows = "0,gus,0.5,0,10\n0.5,gus,1.5,0.25,20\n1,gus,2,0.5,30\n"
	hash := func(text string, columns ...string) uint64 {
		_, r := record(t, text, Options{Columns: pairsOf(columns...)})
		return r.Hash(0) ^ r.Hash(45)
	}
	want, all := hash("time,id,x,y,facing\n"+rows), []string{"time", "1", "id", "2", "x", "3", "y", "4", "facing", "5"}
	for name, got := range map[string]uint64{
		"no header":        hash(rows, all...),
		"a title":          hash("Playtest 3\n\n"+rows, all...),
		"decimal commas":   hash(strings.NewReplacer(",", ";", ".", ",").Replace(rows), all...),
		"a header as well": hash("zeit,wer,a,b,winkel\n"+rows, all...),
		"one by number":    hash("time,id,x,z,facing\n"+rows, "y", "4"),
		"a blank header":   hash("time,id,x,,facing\n"+rows, "y", "4"),
	} {
		if got != want {
			t.Errorf("%s gives another run", name)
		}
	}
	for text, want := range map[string]string{"n/a" + rows[1:]: "t.csv:1: the row has no time", "[" + hello + "]": "t.csv:1: a greeting must be"} {
		if _, err := Read("t.csv", []byte(text), yard, Options{Columns: pairsOf(all...)}); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%v, want %s", err, want)
		}
	}
	for want, columns := range map[string][]string{"by its number": nil, "t.csv:1: there is no y column": all[:6]} {
		if _, err := Read("t.csv", []byte(rows), yard, Options{Columns: pairsOf(columns...)}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v, want %s", err, want)
		}
	}
}

// sameWhenBrokenOff wants every run to verify, and to be the same when the stream breaks off after each tick.
func sameWhenBrokenOff(t *testing.T, text string, mostTicks int) {
	broken := hurried(castle, text, func() bool {
		mostTicks--
		if mostTicks < 0 {
			t.Skip("it plays for too long")
		}
		return true
	})
	whole := stream(castle, text)
	if len(broken.runs) != len(whole.runs) || !slices.Equal(broken.problems, whole.problems) {
		t.Fatalf("%d runs with %q, want %d with %q", len(broken.runs), broken.problems, len(whole.runs), whole.problems)
	}
	for i, run := range whole.runs {
		var want, got bytes.Buffer
		must(reread(t, run).WriteTo(&want))
		must(reread(t, broken.runs[i]).WriteTo(&got))
		if !bytes.Equal(got.Bytes(), want.Bytes()) || broken.runs[i].Rows != run.Rows {
			t.Errorf("run %d differs when it is broken off", i)
		}
	}
}

func TestAStreamThatBreaksOffRecordsTheSame(t *testing.T) {
	sameWhenBrokenOff(t, hello+`{"time": 0, "id": "gus", "position": [0, 0]}
{"time": 99, "id": "gus", "position": [1, 0], "tier": 2}
{"time": 100, "id": "door", "open": true, "colour": 1}
{"time": 100.1, "id": "gus", "position": [1, 1]}
{"time": 100.2, "id": "gus", "position": [1, 2]}
{"time": 100.3, "id": "thief", "position": [5, 0]}
{"time": 100.5}
{"time": 100.6, "id": "thief", "position": [4, 0]}
{"time": 102, "mark": "before the clock goes back"}
{"time": 0, "id": "thief", "position": [4, 0]}
{"time": 2, "id": "thief", "position": [4, 1]}
`+hello+`{"time": 0}
{"time": 2, "id": "nobody"}
{"time": 3, "log": "last"}
`, math.MaxInt)
}

func TestAVariantReachesWhatTheGreetingGives(t *testing.T) {
	written := must(must(scenes.ParseDocument("cast.yaml", []byte(`sightline: 1
archetypes:
  guard: {sensors: {eyes: {type: optical, range: 8}}}
variants:
  hard: {multiply: {guard.sensors.eyes.range: 1.25}, set: {"boss*.sensors.eyes.fov": 200}}
`))).Resolve())
	_, r := only(t, must(written.WithVariant("hard")), `{"sightline_link": 1, "scene": {`+
		`"archetypes": {"elite": {"extend": "guard", "sensors": {"eyes": {"range": 20}}}}, "objects": [{"id": "gus", "archetype": "guard"}, `+
		`{"id": "hal", "archetype": "guard", "sensors": {"eyes": {"range": 4}}}, {"id": "boss", "archetype": "elite"}]}}
{"time": 0, "id": "gus", "position": [0, 0]}
`)
	for path, want := range map[string]float64{"gus.sensors.eyes.range": 10, "hal.sensors.eyes.range": 5, "boss.sensors.eyes.range": 25, "boss.sensors.eyes.fov": 200} {
		if got := must(r.Scene().Lookup(path)).Value.Number; got != want {
			t.Errorf("%s is %v, want %v", path, got, want)
		}
	}
}

func FuzzStream(f *testing.F) {
	f.Add(storyGreeting + story)
	// A line each, since short inputs are played many times faster.
	for line := range strings.Lines(story) {
		f.Add(storyGreeting + `{"time": 0, "id": "gus", "position": [0, 0]}` + "\n" + regexp.MustCompile(`"time": [\d.]+`).ReplaceAllString(line, `"time": 0.1`))
	}
	f.Fuzz(func(t *testing.T, text string) { sameWhenBrokenOff(t, text, 300) })
}
