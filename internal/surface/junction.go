package surface

// Most spots only lead to their two neighbours. This file leaves those out of searches.

// junctions is the graph of the other spots.
type junctions struct {
	of    []int32   // by spot: its number as a junction, or -1
	first []int32   // by junction, into into
	into  []stretch // in the order of the junctions that they reach
}

// stretch is a link, and the plain spots after it up to the next junction.
type stretch struct {
	from int32 // a junction
	link int32
	cost int64
}

func (g *Graph) in(spot int32) []int32 { return g.into[g.firstIn[spot]:g.firstIn[spot+1]] }

func (g *Graph) isPlain(spot int32) bool {
	out, in, surface := g.Out(spot), g.in(spot), g.Spots[spot].Surface
	if len(out) != 2 || len(in) != 2 || out[0].To == out[1].To {
		return false
	}
	for i := range 2 {
		back := &g.Links[in[i]]
		if !out[i].Along || !back.Along || g.Spots[out[i].To].Surface != surface || back.From != out[0].To && back.From != out[1].To {
			return false
		}
	}
	return g.Links[in[0]].From != g.Links[in[1]].From
}

func (g *Graph) findJunctions() {
	j, count := &g.junctions, int32(0)
	j.of = make([]int32, len(g.Spots))
	for spot := range j.of {
		j.of[spot] = -1
		if !g.isPlain(int32(spot)) {
			j.of[spot] = count
			count++
		}
	}
	j.first = make([]int32, 1, count+1)
	for spot, number := range j.of {
		if number >= 0 {
			for _, link := range g.in(int32(spot)) {
				j.into = append(j.into, g.backFrom(link))
			}
			j.first = append(j.first, int32(len(j.into)))
		}
	}
}

// backFrom returns the stretch that ends with a link.
func (g *Graph) backFrom(link int32) stretch {
	for cost := int64(0); ; {
		l := &g.Links[link]
		cost += int64(l.cost)
		if g.junctions.of[l.From] >= 0 {
			return stretch{g.junctions.of[l.From], link, cost}
		}
		link = g.in(l.From)[0]
		if g.Links[link].From == l.To {
			link = g.in(l.From)[1]
		}
	}
}

// onFrom returns the junction that a link leads on to, and the cost of getting there.
func (g *Graph) onFrom(l *Link) (junction int32, cost int64) {
	for {
		cost += int64(l.cost)
		if g.junctions.of[l.To] >= 0 {
			return g.junctions.of[l.To], cost
		}
		if out := g.Out(l.To); out[0].To == l.From {
			l = &out[1]
		} else {
			l = &out[0]
		}
	}
}
