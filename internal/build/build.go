// Package build names the running build of Sightline.
package build

import "runtime/debug"

// Rules is the version of the simulation's rules, which recordings name. Raise it, once between releases, when a scene
// that a release plays comes to play otherwise.
const Rules = 2

// release is set by the linker for a release: -X sightline/internal/build.release=v1.0.0.
var release string

// Version returns the release, or else the version that the Go tool derived
// from the source, or else "devel".
func Version() string {
	if release != "" {
		return release
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Path == "sightline" && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "devel"
}
