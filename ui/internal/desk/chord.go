package desk

import (
	"slices"
	"strings"
)

// browsersKeep are the chords that some browser acts on itself, and does not give to a page.
var browsersKeep = []string{"Ctrl+N", "Ctrl+T", "Ctrl+W", "Ctrl+L", "Ctrl+R", "Ctrl+Shift+N", "Ctrl+Shift+T", "Ctrl+Shift+W"}

// BrowserChord returns what stands for a chord in a browser: Alt takes the place of Ctrl where it must.
func BrowserChord(chord string) string {
	if slices.Contains(browsersKeep, chord) {
		return strings.Replace(chord, "Ctrl", "Alt", 1)
	}
	return chord
}

// Chord returns the keys that run a command here, given its chord. The window applies it to every command.
func Chord(chord string) string {
	if InBrowser {
		return BrowserChord(chord)
	}
	return chord
}
