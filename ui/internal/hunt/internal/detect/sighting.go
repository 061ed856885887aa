package detect

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"sightline/ai/setting"
	"sightline/internal/figure"
	"sightline/physics2d/geom"
	"sightline/sandbox"
	"sightline/scenes"
)

// Cause is the way in which a fault comes about.
type Cause string

// The causes.
const (
	Spawn      Cause = "spawn"
	Fall       Cause = "fall"
	Wall       Cause = "wall"
	Origin     Cause = "origin"
	NoPath     Cause = "no_path"
	Blocked    Cause = "blocked"
	OutOfReach Cause = "out_of_reach"
	Slit       Cause = "slit"
	Pulses     Cause = "pulses"
	Sudden     Cause = "sudden"
	Jitter     Cause = "jitter"
	LeashFlips Cause = "leash"
	TargetFlip Cause = "target"
	TierFlips  Cause = "tier"
)

// causes has the word of each cause's kind. Those that players meet most, and mind most, come first.
var causes = setting.Map[string]{
	{Name: string(Spawn), Value: "ambush"}, {Name: string(Fall), Value: "stuck"},
	{Name: string(Wall), Value: "leak"}, {Name: string(Origin), Value: "leak"},
	{Name: string(NoPath), Value: "stuck"}, {Name: string(Blocked), Value: "stuck"},
	{Name: string(OutOfReach), Value: "safe_spot"}, {Name: string(Slit), Value: "leak"},
	{Name: string(Pulses), Value: "slip"}, {Name: string(Sudden), Value: "ambush"},
	{Name: string(Jitter), Value: "stuck"}, {Name: string(LeashFlips), Value: "flicker"},
	{Name: string(TargetFlip), Value: "flicker"}, {Name: string(TierFlips), Value: "flicker"},
}

// Severity is 0 for the worst cause, and rises from there.
func (c Cause) Severity() int { return slices.Index(causes.Names(), string(c)) }

// Word returns the word for the cause's kind.
func (c Cause) Word() string {
	word, _ := causes.Get(string(c))
	return word
}

// Kind returns the kind of finding that the cause gives.
func (c Cause) Kind() scenes.FaultKind {
	return scenes.FaultKind(slices.Index(scenes.FaultKind(0).Options(), c.Word()))
}

// Change is new values, by path.
type Change = setting.Map[setting.Value]

func set(path string, v setting.Value) Change { return Change{{Name: path, Value: v}} }

// Sighting is a fault as one run shows it.
type Sighting struct {
	Cause                  Cause
	Object, Sensor, Target string
	At                     geom.Vec
	Since, Tick            int // when it began to show, and when it was certain
	Sentence               string
	// Keys name what is at fault. Sightings that share one have one cause.
	Keys []string
	// Pattern accepts this sighting and its like, once it has a reason.
	Pattern scenes.Accepted
	// Mends are changes that may mend it, the best first. None has been tried.
	Mends []Change

	archetype string
	involves  []string // walls and layers
}

// acceptReach is how near a sighting must be to the place that an accepted finding gives, in metres.
const acceptReach = 3

// Fits reports whether an accepted finding describes the sighting.
func (s *Sighting) Fits(a scenes.Accepted) bool {
	if a.Kind != s.Cause.Kind() || a.At != nil && a.At.Dist(s.At) > acceptReach {
		return false
	}
	if a.Object != "" && !slices.Contains([]string{s.Object, s.archetype, s.Pattern.Object}, a.Object) {
		return false
	}
	return !slices.ContainsFunc(a.About, func(name string) bool {
		return name != string(s.Cause) && name != s.Sensor && !slices.Contains(s.involves, name)
	})
}

// SharesKey reports whether the sighting has one of some keys.
func (s *Sighting) SharesKey(keys []string) bool {
	return slices.ContainsFunc(s.Keys, func(key string) bool { return slices.Contains(keys, key) })
}

func key(cause Cause, names ...string) string { return string(cause) + "/" + strings.Join(names, "/") }

// placeKeys returns the keys of four overlapping squares round a place. Places under a metre apart share one.
func placeKeys(cause Cause, at geom.Vec) (keys []string) {
	const side = 2 // metres
	for _, shift := range []geom.Vec{{}, {X: 1}, {Y: 1}, {X: 1, Y: 1}} {
		corner := geom.V(math.Floor((at.X+shift.X)/side)*side-shift.X, math.Floor((at.Y+shift.Y)/side)*side-shift.Y)
		keys = append(keys, key(cause, fmt.Sprintf("%d,%d", int(corner.X), int(corner.Y))))
	}
	return keys
}

func rounded(at geom.Vec) geom.Vec { return geom.V(figure.Round(at.X, 2), figure.Round(at.Y, 2)) }

// owner is the object or the archetype from which an agent has a setting.
type owner struct {
	name, root string
	scene      *scenes.Scene
}

func (o owner) path(name string) string { return o.scene.Path(o.root, name) }

// ownerOf returns where an agent's setting is written. For a default, that is its archetype if it has one.
func (w *Watcher) ownerOf(o sandbox.Object, name string) owner {
	id := o.Spec.ID
	if known, ok := w.owners[[2]string{id, name}]; ok {
		return known
	}
	own := owner{id, id, w.scene}
	found, err := w.scene.Lookup(own.path(name))
	if archetype := cmp.Or(found.Archetype, o.Spec.Archetype); err == nil && found.Origin != scenes.FromObject && archetype != "" {
		own = owner{archetype, "archetypes." + archetype, w.scene}
	}
	w.owners[[2]string{id, name}] = own
	return own
}

// sensorOwner is ownerOf for a setting of a sensor. For a default, it is where the sensor is declared.
func (w *Watcher) sensorOwner(o sandbox.Object, sensor, name string) (own owner, path string) {
	name, declared := "sensors."+sensor+"."+name, "sensors."+sensor+".type"
	if found, err := w.scene.Lookup(w.scene.Path(o.Spec.ID, name)); err == nil && found.Origin != scenes.FromDefault {
		declared = name
	}
	own = w.ownerOf(o, declared)
	return own, own.path(name)
}
