package engines_test

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"sightline/physics2d/geom"
)

// dice makes random scenes that use every rule which the drop-in nodes have.
type dice struct{ *rand.Rand }

func (d dice) between(low, high float64) float64 { return low + d.Float64()*(high-low) }

func (d dice) oneOf(choices ...string) string { return choices[d.IntN(len(choices))] }

// sometimes returns a formatted text one time in three, and otherwise nothing.
func (d dice) sometimes(format string, numbers ...float64) string {
	if d.IntN(3) > 0 {
		return ""
	}
	return fill(format, numbers...)
}

// fill puts a number in place of each # of a text.
func fill(format string, numbers ...float64) string {
	for _, number := range numbers {
		format = strings.Replace(format, "#", fmt.Sprintf("%.3f", number), 1)
	}
	return format
}

func (d dice) point(within float64) string {
	return fill("[#, #]", d.between(-within, within), d.between(-within, within))
}

func (d dice) shape(size float64) string {
	a, b := size*d.between(0.5, 1.5), size*d.between(0.3, 1)
	return d.oneOf(fill("{circle: #}", b), fill("{box: [#, #]}", 2*a, b), fill("{capsule: {radius: #, length: #}}", b/2, a))
}

func (d dice) wall(id string) string {
	shape := d.oneOf(d.shape(1), d.shape(1), fill("{polygon: [[0, 0], [#, 0], [2, 0.4], [0.4, 0.4], [0.4, #], [0, 1.5]]}", d.between(2, 3), d.between(1, 2)),
		fill("{polyline: [[0, 0], [#, 0.5], [2, #]]}", d.between(1, 2), d.between(1, 2)))
	at := geom.Dir(d.between(0, 360)).Scale(d.between(3.5, 7))
	return fmt.Sprintf("  - {id: %s, shape: %s, layer: %s, %s%s}\n", id, shape, d.oneOf("wall", "wall", "wall", "glass"),
		fill("at: [#, #], facing: #", at.X, at.Y, d.between(0, 360)), d.sometimes(", height: #", d.between(0.5, 1.5)))
}

func (d dice) pulses() string {
	return "interval: " + d.oneOf("0.05", "0.1", "0.1", "0.2", "0.25") + d.sometimes(", phase: #", d.between(0, 0.3)) +
		d.sometimes(", alerts: {weight: #, cap: "+d.oneOf("suspicious", "alert", "combat")+", instant: "+d.oneOf("unaware", "unaware", "alert")+"}", d.between(0.3, 2))
}

func (d dice) eyes() string {
	return "{type: optical, " + d.pulses() + fill(", range: #, fov: #", d.between(4, 11), d.between(50, 240)) +
		", samples: " + d.oneOf("1", "3", "5", "5", "8") + ", only: " + d.oneOf("anyone", "enemies") +
		d.sometimes(", zones: [{range: #, fov: #}, {range: #, fov: 220, gain: 0.5}]", d.between(6, 11), d.between(30, 80), d.between(3, 6)) +
		d.sometimes(", lose_range: 13") + d.sometimes(", distance_falloff: smooth") + d.sometimes(", angle_falloff: [[0, 1], [1, 0.4]]") +
		d.sometimes(", stealth_range: #", d.Float64()) + d.sometimes(", min_visibility: #", d.between(0, 0.5)) +
		d.sometimes(", direction: #, offset: [#, #]", d.between(-40, 40), d.between(0, 0.4), d.between(-0.3, 0.3)) +
		d.sometimes(", obstructed_by: [wall, glass, character]") + d.sometimes(", ignore: [wall-0]") +
		d.sometimes(", pull_back: true") + d.sometimes(", obscured_by: {glass: #}", d.Float64()) + "}"
}

func (d dice) ears() string {
	return "{type: auditory, " + d.pulses() + fill(", range: #, muffled_by: {wall: #, glass: 0.3}", d.between(5, 14), d.between(0.3, 1)) +
		d.sometimes(", min_loudness: #", d.between(0, 0.3)) + d.sometimes(", only: enemies") +
		d.sometimes(", muffled_per_metre: {wall: #}", d.Float64()) + "}"
}

func (d dice) cast() string {
	beam := d.sometimes(", shape: "+d.shape(0.3)) + d.sometimes(", obstructed_by: [wall]") + d.sometimes(", detects: [character, wall]") +
		d.sometimes(", world_space: true") + d.sometimes(", max_slope: #", d.between(60, 150)) + d.sometimes(", height: 1") + d.sometimes(", start_inside: skip") +
		d.sometimes(", pull_back: true") + d.sometimes(d.sometimes(", continuous: true"))
	return "{" + d.pulses() + d.sometimes(", offset: "+d.point(0.5)) + ", type: " + d.oneOf(
		fill("ray, length: #, direction: #", d.between(4, 10), d.between(-60, 60))+beam,
		fill("ray, length: #", d.between(4, 10))+beam,
		"arc, segments: 6, curve: "+d.oneOf("bezier", "ballistic")+beam,
		fill("sphere, radius: #", d.between(1, 4))+d.sometimes(", shape: "+d.shape(3))+d.sometimes(", tags: [player]")) + "}"
}

func (d dice) guard(id, rest string) string {
	return fmt.Sprintf("  - {id: %s, layer: character, team: guards, shape: {circle: 0.4}, %s, %s%s,\n     sensors: {eyes: %s, ears: %s, probe: %s}}\n", id, rest,
		fill("alert: {time_to_detect: #, hold: {unaware: 0.5, suspicious: #, alert: #, combat: #}}", d.between(0.2, 1.5), d.between(0.3, 1), d.between(0.3, 1), d.between(0.3, 1)),
		d.sometimes(", shout: {radius: 12, tier: alert, every: 0.5}"), d.eyes(), d.ears(), d.cast())
}

// scene returns five seconds of a thief who runs about a yard, a guard on a path and one who gives chase on a leash.
func (d dice) scene(bush geom.Vec) string {
	var s strings.Builder
	s.WriteString("sightline: 1\nduration: 5\n")
	s.WriteString(d.sometimes("ambient_light: #\nlights: [{at: "+d.point(5)+", radius: 8}, {at: "+d.point(5)+", radius: 9, fov: 100, facing: #}]\n", d.between(0.1, 0.6), d.between(0, 360)))
	s.WriteString(d.sometimes(d.sometimes("attitudes: {thieves: {guards: neutral}}\n")))
	s.WriteString("archetypes:\n  thief: {layer: character, team: thieves, tags: [player], solid: false, shape: " + d.oneOf("{circle: 0.4}", d.shape(0.5), d.shape(1.5)) +
		d.sometimes(", stealth: {still: 0.5, moving: 1.3, dark: 0.1}") + "}\nobjects:\n")
	for i := range 4 + d.IntN(4) {
		s.WriteString(d.wall(fmt.Sprint("wall-", i)))
	}
	s.WriteString(fill("  - {id: door, at: [#, 3], shape: {box: [2.5, 0.2]}, layer: wall, door: {}}\n", d.between(-3, 3)))
	s.WriteString(fill("  - {id: bush, at: [#, #], shape: {circle: 1}, solid: false, hides: {}}\n", bush.X, bush.Y))
	s.WriteString(d.guard("ann", "solid: false, turn: "+d.oneOf("follow", "mirror")+", path: "+d.path(6, 2)))
	s.WriteString(d.guard("gus", "at: "+d.point(1)+fill(", facing: #, speed: 3, attack: {damage: 0}, leash: {radius: #, anchor: "+d.oneOf("home", "engagement")+"}", d.between(0, 360), d.between(1, 3))))
	s.WriteString("  - {id: thief, archetype: thief, path: " + d.path(8, 3) + "}\nscript:\n")
	for _, command := range []string{
		"toggle: door", "toggle: door",
		"stance: {object: thief, to: crouch}", "stance: {object: thief, to: " + d.oneOf("run", "walk") + "}",
		"noise: {position: " + d.point(8) + ", radius: 10" + d.sometimes(", source: thief") + "}",
		d.sometimes("damage: {object: " + d.oneOf("ann", "gus") + ", amount: 1, source: thief}"),
	} {
		if command != "" {
			s.WriteString(fill("  - {at: #, ", d.between(0.1, 4.5)) + command + "}\n")
		}
	}
	return s.String()
}

func (d dice) path(within float64, legs int) string {
	var points []string
	for i := range legs + 1 {
		points = append(points, fill("[#, #, #]", 5*float64(i)/float64(legs), d.between(-within, within), d.between(-within, within)))
	}
	return "[" + strings.Join(points, ", ") + "]"
}
