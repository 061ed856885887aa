package sandbox_test

import (
	"fmt"
	"strings"
	"testing"

	"sightline/ai/event"
)

// twoDoors has a long wall along x = 0, with doorways 1 m wide at y = 0 and y = 4.5.
const twoDoors = `  - {id: w1, archetype: wall, at: [0, 2.25], shape: {box: [0.4, 3.5]}}
  - {id: w2, archetype: wall, at: [0, 17.5], shape: {box: [0.4, 25]}}
  - {id: w3, archetype: wall, at: [0, -15.25], shape: {box: [0.4, 29.5]}}
  - {id: gus, archetype: walker, at: [-5, 0], patrol: [[5, 0]]}
`

func TestAWalkerGoesRoundABodyThatCannotBePushed(t *testing.T) {
	for _, body := range []string{
		"archetype: walker, path: [[0, 0, 0]]",
		"archetype: thief, path: [[0, 0, 0]]",
		"body: kinematic, shape: {box: [0.6, 0.9]}",
		"archetype: watcher, pan: {}",
	} {
		t.Run(body, func(t *testing.T) { stage(t, twoDoors+"  - {id: idler, "+body+"}").until(16).wantAt("gus", 5, 0, 0.1) })
	}
	// With both doors filled he goes round the end of the wall, or through one as soon as it is free.
	const both = "  - {id: i1, archetype: walker, path: [[0, 0, 0]]}\n  - {id: i2, archetype: walker, path: [[0, 0, 4.5]]}"
	stage(t, twoDoors+both).until(50).wantAt("gus", 5, 0, 0.1)
	stage(t, twoDoors+both).until(10).do("remove: i1").until(20).wantAt("gus", 5, 0, 0.1)
}

func TestAShovedSentryGoesBackToHisPost(t *testing.T) {
	for _, team := range []string{"guards", "others"} {
		for _, x := range []float64{-0.1, 0, 0.3} {
			p := stage(t, twoDoors+fmt.Sprintf("  - {id: sentry, archetype: walker, sensors: {feel: sphere}, team: %s, at: [%v, 0]}", team, x)).until(45)
			p.wantAt("gus", 5, 0, 0.6)
			p.wantAt("sentry", x, 0, 0.3)
		}
	}
}

func TestOnePartyGivesWayToAnotherInACorridor(t *testing.T) {
	for _, c := range []struct {
		width        float64
		west, east   int
		shape, other string
	}{
		{1.2, 4, 4, "column", "guards"},
		{1.0, 2, 5, "wedge", "guards"},
		{1.4, 3, 0, "line", "guards"},
		{1.2, 3, 3, "circle", "guests"},
	} {
		t.Run(fmt.Sprint(c), func(t *testing.T) {
			var b strings.Builder
			for _, side := range []float64{1, -1} {
				fmt.Fprintf(&b, "  - {archetype: wall, at: [0, %v], shape: {box: [14, 30]}}\n", side*(15+c.width/2))
			}
			party := func(id, team string, side float64, followers int) {
				fmt.Fprintf(&b, "  - {id: %s, archetype: walker, team: %s, at: [%v, 0], facing: %v, patrol: [[%v, %v]]}\n", id, team, 10*side, 90+90*side, -18*side, 3*side)
				for i := range followers {
					fmt.Fprintf(&b, "  - {id: %s%d, archetype: walker, team: %s, at: [%v, %d], party: {leader: %[1]s, formation: %[6]s, spacing: 1.3}}\n",
						id, i, team, side*(11.5+float64(i)), i%2*2-1, c.shape)
				}
			}
			party("west", "guards", -1, c.west)
			party("east", c.other, 1, c.east)
			p := stage(t, b.String()+"attitudes: {guards: {guests: neutral}}").until(60)
			p.wantAt("west", 18, -3, 0.3)
			p.wantAt("east", -18, 3, 0.3)
			p.wantAt("west0", 18, -3, 3)
		})
	}
}

func TestABoxThatNeverTurnsGoesWhereverItsSidesFit(t *testing.T) {
	const maze = `  - id: maze
    layer: wall
    tiles:
      origin: [0, 0]
      rows: ["##########",
             "#...######",
             "#......###",
             "#...##.###",
             "######.###",
             "###....###",
             "###.######",
             "###....###",
             "##########"]
  - {id: gus, archetype: walker, at: [1.5, -1.5], patrol: [[6.5, -7.5]], turn: %s, shape: {box: %s}}`
	for _, size := range []string{"[0.8, 0.8]", "[0.9, 0.9]", "[0.5, 0.9]"} {
		for _, turn := range []string{"fixed", "mirror"} {
			t.Run(size+turn, func(t *testing.T) { stage(t, fmt.Sprintf(maze, turn, size)).until(16).wantAt("gus", 6.5, -7.5, 0.1) })
		}
	}
	for _, size := range []string{"[1.1, 1.1]", "[1.1, 0.6]"} {
		if p := stage(t, fmt.Sprintf(maze, "fixed", size)).until(3); len(p.events("gus", event.Unreachable)) == 0 {
			t.Errorf("a box of %s finds a path", size)
		}
	}
}
