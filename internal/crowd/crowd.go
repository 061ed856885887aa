// Package crowd writes the stress-test scene, at any size. It is generated
// because the shipped size would be ten thousand lines.
package crowd

import (
	"bytes"
	"fmt"
	"math"
)

// Shipped is the number of agents, and of walls, in the shipped scene.
const Shipped = 5000

// Heading is the start of the scene, which stands alone as a YAML document.
const Heading = `sightline: 1
name: Crowd
caption: >-
  Thousands of agents patrol among as many walls. Each has sight and a cast every 0.1 s, hearing and an alert,
  and one in fifty is an intruder. Open the profiler to see where a tick goes.
duration: 3
`

const cast = `layers: [wall, character]
archetypes:
  guard:
    shape: {circle: 0.4}
    layer: character
    team: guards
    speed: 1.5
    sensors:
      eyes: {type: optical, range: 10, fov: 90, interval: 0.1, detects: [character], obstructed_by: [wall]}
      probe: {type: ray, shape: {circle: 0.3}, length: 5, interval: 0.1, detects: [character], obstructed_by: [wall, character], alerts: false}
      ears: {type: auditory, range: 15, muffled_by: {wall: 0.7}}
    alert: {time_to_detect: 2}
  intruder:
    extend: guard
    team: intruders
expect:
  - {object: agent-00001, stays_within: {distance: 12, point: [5.7, 0]}}
`

// noticed is true of the shipped size only.
const noticed = "  - {object: agent-00250, reaches: suspicious}\n"

// block is the side of the square that holds one wall and the agent who walks
// round it, in metres. 5,000 blocks cover 400 x 400 m.
const block = 5.66

// Scene returns the text of a scene with a number of agents and as many walls.
// The text is the same on every machine.
func Scene(agents int) []byte {
	text := bytes.NewBufferString(Heading + cast)
	if agents == Shipped {
		text.WriteString(noticed)
	}
	text.WriteString("objects:\n")
	side := int(math.Ceil(math.Sqrt(float64(agents))))
	seed := uint64(1)
	roll := func(n int) int {
		seed = seed*6364136223846793005 + 1442695040888963407
		return int(seed>>33) % n
	}
	// Lengths are worked out in whole centimetres, which print exactly.
	const pitch, lane = int(block * 100), int(block*100)/2 - 55
	point := func(x, y int) string { return fmt.Sprintf("[%g, %g]", float64(x)/100, float64(y)/100) }
	for i := range agents {
		x, y := i%side*pitch, i/side*pitch
		fmt.Fprintf(text, "  - {id: wall-%05d, at: %s, facing: %d, shape: {box: %s}, layer: wall}\n", i, point(x, y), roll(180), point(100+roll(200), 30+roll(70)))
		corners := [4][2]int{{-lane, -lane}, {lane, -lane}, {lane, lane}, {-lane, lane}}
		first, route := roll(4), ""
		for n := 1; n <= 4; n++ {
			corner := corners[(first+n)%4]
			route += ", " + point(x+corner[0], y+corner[1])
		}
		from, to, share := corners[first], corners[(first+1)%4], roll(90)
		archetype := "guard"
		if i%50 == 0 {
			archetype = "intruder"
		}
		fmt.Fprintf(text, "  - {id: agent-%05d, archetype: %s, at: %s, facing: %d, patrol: [%s]}\n", i, archetype,
			point(x+from[0]+(to[0]-from[0])*share/100, y+from[1]+(to[1]-from[1])*share/100), first*90, route[2:])
	}
	return text.Bytes()
}
