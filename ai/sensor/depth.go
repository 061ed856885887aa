package sensor

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"sightline/ai/setting"
	"sightline/physics2d"
)

// shares is a setting that gives each of some layers a share to take, ready for use.
type shares struct {
	layers physics2d.Mask // that take anything
	keeps  [64]float64    // by layer
}

func (s *shares) prepare(name string, given setting.Map[float64], names setting.Names) error {
	for _, entry := range given {
		layer := slices.Index(names.Layers, entry.Name)
		if layer < 0 || layer >= len(s.keeps) {
			return fmt.Errorf("%s names the layer %q, which is not declared%s", name, entry.Name, setting.Suggest(entry.Name, names.Layers))
		}
		s.keeps[layer] = 1 - entry.Value
		if entry.Value > 0 {
			s.layers |= physics2d.Layer(layer).Mask()
		}
	}
	return nil
}

// stretch is a part of a line that lies inside a collider.
type stretch struct {
	span
	part  physics2d.Part
	layer physics2d.Layer
}

// stretchesOf returns the parts of a line that lie inside colliders, by layer and then in order. Where colliders of
// one layer overlap, the ground counts once. The slice is valid until the next call.
func (p *Pulse) stretchesOf(line physics2d.Cast, f physics2d.Filter) []stretch {
	all := p.stretches[:0]
	for _, hit := range p.Hits(line, f) {
		c := &p.Colliders(hit.Body)[hit.Index]
		if len(c.Shape.Points) == 0 {
			all = append(all, stretch{span{hit.Distance, hit.Distance}, hit.Part, hit.Layer})
			continue
		}
		p.spans = appendSpans(p.spans[:0], c.Shape, p.Motion(hit.Body).Compose(c.Offset), line)
		for _, s := range p.spans {
			all = append(all, stretch{span{max(s.from, 0), min(s.to, line.Length)}, hit.Part, hit.Layer})
		}
	}
	if len(all) == 0 {
		return nil
	}
	// A convex shape ends where the line, cast back from its far end, first meets it.
	for _, hit := range p.Hits(segment(line.From.AddScaled(line.Dir, line.Length), line.From), f) {
		i := slices.IndexFunc(all, func(s stretch) bool { return s.part == hit.Part })
		if i >= 0 && len(p.Colliders(hit.Body)[hit.Index].Shape.Points) == 0 {
			all[i].to = line.Length - hit.Distance
		}
	}
	slices.SortStableFunc(all, func(a, b stretch) int { return cmp.Or(cmp.Compare(a.layer, b.layer), cmp.Compare(a.from, b.from)) })
	p.stretches = all[:0]
	for _, s := range all {
		if n := len(p.stretches); n > 0 && p.stretches[n-1].layer == s.layer {
			s.from = max(s.from, p.stretches[n-1].to)
		}
		if s.to > s.from {
			p.stretches = append(p.stretches, s)
		}
	}
	return p.stretches
}

// left returns the share that is left after each metre of some stretches has taken its layer's share.
func (s *shares) left(stretches []stretch) float64 {
	left := 1.0
	for _, in := range stretches {
		left *= power(s.keeps[in.layer], in.to-in.from)
	}
	return left
}

// power returns x to the y, for x from 0 to 1 and y from 0 up. It only multiplies and takes square roots, so unlike
// math.Pow it is the same on every CPU.
func power(x, y float64) float64 {
	result := 1.0
	whole, fraction := math.Modf(y)
	for n, square := uint64(whole), x; n > 0; n, square = n/2, square*square {
		if n%2 == 1 {
			result *= square
		}
	}
	for range 40 {
		x, fraction = math.Sqrt(x), fraction+fraction
		if fraction >= 1 {
			result, fraction = result*x, fraction-1
		}
	}
	return result
}

// depthOf returns the length of some stretches together, and the names of what they lie in.
func (p *Pulse) depthOf(stretches []stretch) (metres float64, ids []string) {
	for _, in := range stretches {
		metres += in.to - in.from
		if id := p.partID(in.part); !slices.Contains(ids, id) {
			ids = append(ids, id)
		}
	}
	return metres, ids
}
