package hunt

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"sightline/physics2d/geom"
	"sightline/sandbox/replay"
	"sightline/scenes"
)

// building is a random level: a row of rooms with doorways between, crates, glass, guards, cameras and lasers. As it
// is made it has no fault. The player starts alone in the first room, behind a screen.
type building struct {
	*rand.Rand
	depth   float64
	edges   []float64 // the X of each wall across it, the two ends too
	doorway []float64 // the Y of the doorway in each of those
	thick   float64
	sight   float64
	attack  float64 // the player's range

	walls   map[int]string // the lines of each wall across it
	objects []string
	script  []string
	taken   []geom.Vec
}

func (b *building) between(least, most float64) float64 {
	return math.Round(geom.Lerp(least, most, b.Float64())*100) / 100
}

func (b *building) oneOf(options ...string) string { return options[b.IntN(len(options))] }

func (b *building) add(format string, args ...any) {
	b.objects = append(b.objects, "  - {"+strings.NewReplacer("(", "[", ")", "]").Replace(fmt.Sprintf(format, args...))+"}\n")
}

// room picks a room that is not the player's.
func (b *building) room() int { return 1 + b.IntN(len(b.edges)-2) }

// place returns a free place in a room, and keeps it free.
func (b *building) place(room int) (at geom.Vec) {
	for range 200 {
		at = geom.V(b.between(b.edges[room]+2.4, b.edges[room+1]-2.4), b.between(2.4, b.depth-2.4))
		if !slices.ContainsFunc(b.taken, func(other geom.Vec) bool { return other.Dist(at) < 3.2 }) {
			break
		}
	}
	b.taken = append(b.taken, at)
	return at
}

func (b *building) wall(id string, x, from, to float64, more string) string {
	return fmt.Sprintf("  - {id: %s, at: [%.4f, %.4f], shape: {box: [%v, %.4f]}, %s}\n", id, x, (from+to)/2, b.thick, to-from, more)
}

func newBuilding(seed uint64) *building {
	b := &building{Rand: rand.New(rand.NewPCG(seed, 18)), edges: []float64{0}, doorway: []float64{0}, walls: map[int]string{}}
	b.depth, b.thick, b.sight, b.attack = b.between(15, 24), b.between(0.15, 0.5), b.between(6, 10), []float64{0.5, 6, 9}[b.IntN(3)]
	for i := range 3 + b.IntN(3) {
		b.edges, b.doorway = append(b.edges, b.edges[i]+b.between(10, 15)), append(b.doorway, b.between(2.5, b.depth-2.5))
	}
	end := b.edges[len(b.edges)-1]
	b.add("id: outer, layer: wall, shape: {polyline: [[0, 0], [%v, 0], [%[1]v, %v], [0, %[2]v], [0, 0]]}", end, b.depth)
	b.add("id: screen, layer: wall, at: [3, 2], shape: {box: [0.4, 4]}")
	for i := 1; i < len(b.edges)-1; i++ {
		half := b.between(0.7, 1.1)
		b.walls[i] = b.wall(fmt.Sprint("south-", i), b.edges[i], 0, b.doorway[i]-half, "layer: wall") +
			b.wall(fmt.Sprint("north-", i), b.edges[i], b.doorway[i]+half, b.depth, "layer: "+b.oneOf("wall", "wall", "wall", "glass"))
		b.furnish(i)
	}
	return b
}

func (b *building) furnish(room int) {
	for n := range 1 + b.IntN(3) {
		b.add("id: crate-%d-%d, layer: wall, at: %v, facing: %v, shape: %s%s", room, n, b.place(room), b.between(0, 90),
			b.oneOf("{box: [1.2, 1.2]}", "{circle: 0.6}", "{box: [1.6, 0.5]}"), b.oneOf("", "", ", height: 1.1"))
	}
	switch at := b.place(room); b.IntN(4) {
	case 0:
		b.add("id: guard-%d, archetype: guard, at: %v, facing: %v, leash: %v%s", room, at, b.between(0, 360), b.sight+b.between(2, 8), b.oneOf("", ", pan: {relative: true}"))
	case 1:
		b.add("id: guard-%d, archetype: guard, at: %v, patrol: {points: [%v, %[2]v], wait: %[4]v}", room, at, b.place(b.room()), b.between(0, 3))
	case 2:
		b.add("id: guard-%d, archetype: guard, at: %v, patrol: [%v, %v, %[2]v]", room, at, b.place(room), b.place(room))
	default:
		b.add("id: camera-%d, team: guards, at: %v, pan: {from: -170, to: 170}, sensors: {eyes: {type: optical, range: 7, fov: 40, interval: 0.1}}", room, at)
	}
	if b.IntN(4) == 0 {
		b.add("id: laser-%d, team: guards, at: [%v, 0.1], facing: 90, sensors: {beam: {type: ray, length: 9, obstructed_by: [wall], alerts: {instant: alert, cap: alert}, %s}}",
			room, b.edges[room]+1.5, b.oneOf("interval: 0", "interval: 0.5, continuous: true"))
	}
}

func (b *building) text() string {
	var walls []string
	for i := range b.edges {
		walls = append(walls, b.walls[i])
	}
	return fmt.Sprintf(`sightline: 1
layers: [wall, glass, character, decor]
archetypes:
  guard:
    shape: {circle: 0.4}
    layer: character
    team: guards
    speed: 1.5
    health: 200
    shout: 10
    behavior: {chase_pace: 1.6}
    sensors:
      eyes: {type: optical, range: %v, fov: 90, interval: 0.1, only: enemies}
      ears: {type: auditory, range: 10, interval: 0.2, only: enemies, muffled_by: {wall: 0.7}}
objects:
  - {id: thief, at: [1.4, 1.4], shape: {circle: 0.35}, layer: character, team: thieves, tags: [player], speed: 2, attack: {range: %v}}
%s%sscript: [%s]
`, b.sight, b.attack, strings.Join(walls, ""), strings.Join(b.objects, ""), strings.Join(b.script, ", "))
}

// A plant puts one fault in a building. The agent that shows it is called odd.
type plant struct {
	kind, name string
	put        func(*building)
}

var plants = []plant{
	{"leak", "slit", func(b *building) {
		room, y := b.stretch()
		gap := b.between(0.02, 0.09)
		b.rebuild(room, y, gap, "")
		b.watch(room, y, b.between(2, 4.5))
	}},
	{"leak", "layer", func(b *building) {
		room, y := b.stretch()
		b.rebuild(room, y, b.between(1.5, 3), b.oneOf("layer: decor", "layer: none"))
		b.watch(room, y, b.between(2, 4))
	}},
	{"leak", "offset", func(b *building) {
		room, y := b.stretch()
		b.rebuild(room, y, 1, "layer: wall")
		b.add("id: odd, archetype: guard, at: [%v, %v], facing: %v, sensors: {eyes: {offset: [%v, 0]}}", b.edges[room]+b.thick/2+0.45, y, b.between(165, 195), b.thick+b.between(0.6, 0.9))
	}},
	{"ambush", "quick", func(b *building) {
		b.addOdd(fmt.Sprintf("alert: {time_to_detect: %v}", b.between(0, 0.4)))
	}},
	{"ambush", "instant", func(b *building) {
		b.addOdd(b.oneOf("sensors: {eyes: {alerts: {instant: combat}}}", "sensors: {eyes: {zones: [{range: 6, fov: 60, gain: 5}]}}"))
	}},
	{"ambush", "spawn", func(b *building) {
		b.add("id: odd, archetype: guard, at: [%v, %v], facing: %v", b.between(0.8, 2.2), b.between(4, 6.5), b.between(-110, -70))
	}},
	{"slip", "laser", func(b *building) {
		b.add("id: odd, team: guards, at: %v, facing: %v, sensors: {beam: {type: ray, length: %v, obstructed_by: [wall], interval: %v}}",
			b.place(b.room()), b.between(0, 360), b.between(3, 9), b.between(0.25, 1))
	}},
	{"slip", "camera", func(b *building) {
		b.add("id: odd, team: guards, at: %v, facing: %v, sensors: {eyes: {type: optical, range: 7, fov: %v, interval: %v}}",
			b.place(b.room()), b.between(0, 360), b.between(10, 40), b.between(0.6, 1.5))
	}},
	{"slip", "trigger", func(b *building) {
		b.add("id: odd, team: guards, at: %v, sensors: {pad: {type: sphere, radius: %v, interval: %v, alerts: true}}", b.place(b.room()), b.between(0.2, 0.6), b.between(0.7, 1.5))
	}},
	{"stuck", "wide", func(b *building) {
		room := b.room()
		b.add("id: odd, archetype: guard, shape: {circle: 1.15}, at: %v, patrol: [%v, %[1]v]", b.place(room), b.place(room-1))
	}},
	{"stuck", "sealed", func(b *building) {
		room := b.room()
		at := b.place(room)
		b.add("id: cage, layer: wall, at: %v, shape: {polyline: [[-0.8, -0.8], [0.8, -0.8], [0.8, 0.8], [-0.8, 0.8], [-0.8, -0.8]]}%s", at, b.oneOf("", ", door: {locked: true}"))
		b.add("id: odd, archetype: guard, at: %v, patrol: {points: [%v, %v], wait: %v}", b.place(room), b.place(room), at, b.between(0, 3))
	}},
	{"stuck", "cart", func(b *building) {
		room := b.room()
		b.add("id: cart, body: kinematic, layer: wall, at: [%v, %v], shape: {box: [1, 2.6]}", b.edges[room], b.doorway[room])
		b.add("id: odd, archetype: guard, at: %v, patrol: [%v, %[1]v]", b.place(room), b.place(room-1))
	}},
	{"flicker", "hold", func(b *building) {
		b.addOdd(fmt.Sprintf("alert: {time_to_detect: %v, hold: {unaware: %v, suspicious: %[2]v, alert: %[2]v, combat: %[2]v}}", b.between(1, 2), b.between(0, 0.4)))
	}},
	{"flicker", "leash", func(b *building) {
		room := b.room()
		at := b.place(room)
		b.add("id: odd, archetype: guard, at: %v, facing: %.0f, leash: %v", at, geom.V((b.edges[room]+b.edges[room+1])/2, b.depth/2).Sub(at).Angle(), b.between(1, 3))
	}},
	{"flicker", "margin", func(b *building) {
		room := b.room()
		b.add("id: odd, archetype: guard, at: %v, health: unlimited, threat: {switch_margin: 0, perception: 0}", b.place(room))
		for _, id := range []string{"ann", "bob"} {
			b.add("id: %s, team: thieves, layer: character, shape: {circle: 0.35}, at: %v", id, b.place(room))
		}
		for i, pace := 0, b.between(0.2, 0.6); i < 12; i++ {
			b.script = append(b.script, fmt.Sprintf("{at: %.2f, damage: {object: odd, source: %s, amount: %d}}", 5+float64(i)*pace, []string{"ann", "bob"}[i%2], min(10+10*i, 20)))
		}
	}},
	{"safe_spot", "pen", func(b *building) {
		at := b.place(b.room())
		b.attack = b.between(4, 9)
		b.add("id: fence, layer: wall, height: 0.5, at: %v, shape: {polyline: [[-1, -1], [1, -1], [1, 1], [-1, 1], [-1, -1]]}", at)
		b.add("id: odd, archetype: guard, at: %v, facing: %v%s", at, b.between(0, 360), b.oneOf("", ", leash: 15"))
	}},
	{"safe_spot", "nook", func(b *building) {
		room := b.room()
		x, width, long := b.between(b.edges[room]+3, b.edges[room+1]-3), b.between(0.85, 1.2), b.between(1.6, 2.2)
		b.attack = b.between(4, 9)
		for i, side := range []float64{-1, 1} {
			b.add("id: rack-%d, layer: wall, at: [%v, %v], shape: {box: [0.4, %v]}", i, x+side*(width/2+0.2), long/2, long)
		}
		b.add("id: odd, archetype: guard, shape: {circle: %v}, at: %v, facing: %v", b.between(0.65, 0.8), b.place(room), b.between(0, 360))
	}},
}

func (b *building) addOdd(settings string) {
	room := b.room()
	patrol := fmt.Sprintf(", patrol: {points: [%v, %v], wait: 2}", b.place(room), b.place(room))
	b.add("id: odd, archetype: guard, at: %v, facing: %v, %s%s", b.place(room), b.between(0, 360), settings, b.oneOf("", patrol, ", pan: {relative: true}"))
}

// stretch picks a place on a wall across the building, well away from its doorway.
func (b *building) stretch() (room int, y float64) {
	room = b.room()
	if b.doorway[room] > b.depth/2 {
		return room, b.between(2, b.doorway[room]-4)
	}
	return room, b.between(b.doorway[room]+4, b.depth-2)
}

// rebuild makes a wall again with a gap in it, which is filled by a piece with some settings unless they are empty.
func (b *building) rebuild(room int, y, gap float64, piece string) {
	cuts := []float64{0, b.doorway[room] - 1, b.doorway[room] + 1, y - gap/2, y + gap/2, b.depth}
	slices.Sort(cuts)
	b.walls[room] = ""
	for i := 0; i < len(cuts); i += 2 {
		b.walls[room] += b.wall(fmt.Sprint("part-", i), b.edges[room], cuts[i], cuts[i+1], "layer: wall")
	}
	if piece != "" {
		b.walls[room] += b.wall("piece", b.edges[room], y-gap/2, y+gap/2, piece)
	}
}

// watch adds a guard who looks at a place on a wall, all the time or now and then, and clears the crates from his view.
func (b *building) watch(room int, y, away float64) {
	x := b.edges[room] + away
	b.objects = slices.DeleteFunc(b.objects, func(line string) bool { return strings.Contains(line, fmt.Sprintf("id: crate-%d-", room)) })
	b.add("id: odd, archetype: guard, at: [%v, %v], facing: %v%s", x, y+b.between(-0.02, 0.02)*away, b.between(160, 200),
		b.oneOf("", ", pan: {from: 90, to: 270}", fmt.Sprintf(", patrol: [[%v, %v], [%v, %v]]", x+2, y+0.6, x-1, y-0.4)))
}

func resolve(t testing.TB, text string) *scenes.Scene {
	t.Helper()
	doc, err := scenes.ParseDocument("level.yaml", []byte(text))
	if err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	scene, err := doc.Resolve()
	if err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	return scene
}

func through(t testing.TB, text string, h Hunt) *Report {
	t.Helper()
	h.Subjects = []Subject{{Name: "level", Source: replay.Source{Scene: resolve(t, text)}}}
	r, err := h.Run(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func (p plant) in(seed uint64) string {
	b := newBuilding(seed)
	p.put(b)
	return b.text()
}

// foundIn returns the finding that is about the plant, or nil.
func (p plant) foundIn(r *Report) *Finding {
	for _, f := range r.Findings {
		if f.Kind == p.kind && slices.Contains(f.Objects, "odd") {
			return f
		}
	}
	return nil
}
