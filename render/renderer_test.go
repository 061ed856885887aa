package render

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"sightline/ai"
	"sightline/ai/gizmo"
	"sightline/ai/recollection"
	"sightline/ai/sensor"
	"sightline/assets"
	"sightline/physics2d/geom"
	"sightline/render/draw"
	"sightline/sandbox"
	"sightline/scenes"
)

// everything has something for each overlay to show at 0.5 s.
const everything = `ambient_light: 0.5
lights: [{at: [8, 5], radius: 4}]
notes: [{at: [8, 8], text: A note}]
objects:
  - {id: gus, archetype: guard, speed: 1, turn: fixed, patrol: [[0, 0], [0, 4]], leash: 6, health: 50,
     sensors: {ears: {type: auditory}, probe: {type: ray, direction: -60, shape: {circle: 0.3}}},
     keys: {seen: {type: vector, temporal: true}}}
  - {id: pal, archetype: guard, at: [-2, 2], speed: 1, party: gus}
  - {id: tom, archetype: thief, path: [[0, 5, 1], [4, 9, 1]]}
  - {id: pillar, at: [7, 5], shape: {box: [0.5, 0.5]}, layer: wall}
script:
  - {at: 0.3, noise: {position: [2, -4], radius: 6}}
  - {at: 0.3, throw: {object: tom, to: [0, -8]}}
`

func TestEachOverlayHasItsToggle(t *testing.T) {
	f := play(t, everything, 0.5).Frame()
	none, all := listOf(new(Renderer), f, stage, Options{}), listOf(new(Renderer), f, stage, Options{Overlays: AllOverlays})
	var listed Overlays
	for _, toggle := range Toggles() {
		if listed |= toggle.Overlay; toggle.Overlay == Art || toggle.Overlay == Surfaces {
			continue // it needs a level, or a side view
		}
		if listOf(new(Renderer), f, stage, Options{Overlays: toggle.Overlay}).Equal(none) {
			t.Errorf("%s alone draws nothing", toggle.Name)
		}
		if listOf(new(Renderer), f, stage, Options{Overlays: AllOverlays &^ toggle.Overlay}).Equal(all) {
			t.Errorf("%s cannot be turned off", toggle.Name)
		}
	}
	if listed != AllOverlays|Surfaces {
		t.Errorf("the toggles cover %b", listed)
	}
}

func TestHiddenObjectsLeaveNoTrace(t *testing.T) {
	f := play(t, everything, 0.2).Frame()
	l := listOf(new(Renderer), f, stage, Options{Overlays: AllOverlays &^ (Grid | Light | Labels), Selected: []string{"gus"}, Hidden: func(string) bool { return true }})
	if len(l.Vertices) != 4 || len(l.Stamps) != 0 {
		t.Errorf("besides the floor there are %d vertices and %d glyphs", len(l.Vertices)-4, len(l.Stamps))
	}
}

func TestHighlightsShowWithEveryOverlayOff(t *testing.T) {
	f := play(t, "objects: []", 0).Frame()
	for kind := gizmo.Line; kind <= gizmo.Cone; kind++ {
		for tone := gizmo.Plain; tone <= gizmo.Blocked; tone++ {
			g := gizmo.Gizmo{Kind: kind, Tone: tone, To: geom.V(2, 0), Angle: 60, Radius: 2, Shape: geom.NewBox(1, 1), Text: "here"}
			if s := shoot(f, Options{Highlight: []gizmo.Gizmo{g}}); s.ink(0, 0, 1.5) < 0.3 || s.ink(8, 5, 1.5) != 0 {
				t.Errorf("kind %d in tone %d is not where it belongs", kind, tone)
			}
		}
	}
}

func TestACastIsSolidUpToItsObstruction(t *testing.T) {
	s := shoot(play(t, `objects:
  - {id: probe, sensors: {ray: {type: ray, length: 10, shape: {circle: 0.8}, obstructed_by: [wall]}}}
  - {at: [5, 0], shape: {box: [0.2, 3]}, layer: wall}
`, 0).Frame(), Options{Overlays: Casts})
	if before, beyond, edge := s.ink(2, 0.4, 0.1), s.ink(8, 0.4, 0.1), s.ink(8, 0.8, 0.3); before < 20 || beyond != 0 || edge == 0 {
		t.Errorf("ink before the wall %.1f, beyond it %.1f, on the edge beyond it %.1f", before, beyond, edge)
	}
}

func TestLightCastsShadows(t *testing.T) {
	s := shoot(play(t, `ambient_light: 0
lights: [{at: [0, 0], radius: 8, core: 0.5}]
objects: [{at: [2, 0], shape: {box: [0.5, 2]}, layer: wall}]
`, 0).Frame(), Options{Overlays: Light})
	near, core, fading, dark, shadow := s.ink(-1.5, 0, 0), s.ink(-3.5, 0, 0), s.ink(-6, 0, 0), s.ink(12, 0, 0), s.ink(3.5, 0, 0)
	if near != core || core <= fading || fading <= dark || dark >= 0 || shadow != dark {
		t.Errorf("near %v, core %v, fading %v, dark %v, shadow %v", near, core, fading, dark, shadow)
	}
}

func TestAMemoryStaysBehindAndFades(t *testing.T) {
	w := play(t, `objects: [{id: gus, archetype: guard, memory: {duration: 4}, alert: {time_to_detect: 100}}, {id: tom, archetype: thief, at: [6, 0]}]
script: [{at: 0.2, teleport: {object: tom, to: [-6, 6]}}]`, 0)
	last := math.Inf(1)
	for _, at := range []float64{0.5, 2, 3.5} {
		ink := shoot(advance(w, at).Frame(), Options{Overlays: Decay}).ink(6, 0, 0.7)
		if ink <= 0 || ink >= last {
			t.Errorf("at %v s the ghost has ink %.1f, after %.1f", at, ink, last)
		}
		last = ink
	}
	if ink := shoot(advance(w, 4.5).Frame(), Options{Overlays: Decay}).ink(6, 0, 0.7); ink != 0 {
		t.Errorf("a forgotten ghost has ink %.1f", ink)
	}
}

func TestGhostsShowOnlyWhereAForkDiffers(t *testing.T) {
	const walker = "objects: [{id: tom, archetype: thief, path: [[0, 0, 0], [1, 8, 0]]}]"
	f, same, ahead := play(t, walker, 0.25).Frame(), play(t, walker, 0.25).Frame(), play(t, walker, 1).Frame()
	if !listOf(new(Renderer), f, stage, Options{Ghost: &same}).Equal(listOf(new(Renderer), f, stage, Options{})) {
		t.Error("an identical run has a ghost")
	}
	if shoot(f, Options{Ghost: &ahead}).ink(8, 0, 0.5) <= 0 {
		t.Error("there is no ghost where the original was")
	}
}

func TestAFailedSensorIsMarked(t *testing.T) {
	f := play(t, "objects: [{id: gus, archetype: guard}]", 0).Frame()
	marked := func() bool {
		s := shoot(f, Options{})
		for i := 0; i < len(s.Pix); i += 4 {
			if s.Pix[i] == assets.Error.R && s.Pix[i+1] == assets.Error.G {
				return true
			}
		}
		return false
	}
	before := marked()
	gus, _ := f.Find("gus")
	gus.Senses.Sensors[0].Fault = "it broke"
	if before || !marked() {
		t.Errorf("marked before: %v, after: %v", before, marked())
	}
}

func TestLabelsNeverOverlap(t *testing.T) {
	for _, listing := range scenes.Shipped() {
		_, scene, err := scenes.Load(listing.Name)
		if err != nil {
			t.Fatal(err)
		}
		if len(scene.Objects) > 1000 {
			continue
		}
		f := advance(sandbox.New(scene, sandbox.Options{Workers: 1}), 4).Frame()
		for _, width := range []float64{500, 1300} {
			c, r, o := Camera{View: draw.XYWH(0, 0, width, width*0.6)}, new(Renderer), Options{Overlays: AllOverlays}
			c.Fit(Extent(f))
			for actor := range f.Actors() {
				o.Selected = []string{actor.Spec.ID}
			}
			listOf(r, f, c, o)
			boxes := r.labels.Taken()
			if len(boxes) < 2 {
				t.Errorf("%s has no labels", listing.Name)
			}
			for i, a := range boxes {
				for _, b := range boxes[:i] {
					if a.Overlaps(b) || c.View.Union(a) != c.View {
						t.Errorf("%s, %v wide: the label at %v overlaps the one at %v, or the edge", listing.Name, width, a, b)
					}
				}
			}
		}
	}
}

// crowd returns guards that stand among as many walls, in a square from a corner.
func crowd(n int, corner float64) string {
	var text strings.Builder
	random, side := rand.New(rand.NewPCG(7, 7)), math.Sqrt(float64(n)*32)
	place := func() string {
		return fmt.Sprintf("at: [%.2f, %.2f], facing: %d", corner+random.Float64()*side, corner+random.Float64()*side, random.IntN(360))
	}
	for range n {
		fmt.Fprintf(&text, "  - {archetype: guard, %s, sensors: {ears: {type: auditory}, probe: {type: ray}}}\n", place())
		fmt.Fprintf(&text, "  - {shape: {box: [2, 0.5]}, layer: wall, %s}\n", place())
	}
	return text.String()
}

func TestWhatIsOutOfViewDrawsNothing(t *testing.T) {
	const near = "objects:\n  - {id: gus, archetype: guard}\n  - {id: far, archetype: guard, at: [-14, 0]}\n"
	o := Options{Overlays: AllOverlays}
	r := new(Renderer)
	alone := listOf(r, play(t, near, 0).Frame(), stage, o)
	if !listOf(r, play(t, near+crowd(300, 100), 0).Frame(), stage, o).Equal(alone) {
		t.Error("a crowd out of view changes the list")
	}
	if len(r.shown) != 2 {
		t.Errorf("%d objects were looked at, want 2", len(r.shown))
	}
	if shoot(play(t, near, 0).Frame(), Options{Overlays: Cones}).ink(-6, 0, 0.2) == 0 {
		t.Error("a cone that reaches into view is missing")
	}
}

func TestACrowdKeepsItsCones(t *testing.T) {
	f := play(t, "objects:\n  - {id: gus, archetype: guard, at: [-20, 0]}\n"+crowd(200, 0), 0).Frame()
	c, r := Camera{View: stage.View}, new(Renderer)
	c.Fit(Extent(f))
	if s := shootWith(r, f, c, Options{Overlays: AllOverlays &^ Grid}); !r.crowded || s.ink(-15, 0, 1) == 0 || s.ink(-20, 6, 1) != 0 {
		t.Errorf("crowded: %v; ink in the cone %v, beside it %v", r.crowded, s.ink(-15, 0, 1), s.ink(-20, 6, 1))
	}
}

func TestDamagedStateIsDrawnSafely(t *testing.T) {
	const nobody = ai.Entity(999_999)
	for _, x := range []float64{math.NaN(), math.Inf(1), -1e300, 1e9, 0} {
		f, bad := play(t, everything, 0.5).Frame(), geom.V(x, x)
		for o := range f.Actors() {
			o.Alert.Enabled, o.Alert.Tier, o.Alert.Awareness, o.Alert.Deadline = true, 200, x, math.MinInt
			o.Mind.Mode, o.Mind.Round.Index, o.Stance, o.Health, o.Facing = 77, -5, 9, x, x
			o.Target, o.Party.Slot, o.Party.Rank, o.Leash.Home, o.Leash.Returning = nobody, bad, -3, bad, true
			o.Walker.Path, o.Walker.Status = []geom.Vec{bad, {}}, 1
			o.Contacts = recollection.Memory{{About: nobody, Position: bad, Strength: x}, {About: 1, Position: bad, Strength: 1, Tick: math.MaxInt}}
			o.Senses.Memories = nil
			for i := range o.Senses.Sensors {
				o.Senses.Sensors[i].Signals = []sensor.Signal{{Entity: nobody, Collider: 99, AsPart: true, Strength: x, Point: bad, Bounds: geom.Around(bad, 1)}}
			}
			if o.Spec.ID == "pal" {
				o.At, o.Party.Leader, o.Senses.Sensors = bad, nobody, nil
			}
		}
		o := Options{Overlays: AllOverlays, Selected: []string{"gus", "pal", "tom", "no such id"}, Ghost: &f}
		if l := listOf(new(Renderer), f, stage, o); len(l.Vertices) < 100 || len(l.Vertices) > 200_000 {
			t.Errorf("with %v there are %d vertices", x, len(l.Vertices))
		}
		Pick(f, stage, geom.V(160, 200))
		Picture(f, 200, 150, 1, nil, o)
	}
}

func TestEveryZoomCostsLittle(t *testing.T) {
	f, c := play(t, everything, 0.5).Frame(), stage
	for c.Zoom = minZoom; c.Zoom <= maxZoom; c.Zoom *= 3 {
		if l := listOf(new(Renderer), f, c, Options{Overlays: AllOverlays, Selected: []string{"gus"}}); len(l.Vertices) > 40_000 {
			t.Errorf("at zoom %v there are %d vertices", c.Zoom, len(l.Vertices))
		}
	}
}

func BenchmarkDraw(b *testing.B) {
	agents, level := play(b, "objects:\n"+crowd(1000, 0), 0.1).Frame(), play(b, pillars(317), 0).Frame()
	_, heist, err := scenes.Load("heist")
	if err != nil {
		b.Fatal(err)
	}
	for _, c := range []struct {
		name        string
		frame       sandbox.Frame
		zoom, shift float64
	}{
		{"heist", advance(sandbox.New(heist, sandbox.Options{}), 12).Frame(), 1, 0},
		{"1000 agents in view", agents, 1, 0},
		{"1000 agents out of view", agents, 1, 1000},
		{"100000 colliders whole", level, 1, 0},
		{"100000 colliders, 7000 in view", level, 5, 0},
		{"100000 colliders close", level, 30, 0},
	} {
		b.Run(c.name, func(b *testing.B) {
			var r Renderer
			var l draw.List
			camera := Camera{View: draw.XYWH(0, 0, 1280, 800)}
			camera.Fit(Extent(c.frame))
			camera.Zoom, camera.Centre.X = camera.Zoom*c.zoom, camera.Centre.X+c.shift
			r.Draw(&l, c.frame, camera, Options{Overlays: AllOverlays})
			b.ReportAllocs()
			for b.Loop() {
				l.Reset()
				r.Draw(&l, c.frame, camera, Options{Overlays: AllOverlays})
			}
			b.ReportMetric(float64(len(l.Vertices)), "vertices")
		})
	}
}

func TestACardIsBriefUntilTimeHasPassed(t *testing.T) {
	for seconds, rows := range map[float64]int{0: 1, 0.5: 3} {
		var r Renderer
		listOf(&r, play(t, "objects: [{id: gus, archetype: guard}]\n", seconds).Frame(), stage, Options{Overlays: AllOverlays, Selected: []string{"gus"}})
		if lines := r.card(&r.shown[0]).Lines; len(lines) != rows {
			t.Errorf("at %v s the card is %v", seconds, lines)
		}
	}
}
