package files

import (
	"bytes"
	"encoding/json"
	"maps"
	"path/filepath"
	"slices"

	"sightline/ui/internal/desk"
)

const (
	prefsFile  = "window.json"
	mostRecent = 10
)

// prefs is what the window remembers from one start to the next.
type prefs struct {
	Layout  desk.Layout            `json:"layout"`
	Recent  []string               `json:"recent"` // newest first
	Exports map[string]desk.Export `json:"exports,omitempty"`

	written []byte
}

// loadPrefs takes what it can. A file that is missing or spoilt only means the defaults.
func (f *files) loadPrefs() {
	const largest = 1 << 20
	f.prefs.Layout = f.Slots.Layout
	if f.home.Settings == "" {
		return
	}
	read := f.prefs
	if raw, err := storeRead(filepath.Join(f.home.Settings, prefsFile), largest); err == nil && json.Unmarshal(raw, &read) == nil {
		read.Layout.Zoom = min(max(read.Layout.Zoom, desk.MinZoom), desk.MaxZoom)
		read.Recent = read.Recent[:min(len(read.Recent), mostRecent)]
		f.prefs, f.Slots.Layout = read, read.Layout
		maps.Copy(f.Slots.Exports, read.Exports)
	}
	f.prefs.written, _ = json.Marshal(f.prefs)
}

// savePrefs writes them if they have changed. They are not worth a message if that fails.
func (f *files) savePrefs() {
	f.prefs.Layout, f.prefs.Exports = f.Slots.Layout, f.Slots.Exports
	raw, err := json.Marshal(f.prefs)
	if err != nil || f.home.Settings == "" || bytes.Equal(raw, f.prefs.written) {
		return
	}
	f.prefs.written = raw
	_ = storeWrite(filepath.Join(f.home.Settings, prefsFile), raw)
}

// remember puts a file first among the recent ones, and starts the file chooser beside it.
func (f *files) remember(path string) {
	path, err := filepath.Abs(path)
	if err != nil || !exists(path) || filepath.Dir(path) == f.home.Journal {
		return
	}
	f.Dialogs.Folder = filepath.Dir(path)
	others := slices.DeleteFunc(f.prefs.Recent, func(other string) bool { return other == path })
	f.prefs.Recent = append([]string{path}, others[:min(len(others), mostRecent-1)]...)
}

// recentName is a file's name, or its whole path if another recent file has that name.
func (f *files) recentName(path string) string {
	if slices.ContainsFunc(f.prefs.Recent, func(other string) bool { return other != path && filepath.Base(other) == filepath.Base(path) }) {
		return path
	}
	return filepath.Base(path)
}
