// Package assets holds what Sightline embeds: its fonts and its colour theme.
package assets

import _ "embed" // for the font files

// The fonts, as OpenType files. They must not be changed. Their licences are
// in fonts/LICENSES.txt.
var (
	// SansFont is Inter Regular: Latin, Greek and Cyrillic.
	//go:embed fonts/Inter-Regular.otf
	SansFont []byte

	// BoldFont is Inter SemiBold.
	//go:embed fonts/Inter-SemiBold.otf
	BoldFont []byte

	// MonoFont is JetBrains Mono Regular.
	//go:embed fonts/JetBrainsMono-Regular.ttf
	MonoFont []byte

	// FallbackFont is M+ 1p Regular, for kana and kanji.
	//go:embed fonts/mplus-1p-regular.ttf
	FallbackFont []byte
)
