package tools

import (
	"fmt"
	"strings"
	"testing"

	"sightline/ui/internal/desktest"
)

// BenchmarkOnEverything times a key that acts on every object of a level, and its undo.
func BenchmarkOnEverything(b *testing.B) {
	for _, walls := range []int{100, 400, 1600} {
		var scene strings.Builder
		scene.WriteString("sightline: 1\nobjects:\n")
		for i := range walls {
			fmt.Fprintf(&scene, "  - {id: wall-%d, at: [%d, %d], shape: {box: [2, 0.4]}, layer: wall}\n", i+1, i%20*3, i/20)
		}
		for _, key := range []string{"Left", "Ctrl+D", "Delete"} {
			b.Run(fmt.Sprint(key, "/", walls), func(b *testing.B) {
				w := desktest.Open(b, scene.String(), Install)
				for b.Loop() {
					w.Key("Ctrl+A", key, "Ctrl+Z")
				}
			})
		}
	}
}
