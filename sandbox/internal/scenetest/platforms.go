package scenetest

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// RandomPlatforms returns a walled side view, 24 m by 14 m, with blocks, ramps, boulders, ledges, one-way platforms and
// ladders. The archetype body has a size, a speed and a jump that vary with the seed. The text ends in its objects.
func RandomPlatforms(seed uint64) string {
	r := rand.New(rand.NewPCG(seed, 16))
	// Every other level is on a grid, where edges meet exactly.
	between := func(lo, hi float64) float64 {
		x := lo + r.Float64()*(hi-lo)
		if seed%2 == 0 {
			return float64(int(x*2+0.5)) / 2
		}
		return float64(int(x*1000)) / 1000
	}
	oneOf := func(options ...string) string { return options[r.IntN(len(options))] }
	var b strings.Builder
	line := func(format string, args ...any) { fmt.Fprintf(&b, format+"\n", args...) }
	line("sightline: 1\nview: side\ngravity: %s\nduration: 600\narchetypes:", oneOf("30", "30", "18", "45"))
	line("  body: {layer: character, team: guards, shape: %s, speed: %s%s, step_height: %s, max_slope: %s, climb_pace: %s}\nobjects:",
		oneOf("{box: [0.6, 1.6]}", "{box: [0.5, 1]}", "{circle: 0.4}", "{box: [0.9, 1.8]}"), oneOf("2.5", "3", "4", "5.3"),
		oneOf(", jump: 2", ", jump: 2.6", ", jump: 1.3", ", jump: 3.1", ""), oneOf("0.3", "0.3", "0.55", "0.1"), oneOf("50", "35"), oneOf("1", "0.6"))
	count := 0
	box := func(x, y, width, height float64, more string) {
		count++
		line("  - {id: w%d, layer: wall, at: [%v, %v], shape: {box: [%v, %v]}%s}", count, x+width/2, y+height/2, width, height, more)
	}
	box(-1, -1, 26, 1, "")
	box(-1, 0, 1, 14, "")
	box(24, 0, 1, 14, "")
	box(-1, 14, 26, 1, "")
	for range 3 {
		box(between(0, 22), 0, between(0.5, 3), between(0.3, 2.5), "")
	}
	for range 12 {
		box(between(0, 21), between(1.5, 11), between(1, 5), between(0.3, 0.8), oneOf("", "", "", ", one_way: true", ", one_way: true", ", facing: 15"))
	}
	for range 2 {
		box(between(1, 22), max(0, between(-3, 4)), between(0.5, 1.2), between(3, 8), ", ladder: true")
	}
	x := between(1, 18)
	line("  - {id: ramp, layer: wall, shape: {polygon: [[%v, 0], [%v, 0], [%v, %v]]}}", x, x+5, x+between(1, 5), between(1, 3))
	line("  - {id: boulder, layer: wall, at: [%v, %v], shape: {circle: %v}}", between(2, 22), between(0, 6), between(0.5, 1.2))
	return b.String()
}
