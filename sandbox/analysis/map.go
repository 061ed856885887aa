package analysis

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"math"
	"slices"

	"sightline/ai/alert"
	"sightline/ai/stealth"
	"sightline/internal/figure"
	"sightline/internal/parallel"
	"sightline/physics2d"
	"sightline/physics2d/geom"
	"sightline/sandbox"
	"sightline/sandbox/analysis/internal/grid"
	"sightline/scenes"
)

// Measure is what a map's values are.
type Measure string

// The measures.
const (
	TimeToDetect Measure = "time_to_detect" // seconds
	ShareWatched Measure = "share_watched"  // 0 to 1
)

// State is what became of a cell.
type State uint8

// The states.
const (
	Blind      State = iota // nobody senses it
	Seen                    // it has a value
	Capped                  // it is sensed, but only by sensors that cannot raise the tier
	Wall                    // its centre is in a wall
	OutOfReach              // in a side view, the intruder cannot stand or hang there
)

func (s State) String() string {
	return [...]string{"blind", "seen", "capped", "wall", "out_of_reach"}[min(s, OutOfReach)]
}

// Cell is the answer for a target at one cell's centre.
type Cell struct {
	State State
	Value float64
}

// Map is a heat map.
type Map struct {
	Measure  Measure
	Intruder string // "" for a stand-in
	Point    bool
	Stance   stealth.Stance
	Moving   bool       // so it can be heard as well as seen
	Tier     alert.Tier // for TimeToDetect
	// From is the time of the moment, or the start of the patrol. For and Every
	// are the patrol's length and the time between its samples.
	From, For, Every float64
	Sensors          int // how many could raise an alert

	Area          geom.Rect
	CellSize      float64
	Columns, Rows int
	Cells         []Cell // row by row from the bottom left

	grid    grid.Grid
	targets []geom.Vec // by cell, in a side view
	parted  []uint8    // by cell: a wall stands between it and the next on its right, or above
}

const (
	partedRight = 1 << iota
	partedAbove
)

// newMap returns a map that is blind but for its walls.
func newMap(ctx context.Context, f sandbox.Frame, g grid.Grid, c Coverage, like *scenes.Object, stand *standing) (*Map, error) {
	m := &Map{Intruder: like.ID, Point: len(like.Parts) == 0, Stance: c.Stance, Moving: c.Moving, Area: g.Area(), CellSize: g.Cell, Columns: g.Columns, Rows: g.Rows,
		Cells: make([]Cell, g.Len()), grid: g, parted: make([]uint8, g.Len())}
	walls := physics2d.Filter{WallsOnly: true}
	err := parallel.Each(ctx, c.Workers, g.Rows, func(_, row int) {
		var parts []physics2d.Part
		for i := row * g.Columns; i < (row+1)*g.Columns; i++ {
			at := m.Centre(i)
			parts = f.Physics().AppendOverlaps(parts[:0], geom.Shape{}, geom.Pose{At: at}, walls)
			if len(parts) > 0 {
				m.Cells[i].State = Wall
				continue
			}
			if f.Physics().Blocked(at, at.Add(geom.V(g.Cell, 0)), walls) {
				m.parted[i] |= partedRight
			}
			if f.Physics().Blocked(at, at.Add(geom.V(0, g.Cell)), walls) {
				m.parted[i] |= partedAbove
			}
		}
	})
	stand.confine(m, f.Physics())
	return m, err
}

// Centre returns where the target stood for one of the Cells. That is off the
// exact centre by hundredths of a millimetre, to alternate sides: the edge of a
// 90° cone runs through a whole line of centres, and should take half of them.
func (m *Map) Centre(i int) geom.Vec {
	side := func(n int) float64 { return float64(n%2*2 - 1) }
	return m.grid.Centre(i).AddScaled(geom.V(2*side(i/m.Columns), side(i%m.Columns)), 1e-5)
}

// Target returns where the target was for one of the Cells. From above, that is its Centre. In a side view it is on the
// floor or the ladder from which its body covers the cell.
func (m *Map) Target(i int) geom.Vec {
	if m.targets != nil && m.Cells[i].State < Wall {
		return m.targets[i]
	}
	return m.Centre(i)
}

// At returns the cell that holds a point.
func (m *Map) At(p geom.Vec) (Cell, bool) {
	i, ok := m.grid.Index(p)
	return m.Cells[i], ok
}

// SquareMetres returns the area of the cells in a state.
func (m *Map) SquareMetres(s State) float64 {
	cells := 0
	for _, c := range m.Cells {
		if c.State == s {
			cells++
		}
	}
	return m.areaOf(cells)
}

func (m *Map) areaOf(cells int) float64 { return figure.Round(float64(cells)*m.CellSize*m.CellSize, 6) }

// Range returns the least and greatest value of the cells that are Seen, or zeros.
func (m *Map) Range() (least, most float64) {
	least = math.Inf(1)
	for _, c := range m.Cells {
		if c.State == Seen {
			least, most = min(least, c.Value), max(most, c.Value)
		}
	}
	return min(least, most), most
}

// BlindSpot is a patch of blind cells that are joined side to side, with no wall between.
type BlindSpot struct {
	At   geom.Vec `json:"at"`   // the cell nearest to its middle
	Area float64  `json:"area"` // square metres
	// Enclosed is false if it reaches the edge of the map, as the ground outside a building does.
	Enclosed bool `json:"enclosed"`
}

// BlindSpots returns the map's blind spots: the enclosed ones first, and then by falling area.
func (m *Map) BlindSpots() []BlindSpot {
	spots, taken := []BlindSpot{}, make([]bool, len(m.Cells))
	var members []int
	for seed, cell := range m.Cells {
		if cell.State != Blind || taken[seed] {
			continue
		}
		spot, sum := BlindSpot{Enclosed: true}, geom.Vec{}
		members, taken[seed] = append(members[:0], seed), true
		for n := 0; n < len(members); n++ {
			i := members[n]
			sum = sum.Add(m.Centre(i))
			for _, side := range [...]struct {
				x, y int
				bit  uint8
			}{{1, 0, partedRight}, {-1, 0, partedRight}, {0, 1, partedAbove}, {0, -1, partedAbove}} {
				if next, ok := m.grid.Beside(i, side.x, side.y); !ok {
					spot.Enclosed = false
				} else if !taken[next] && m.Cells[next].State == Blind && m.parted[min(i, next)]&side.bit == 0 {
					members, taken[next] = append(members, next), true
				}
			}
		}
		middle := sum.Scale(1 / float64(len(members)))
		nearest := slices.MinFunc(members, func(a, b int) int { return cmp.Compare(m.Centre(a).DistSq(middle), m.Centre(b).DistSq(middle)) })
		spot.At, spot.Area = rounded(m.Target(nearest), 4), m.areaOf(len(members))
		spots = append(spots, spot)
	}
	slices.SortStableFunc(spots, func(a, b BlindSpot) int {
		if a.Enclosed == b.Enclosed {
			return cmp.Compare(b.Area, a.Area)
		} else if a.Enclosed {
			return -1
		}
		return 1
	})
	return spots
}

func rounded(v geom.Vec, decimals int) geom.Vec {
	return geom.V(figure.Round(v.X, decimals), figure.Round(v.Y, decimals))
}

// WriteCSV writes a line for each cell: x, y, its state, and its value if it has one.
func (m *Map) WriteCSV(w io.Writer) error {
	out := bufio.NewWriter(w)
	fmt.Fprintf(out, "x,y,state,%s\n", m.Measure)
	for i, cell := range m.Cells {
		at := rounded(m.Centre(i), 4)
		fmt.Fprintf(out, "%v,%v,%s,", at.X, at.Y, cell.State)
		if cell.State == Seen || (cell.State == Blind && m.Measure == ShareWatched) {
			fmt.Fprint(out, figure.Round(cell.Value, 6))
		}
		fmt.Fprintln(out)
	}
	return out.Flush()
}
