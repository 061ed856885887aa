package raster

import (
	"maps"
	"math"
	"slices"
)

const (
	transparent = 255     // the palette index that shows the previous frame
	noColour    = 1 << 24 // differs from every packed colour
)

// cluster is a set of packed colours that share a palette entry.
type cluster struct {
	colours []weighted
	mean    [3]float64
	axis    int     // the channel that varies most
	spread  float64 // the weighted squared error along it
}

type weighted struct {
	colour uint32
	weight float64
}

func (w weighted) channel(i int) float64 { return float64(uint8(w.colour >> (8 * i))) }

func newCluster(colours []weighted) cluster {
	c := cluster{colours: colours}
	for i := range c.mean {
		var total, sum, squares float64
		for _, w := range colours {
			v := w.channel(i)
			total, sum, squares = total+w.weight, sum+w.weight*v, squares+w.weight*v*v
		}
		c.mean[i] = sum / total
		if spread := squares - sum*c.mean[i]; spread > max(c.spread, 0.1) {
			c.axis, c.spread = i, spread
		}
	}
	return c
}

// quantise picks at most 255 colours by splitting the cluster with the largest
// error at its mean. Weights grow more slowly than counts, so that a thin line
// keeps its colour beside a large background. There is no dithering: it would
// crawl between frames and defeat compression.
func quantise(counts map[uint32]int) (table [256 * 3]byte, index map[uint32]byte) {
	if len(counts) == 0 {
		return table, nil
	}
	all := make([]weighted, 0, len(counts))
	for _, c := range slices.Sorted(maps.Keys(counts)) {
		all = append(all, weighted{c, math.Pow(float64(counts[c]), 0.75)})
	}
	clusters := []cluster{newCluster(all)}
	for len(clusters) < transparent {
		worst := &clusters[0]
		for i := range clusters {
			if clusters[i].spread > worst.spread {
				worst = &clusters[i]
			}
		}
		colours, n := worst.colours, 0
		for i, w := range colours {
			if w.channel(worst.axis) < worst.mean[worst.axis] {
				colours[i], colours[n] = colours[n], w
				n++
			}
		}
		if worst.spread == 0 || n == 0 || n == len(colours) {
			break
		}
		*worst = newCluster(colours[:n])
		clusters = append(clusters, newCluster(colours[n:]))
	}
	index = make(map[uint32]byte, len(all))
	for i, c := range clusters {
		for k, v := range c.mean {
			table[3*i+k] = byte(v + 0.5)
		}
		for _, w := range c.colours {
			index[w.colour] = byte(i)
		}
	}
	return table, index
}
