package engines_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"sightline/ai"
	"sightline/physics2d/geom"
	"sightline/sandbox"
	"sightline/scenes"
	"sightline/scenes/export"
)

// loggedPlays is how many of the scenes Godot also logs, to be imported.
const loggedPlays = 12

// plan is what replay.gd needs to repeat a run, in Godot's units.
type plan struct {
	Scale   float64                 `json:"scale"`
	Ticks   int                     `json:"ticks"`
	Logged  bool                    `json:"logged"`
	Ambient float64                 `json:"ambient"`
	Bush    [2]float64              `json:"bush"`
	Lights  []planLight             `json:"lights"`
	Tracks  map[string][][4]float64 `json:"tracks"` // x, y, facing and stance on each tick
	Events  map[string][]planEvent  `json:"events"` // by tick
}

type planLight struct {
	At     [2]float64 `json:"at"`
	Radius float64    `json:"radius"`
	FOV    float64    `json:"fov"`
	Facing float64    `json:"facing"`
}

type planEvent struct {
	Kind   string     `json:"kind"`
	Object string     `json:"object"`
	Source string     `json:"source"`
	Open   bool       `json:"open"`
	At     [2]float64 `json:"at"`
	Radius float64    `json:"radius"`
}

func (p *plan) point(v geom.Vec) [2]float64 { return [2]float64{v.X * p.Scale, -v.Y * p.Scale} }

func rotation(degrees float64) float64 { return -degrees * math.Pi / 180 }

// answers holds, for series such as "gus eyes" and "gus tier", a value on each tick.
type answers map[string][]string

// play is a random scene with Sightline's answers.
type play struct {
	text   string
	want   answers
	pulses map[string]int // ticks, by series
}

func newPlay(t *testing.T, p project, number int) play {
	d := dice{rand.New(rand.NewPCG(13, uint64(number)))}
	bush := geom.V(math.Round(d.between(-5, 5)), math.Round(d.between(-5, 5)))
	result := play{text: d.scene(bush), want: answers{}, pulses: map[string]int{}}
	p.write("scene.yaml", []byte(result.text))
	_, scene, err := scenes.Load(p.path("scene.yaml"))
	if err != nil {
		t.Fatalf("%v\n%s", err, result.text)
	}
	steps := plan{Scale: []float64{16, 32, 64, 100}[number%4], Ticks: ai.Ticks(scene.Duration), Ambient: scene.AmbientLight}
	steps.Logged = number < loggedPlays
	steps.Bush, steps.Lights = steps.point(bush), []planLight{}
	steps.Tracks, steps.Events = map[string][][4]float64{}, map[string][]planEvent{}
	for _, light := range scene.Lights {
		steps.Lights = append(steps.Lights, planLight{steps.point(light.At), light.Radius * steps.Scale, light.FOV, rotation(light.Facing)})
	}
	world := sandbox.New(scene, sandbox.Options{Workers: 1})
	p.write(fmt.Sprintf("export-%d.json", number), exportWithWalls(t, world.Frame(), steps.Scale))
	for range steps.Ticks {
		steps.follow(world)
		result.observe(world.Frame())
		world.Step()
	}
	p.write(fmt.Sprintf("play-%d.json", number), must(json.Marshal(steps)))
	return result
}

func exportWithWalls(t *testing.T, f sandbox.Frame, scale float64) []byte {
	options := export.Options{Engine: "godot", Scale: scale}
	for _, spec := range f.Scene().Objects {
		if o, _ := f.Find(spec.ID); spec.Team == "" {
			options.Bodies = append(options.Bodies, export.Body{ID: spec.ID, Pose: o.Pose, Colliders: f.Physics().Colliders(o.Body)})
		}
	}
	var text bytes.Buffer
	if err := must(export.New(f.Scene(), options)).WriteJSON(&text); err != nil {
		t.Fatal(err)
	}
	return text.Bytes()
}

// follow adds the tick that a world has just played.
func (p *plan) follow(world *sandbox.World) {
	for _, id := range []string{"ann", "gus", "thief"} {
		o, _ := world.Frame().Find(id)
		at := p.point(o.At)
		p.Tracks[id] = append(p.Tracks[id], [4]float64{at[0], at[1], rotation(o.Facing), float64(o.Stance)})
	}
	tick := strconv.Itoa(world.Tick())
	for _, e := range world.Events() {
		switch {
		case e.Kind == scenes.Opened || e.Kind == scenes.Closed:
			p.Events[tick] = append(p.Events[tick], planEvent{Kind: "door", Open: e.Kind == scenes.Opened})
		case e.Kind == scenes.NoiseMade:
			p.Events[tick] = append(p.Events[tick], planEvent{Kind: "noise", Source: e.Object, At: p.point(*e.Position), Radius: e.Amount * p.Scale})
		case e.Kind == scenes.Damaged && e.Object != "thief":
			p.Events[tick] = append(p.Events[tick], planEvent{Kind: "damage", Object: e.Object, Source: e.Source})
		}
	}
}

func (p *play) observe(f sandbox.Frame) {
	add := func(series, value string, pulse int) {
		p.want[series], p.pulses[series] = append(p.want[series], value), pulse
	}
	for _, id := range []string{"ann", "gus"} {
		o, _ := f.Find(id)
		quickest := math.MaxInt
		for i, config := range o.Spec.Rig.Sensors {
			var found []string
			for _, signal := range o.Senses.Sensors[i].Signals {
				found = append(found, cmp.Or(f.Name(signal.Entity), "?"))
			}
			slices.Sort(found)
			add(id+" "+config.Name, strings.Join(found, " "), ai.Ticks(config.Interval))
			quickest = min(quickest, ai.Ticks(config.Interval))
		}
		add(id+" tier", o.Alert.Tier.String(), quickest)
		if o.Spec.Leash != nil {
			add(id+" leash", map[bool]string{true: "returning"}[o.Leash.Returning], quickest)
		}
	}
}

// strays returns the first tick on which one series has a value that another does not have within some ticks, or -1.
func strays(series, other []string, within int) int {
	for tick, value := range series {
		if !slices.Contains(other[max(0, tick-within):min(len(other), tick+within+1)], value) {
			return tick
		}
	}
	return -1
}

func TestDropInNodesGiveSightlinesAnswers(t *testing.T) {
	count := 200
	if testing.Short() {
		count = 20
	}
	p := newProject(t, namedLayers)
	var plays []play
	for number := range count {
		plays = append(plays, newPlay(t, p, number))
	}
	p.write("count.json", []byte(strconv.Itoa(count)))
	p.start("replay.gd")()
	results := readJSON[[]answers](t, p.path("results.json"))

	values, unequal, changes := 0, 0, map[string]int{}
	for number, play := range plays {
		var faults strings.Builder
		for _, series := range slices.Sorted(maps.Keys(play.want)) {
			want, got, pulse := play.want[series], results[number][series], play.pulses[series]
			if len(got) != len(want) {
				t.Fatalf("scene %d, %s: %d ticks, want %d", number, series, len(got), len(want))
			}
			if tick := max(strays(got, want, pulse), strays(want, got, pulse)); tick >= 0 {
				fmt.Fprintf(&faults, "%s, tick %d: Godot has %q, and Sightline %q; ", series, tick, got[tick], want[tick])
			}
			_, kind, _ := strings.Cut(series, " ")
			changes[kind] += len(slices.Compact(slices.Clone(want))) - 1
			for tick := range want {
				if got[tick] != want[tick] {
					unequal++
				}
			}
			values += len(want)
		}
		if faults.Len() > 0 {
			t.Errorf("scene %d: %s\n%s", number, &faults, play.text)
		}
	}
	t.Logf("%d scenes in %v, with these changes: %v; %d of %d values differ on their own tick", count, *p.cpu, changes, unequal, values)
	// The game's log has the moves, the doors and the lights, so the scene gives only the settings.
	for number, play := range plays[:loggedPlays] {
		settings, _, _ := strings.Cut(play.text, "script:")
		p.write("scene.yaml", []byte(regexp.MustCompile(`(?m)^lights:.*\n`).ReplaceAllString(settings, "")))
		log := p.path(fmt.Sprintf("log-%d.jsonl", number))
		if code, out := exitOf(t, "import", log, "--onto", p.path("scene.yaml"), "--strict", "--tolerance=0.05", "-o", log+".slr"); code != 0 {
			t.Errorf("the log of scene %d: %s", number, out)
		}
	}
	for _, kind := range []string{"eyes", "ears", "probe", "tier", "leash"} {
		if changes[kind] < count/4 {
			t.Errorf("%s changes only %d times, which proves little", kind, changes[kind])
		}
	}
}

// BenchmarkFiftyGodotGuards reports the CPU time that the addon adds to a frame of Godot 3.
func BenchmarkFiftyGodotGuards(b *testing.B) {
	const frames = 600
	p := newProject(b, "")
	sightline(b, "export", "guard-post", "--engine=godot", "--scale=32", "--samples=0", "-o", p.path("export.json"))
	for b.Loop() {
		p.start("crowd.gd")()
		bare := *p.cpu
		for _, mode := range []string{"off", "file"} {
			p.start("crowd.gd", "MODE="+mode)()
			b.ReportMetric((*p.cpu-bare).Seconds()*1000/frames, "ms/frame-"+mode)
		}
	}
}
