//go:build !js

package desk

import (
	"io"

	"sightline/internal/atomicfile"
)

// InBrowser says that there is no disk: files come by drop and leave as downloads.
const InBrowser = false

// WriteFile replaces a file in one step; in a browser it is a download. A job may call it.
func WriteFile(path string, write func(io.Writer) error) error {
	return atomicfile.WriteWith(path, write)
}
