package explain

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"sightline/ai/sensor"
	"sightline/ai/setting"
	"sightline/internal/figure"
	"sightline/physics2d/geom"
)

// knob is a setting that may turn a gate, with a value worth trying first.
type knob struct {
	path string
	hint setting.Value
}

// addFlips finds the values that turn the gates which decide a result. If no
// single one turns a miss, it returns several that do so together.
func (b *bench) addFlips(why sensor.Why, gates []Gate) (together []Flip) {
	turned := func(now sensor.Why) bool { return now.Detected != why.Detected }
	enough, deciding := false, -1
	for i, g := range why.Gates {
		if g.Passed != why.Detected && g.Name != originGate { // which always passes, and may yet be the cause of a miss
			continue
		}
		if deciding < 0 || g.Passed {
			deciding = i
		}
		if g.Passed && g.Name == "layer" {
			continue // blinding the sensor is no answer
		}
		for _, k := range b.knobs(g) {
			if flip, ok := b.search(nil, k, turned); ok {
				flip.Enough, enough = true, true
				gates[i].Flips = append(gates[i].Flips, flip)
			} else if !g.Passed {
				flip, ok = b.search(nil, k, opens(why, g.Name))
				if ok {
					now, _ := b.try([]Flip{flip})
					flip.Enough, enough = now.Detected, enough || now.Detected
					gates[i].Flips = append(gates[i].Flips, flip)
				}
			}
		}
	}
	if deciding >= 0 && !slices.ContainsFunc(why.Gates, func(g sensor.Gate) bool { return g.Setting != "" }) && !enough {
		// The sensor names none of its settings, so try each.
		for _, k := range b.ownSettings() {
			if flip, ok := b.search(nil, k, turned); ok {
				flip.Enough, enough = true, true
				gates[deciding].Flips = append(gates[deciding].Flips, flip)
			}
		}
	}
	if enough || why.Detected {
		return nil
	}
	return b.combine(why)
}

// opens returns the test that a gate has passed, or has dropped out with no other lost.
func opens(before sensor.Why, name string) func(sensor.Why) bool {
	passed := func(why sensor.Why) (n int) {
		for _, g := range why.Gates {
			n += pick(g.Passed, 1, 0)
		}
		return n
	}
	return func(why sensor.Why) bool {
		i := slices.IndexFunc(why.Gates, func(g sensor.Gate) bool { return g.Name == name })
		return why.Detected || (i >= 0 && why.Gates[i].Passed) || (i < 0 && passed(why) >= passed(before))
	}
}

// combine opens one failed gate after another until the target is detected.
func (b *bench) combine(why sensor.Why) []Flip {
	const most = 6
	var flips []Flip
	for range most {
		g, _ := firstFailed(why.Gates)
		found := slices.ContainsFunc(b.knobs(g), func(k knob) bool {
			others := slices.DeleteFunc(slices.Clone(flips), func(f Flip) bool { return f.Path == k.path })
			flip, ok := b.search(others, k, opens(why, g.Name))
			if ok {
				flips = append(others, flip)
			}
			return ok
		})
		if !found {
			return nil
		}
		why, _ = b.try(flips)
		if why.Detected {
			return flips
		}
	}
	return nil
}

// knobs returns the settings that bear on a gate: those of the things in it,
// and then the sensor's own.
func (b *bench) knobs(g sensor.Gate) []knob {
	var knobs []knob
	switch last := len(g.Objects) - 1; {
	case g.Name == "enabled":
		knobs = append(knobs, knob{sensorPath(b.agent, b.sensor, "enabled"), setting.BoolValue(true)})
	case g.Name == "light":
		knobs = append(knobs, knob{path: "ambient_light"})
	case g.Name == "height" && last >= 0:
		knobs = append(knobs, knob{b.partPath(g.Objects[last]) + ".height", setting.NumberValue(math.Max(0.01, g.Value-pick(g.Passed, -0.01, 0.01)))})
	case g.Name == "blocker" && g.Passed && last >= 0:
		// It is seen through, which is most often a wall on the wrong layer.
		if mask, err := b.loaded.Lookup(sensorPath(b.agent, b.sensor, "obstructed_by")); err == nil && len(mask.Value.List) > 0 {
			knobs = append(knobs, knob{b.partPath(g.Objects[last]) + ".layer", mask.Value.List[0]})
		}
	}
	if g.Setting != "" {
		knobs = append(knobs, knob{sensorPath(b.agent, b.sensor, g.Setting), g.Flip})
	}
	return knobs
}

// partPath returns the path of the settings of OBJECT or OBJECT/PART.
func (b *bench) partPath(name string) string {
	id, _, _ := strings.Cut(name, "/")
	i, ok := b.loaded.Index(id)
	if !ok {
		return id
	}
	o := b.loaded.Objects[i]
	who, first := sensor.Identity{ID: id, Parts: o.PartIDs}, 0
	if o.Shape.Kind != geom.None {
		first = 1 // the object's own shape comes before its colliders
	}
	for n := range o.Colliders {
		if who.PartID(first+n) == name {
			return id + ".colliders." + strconv.Itoa(n)
		}
	}
	return id
}

// ownSettings returns the numbers and switches that the sensor's kind declares.
func (b *bench) ownSettings() []knob {
	const most = 16
	var knobs []knob
	found, err := b.loaded.Lookup(strings.TrimSuffix(sensorPath(b.agent, b.sensor, ""), "."))
	if err != nil {
		return nil
	}
	for _, d := range found.Decl.Fields {
		value, _ := found.Value.Get(d.Name)
		switch path := sensorPath(b.agent, b.sensor, d.Name); {
		case setting.Of[sensor.Common]().Field(d.Name) != nil || len(knobs) == most:
		case d.Kind == setting.KindBool:
			knobs = append(knobs, knob{path, setting.BoolValue(!value.Bool)})
		case d.Kind == setting.KindFloat || d.Kind == setting.KindInt:
			knobs = append(knobs, knob{path: path})
		}
	}
	return knobs
}

// search returns a value of a knob for which a test holds, given other changes.
func (b *bench) search(given []Flip, k knob, test func(sensor.Why) bool) (Flip, bool) {
	works := func(v setting.Value) bool {
		why, ok := b.try(append(slices.Clip(given), Flip{Path: k.path, Value: v}))
		return ok && test(why)
	}
	found, err := b.loaded.Lookup(k.path)
	if err != nil {
		return Flip{}, false
	}
	if kind := found.Decl.Kind; kind != setting.KindFloat && kind != setting.KindInt {
		return Flip{Path: k.path, Value: k.hint}, k.hint.Form != setting.IsNull && works(k.hint)
	}
	perUnit := pick(found.Decl.Kind == setting.KindInt, 1.0, 100)
	value := func(steps float64) setting.Value { return setting.NumberValue(figure.Round(steps/perUnit, 2)) }
	now := found.Value.Number
	for _, x := range candidates(found.Decl, now, k.hint) {
		good, bad := math.Round(x*perUnit), now*perUnit
		if x == now || !works(value(good)) {
			continue
		}
		// A hint is usually the answer, so the step beside it is tried first.
		for next := good + math.Copysign(1, bad-good); (next-good)*(bad-next) > 0; next = math.Round((good + bad) / 2) {
			if works(value(next)) {
				good = next
			} else {
				bad = next
			}
		}
		return Flip{Path: k.path, Value: value(good)}, true
	}
	return Flip{}, false
}

// candidates returns numbers to try for a setting, nearest first.
func candidates(d *setting.Decl, now float64, hint setting.Value) []float64 {
	lo, hi := -d.Limit(), d.Limit()
	if d.Min != nil {
		lo = *d.Min
	} else if d.Above != nil {
		lo = *d.Above + 0.01
	}
	if d.Max != nil {
		hi = *d.Max
	}
	var numbers []float64
	if hint.Form == setting.IsNumber {
		numbers = append(numbers, min(max(hint.Number, lo), hi))
	}
	unit := max(math.Abs(now), 1)
	for _, reach := range []float64{0.25, 1, 4, 100} {
		for _, x := range []float64{min(now+reach*unit, hi), max(now-reach*unit, lo)} {
			if !slices.Contains(numbers, x) {
				numbers = append(numbers, x)
			}
		}
	}
	return numbers
}
