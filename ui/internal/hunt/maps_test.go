package hunt

import (
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"sightline/ai/nav"
	"sightline/ai/stealth"
	"sightline/physics2d/geom"
	"sightline/sandbox"
	"sightline/scenes"
	"sightline/scenes/level"
)

// BenchmarkRealMaps gives each real map a player and up to six guards, and prints what the hunt finds, to be read.
func BenchmarkRealMaps(b *testing.B) {
	folder, _ := filepath.Abs("../../../../shared/levels")
	maps, findings := 0, 0
	err := filepath.WalkDir(folder, func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !level.Detect(path, nil) {
			return err
		}
		name, _ := filepath.Rel(folder, path)
		text := peopled(b, path)
		if text == "" {
			return nil
		}
		if *keepIn != "" {
			_ = os.WriteFile(filepath.Join(*keepIn, FileName(name)+".yaml"), []byte(text), 0o644)
		}
		start := time.Now()
		r := through(b, text, Hunt{})
		maps, findings = maps+1, findings+len(r.Findings)
		fmt.Printf("%s: %d runs in %.1f s\n", name, r.Runs(), time.Since(start).Seconds())
		for _, sentence := range sentences(r) {
			fmt.Println("   ", sentence)
		}
		return nil
	})
	if err != nil {
		b.Skip(err)
	}
	b.ReportMetric(float64(maps), "maps")
	b.ReportMetric(float64(findings), "findings")
}

// peopled returns a scene of a map, or "" if there is nothing in it to hunt through.
func peopled(b *testing.B, path string) string {
	_, bare, err := scenes.Load(path)
	if err != nil || len(bare.Objects) == 0 {
		return ""
	}
	view, shape, places := "top", "{circle: 0.35}", floorPlaces
	if bare.View == scenes.SideView || strings.Contains(path, "sticker-knight") { // a platformer whose map does not say so
		view, shape, places = "side", "{box: [0.6, 1.8]}, jump: {height: 6}", surfacePlaces
	}
	head := fmt.Sprintf(`sightline: 1
view: %s
level: {file: %q}
archetypes:
  person: {shape: %s, layer: character, speed: 3}
  sentry: {extend: person, team: sentries, speed: 1.5, sensors: {eyes: {type: optical, range: 6, interval: 0.1, only: enemies}, ears: {type: auditory, only: enemies, muffled_by: {wall: 0.8}}}}
objects:
`, view, path, shape)
	const hero = "  - {id: a-hero, archetype: person, team: heroes, tags: [player], at: [%.3f, %.3f]}\n"
	all := places(sandbox.New(resolve(b, head+fmt.Sprintf(hero, 0.0, 0.0)), sandbox.Options{}).Frame(), rand.New(rand.NewPCG(1, 2)))
	if len(all) < 3 {
		return ""
	}
	var text strings.Builder
	text.WriteString(head)
	fmt.Fprintf(&text, hero, all[0].X, all[0].Y)
	start := all[0]
	far := slices.DeleteFunc(all[1:], func(at geom.Vec) bool { return at.Dist(start) < 7 })
	for i := 0; i+1 < min(len(far), 12); i += 2 {
		fmt.Fprintf(&text, "  - {id: sentry-%d, archetype: sentry, at: [%.3f, %.3f], patrol: {wait: 2, points: [[%.3f, %.3f], [%.3[2]f, %.3[3]f]]}}\n", i/2, far[i].X, far[i].Y, far[i+1].X, far[i+1].Y)
	}
	return text.String()
}

// floorPlaces returns random places in the largest part of a level.
func floorPlaces(f sandbox.Frame, random *rand.Rand) []geom.Vec {
	paths, area := nav.NewMap(f.Physics()), f.Physics().Extent()
	parts := [][]geom.Vec{nil}
	for range 300 {
		at := area.Min.Add(geom.V(area.Size().X*random.Float64(), area.Size().Y*random.Float64()))
		if free, ok := paths.NearestFree(at, 0.45); !ok || free != at {
			continue
		}
		i := 1 + slices.IndexFunc(parts[1:], func(part []geom.Vec) bool {
			_, found := paths.AppendPath(nil, part[0], at, 0.4)
			return found
		})
		if i == 0 {
			i, parts = len(parts), append(parts, nil)
		}
		parts[i] = append(parts[i], at)
	}
	return slices.MaxFunc(parts, func(a, b []geom.Vec) int { return len(a) - len(b) })
}

// surfacePlaces returns a start from which much can be reached, and then pairs of places that are on one floor.
func surfacePlaces(f sandbox.Frame, random *rand.Rand) (places []geom.Vec) {
	hero, _ := f.Find("a-hero")
	m := f.Surfaces(hero, stealth.Walk)
	var reached []int
	for try := 0; try < 20 && len(m.Spots) > 0; try++ {
		start := random.IntN(len(m.Spots))
		var spots []int
		for i, ok := range m.Reachable(int32(start)) {
			if ok && !m.Spots[i].Ladder {
				spots = append(spots, i)
			}
		}
		if len(spots) > len(reached) && !m.Spots[start].Ladder {
			reached, places = spots, []geom.Vec{m.Spots[start].At}
		}
	}
	for try := 0; try < 2000 && len(reached) > 0 && len(places) < 13; try++ {
		from, to := m.Spots[reached[random.IntN(len(reached))]], m.Spots[reached[random.IntN(len(reached))]]
		if from.Surface == to.Surface && from.At.Dist(to.At) > 2 && min(from.At.Dist(places[0]), to.At.Dist(places[0])) >= 7 {
			places = append(places, from.At, to.At)
		}
	}
	return places
}
