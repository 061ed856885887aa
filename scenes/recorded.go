package scenes

// A recording's scene must mean what it meant when it was recorded, and must
// open, whatever has since become of defaults, limits and checks.
//
//   - Defaults: released.json holds each setting's default as it was first
//     released, and a bundle holds those of its own that differ from that.
//   - Ranges and counts: whatever a release took is taken. A file can't raise
//     them, so they still bound what a damaged one costs.
//   - Checks: one that fails is noted in Scene.Overlooked, and refuses nothing.

import (
	"cmp"
	_ "embed"
	"encoding/json"
	"iter"
	"maps"
	"slices"
	"sync"

	"sightline/ai/sensor"
	"sightline/ai/setting"
)

//go:embed released.json
var releasedJSON []byte

// releasedSettings gives the first default and the widest range of each released setting, by path.
var releasedSettings = sync.OnceValue(func() (byPath map[string]*setting.Decl) {
	if err := json.Unmarshal(releasedJSON, &byPath); err != nil {
		panic("scenes: released.json: " + err.Error())
	}
	return byPath
})

// releasedCounts gives the most of each thing that a release took, by the words that resolver.within has for it.
var releasedCounts = map[string]int{
	"objects":                         200_000,
	"colliders":                       2_000_000,
	"vertices":                        8_000_000,
	"layers":                          64,
	"cells of tiles":                  64 << 20,
	"lights":                          10_000,
	"archetypes":                      10_000,
	"archetypes in a chain of extend": 100,
	"sensors on one object":           64,
	"keys on one object":              256,
	"values copied from archetypes":   4_000_000,
}

// declarationRoots returns every tree of settings that a recording depends on, by the start of its paths.
func declarationRoots() map[string]*setting.Decl {
	roots := map[string]*setting.Decl{
		"scene":   settingsDecl,
		"object":  objectDecl,
		"command": commandDecl,
		"sensor":  setting.Of[sensor.Common](),
	}
	for _, kind := range sensor.Kinds() {
		roots[kindRoot(kind.Name)] = kind.Settings
	}
	return roots
}

func kindRoot(name string) string { return "sensor:" + name }

// settingsUnder yields every setting below some roots, with its path. In a path, * stands for any item.
func settingsUnder(roots map[string]*setting.Decl) iter.Seq2[string, *setting.Decl] {
	return func(yield func(string, *setting.Decl) bool) {
		var visit func(path string, d *setting.Decl) bool
		visit = func(path string, d *setting.Decl) bool {
			for _, f := range d.Fields {
				if !yield(path+"."+f.Name, f) || !visit(path+"."+f.Name, f) {
					return false
				}
			}
			return d.Elem == nil || yield(path+".*", d.Elem) && visit(path+".*", d.Elem)
		}
		for path, root := range roots {
			if !visit(path, root) {
				return
			}
		}
	}
}

// changedDefaults returns the scene's defaults that are not the released ones, by path.
func (s *Scene) changedDefaults() map[string]setting.Value {
	changed := map[string]setting.Value{}
	if s.recorded != nil {
		maps.Copy(changed, s.recorded.defaults) // some may be of settings that this build lacks
	}
	instead := s.Declarations()
	for path, d := range settingsUnder(declarationRoots()) {
		if instead[d] != nil {
			d = instead[d]
		}
		if released := releasedSettings()[path]; released == nil || !released.Default.Equal(d.Default) {
			changed[path] = d.Default
		}
	}
	return changed
}

// Declarations returns, for [setting.Names].Instead, the settings whose default or range was otherwise when the scene
// was recorded. It is empty unless the scene comes from a [Bundle]. Do not change it.
func (s *Scene) Declarations() map[*setting.Decl]*setting.Decl {
	if s.recorded == nil {
		return nil
	}
	return s.recorded.instead
}

// declarations works out [Scene.Declarations].
func (b Bundle) declarations() map[*setting.Decl]*setting.Decl {
	// A game's own kinds are not in released.json, and the first release stored their defaults only here.
	kinds := map[string]*setting.Decl{}
	for key, kind := range b.Kinds {
		if _, compiled := sensor.Lookup(key); compiled && kind.Settings.Validate() == nil {
			kinds[kindRoot(key)] = kind.Settings
		}
	}
	defaults := map[string]setting.Value{}
	for path, d := range settingsUnder(kinds) {
		defaults[path] = d.Default
	}
	for path, d := range releasedSettings() {
		defaults[path] = d.Default
	}
	maps.Copy(defaults, b.Defaults)

	instead := map[*setting.Decl]*setting.Decl{}
	for path, d := range settingsUnder(declarationRoots()) {
		was := *d
		if v, known := defaults[path]; known && mayBeDefault(d, v) {
			was.Default = v
		}
		if released := releasedSettings()[path]; released != nil {
			widen(&was, released)
		}
		if !was.Default.Equal(d.Default) || was.Min != d.Min || was.Max != d.Max || was.Above != d.Above || was.Required != d.Required {
			instead[d] = &was
		}
	}
	// A group hands its default on to its fields, so it must have those that go with it.
	for _, group := range instead {
		group.Fields = slices.Clone(group.Fields)
		for i, f := range group.Fields {
			if instead[f] != nil {
				group.Fields[i] = instead[f]
			}
		}
	}
	return instead
}

// mayBeDefault reports whether a default from a file is safe to go by. It is decoded for each object, so it must be
// small, and the names in it are not checked, so it may not be of a setting that holds any.
func mayBeDefault(d *setting.Decl, v setting.Value) bool {
	const mostValues = 200
	holdsNames := func(d *setting.Decl) bool { return d.Ref != "" || d.Kind == setting.KindAny }
	for _, inner := range settingsUnder(map[string]*setting.Decl{"": d}) {
		if holdsNames(inner) {
			return false
		}
	}
	return !holdsNames(d) && weigh(&v) <= mostValues
}

// widen makes d take whatever other takes.
func widen(d, other *setting.Decl) {
	d.Required = d.Required && other.Required
	if d.Max != nil && (other.Max == nil || *other.Max > *d.Max) {
		d.Max = other.Max
	}
	edge, open := lowerEdge(d)
	if otherEdge, otherOpen := lowerEdge(other); otherEdge < edge || otherEdge == edge && open && !otherOpen {
		d.Min, d.Above = other.Min, other.Above
	}
}

// lowerEdge returns the bottom of a setting's range, and whether that itself is left out.
func lowerEdge(d *setting.Decl) (edge float64, open bool) {
	switch {
	case d.Above != nil && (d.Min == nil || *d.Above >= *d.Min):
		return *d.Above, true
	case d.Min != nil:
		return *d.Min, false
	}
	return -d.Limit(), false
}

// withRecordedAlerts returns the settings of a kind of sensor, with the default of alerts that the recording declares.
// A script's is its own, so it is in no table of defaults.
func (r *resolver) withRecordedAlerts(settings *setting.Decl, key string) *setting.Decl {
	declared := r.scene.recorded.kinds[key].Settings
	if declared.Validate() != nil || declared.Field("alerts") == nil {
		return settings
	}
	alerts := setting.Of[sensor.Common]().Field("alerts")
	for _, f := range alerts.Fields {
		alerts = alerts.WithField(cmp.Or(r.scene.Declarations()[f], f))
	}
	alerts = alerts.WithDefault(declared.Field("alerts").Default)
	if alerts.Validate() != nil {
		return settings
	}
	return settings.WithField(alerts)
}

// overlookable runs checks that a scene can be viewed without. In a recording, what they find is only noted.
func (r *resolver) overlookable(check func()) {
	if !r.replaying {
		check()
		return
	}
	before, faults, stopped := len(r.problems), r.faults, r.stopped
	r.replaying = false
	check()
	if len(r.problems) > before && r.scene.Overlooked == nil {
		r.scene.Overlooked = r.problems[before]
	}
	r.problems, r.faults, r.stopped, r.replaying = r.problems[:before], faults, stopped, true
}
