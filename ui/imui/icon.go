package imui

import (
	"image"
	"image/color"
	"math"
	"strconv"
	"strings"

	"sightline/physics2d/geom"
)

// Icon is a drawing on a 16 by 16 grid, with Y down. To make another, join parts
// with semicolons; each is a word and numbers:
//
//	line x y x y ...      an open path
//	loop x y x y ...      a closed path
//	fill x y x y ...      a filled polygon
//	box x0 y0 x1 y1       a rectangle with soft corners
//	ring x y r            a circle
//	dot x y r             a disc
//	arc x y r from to     degrees, clockwise from +X
type Icon string

type iconKey struct {
	icon   Icon
	pixels int
}

// Icon shows an icon as a label.
func (c *Context) Icon(icon Icon, tint color.NRGBA) {
	c.DrawIcon(icon, c.place(iconSize, iconSize, natural).Center(), iconSize, tint)
}

// DrawIcon draws an icon anywhere, size points across. Controls use 16.
func (c *Context) DrawIcon(icon Icon, centre geom.Vec, size float64, tint color.NRGBA) {
	if icon == "" || !c.shows(geom.Around(centre, size)) {
		return
	}
	key := iconKey{icon, clamp(int(math.Round(size*c.scale)), 1, 256)}
	if c.icons[key] == nil {
		c.icons[key] = key.rasterise()
	}
	half := float64(key.pixels) / 2 / c.scale
	c.Draw().Mask(c.icons[key], centre.Sub(geom.V(half, half)), c.ink(tint))
}

// rasterise covers each pixel by its distance from the parts, which gives round
// caps and joins at any size.
func (k iconKey) rasterise() *image.Alpha {
	mask := image.NewAlpha(image.Rect(0, 0, k.pixels, k.pixels))
	scale := float64(k.pixels) / 16
	halfWidth := max(0.65*scale, 0.6)
	for part := range strings.SplitSeq(string(k.icon), ";") {
		path, filled := parseIconPart(part)
		for i := range mask.Pix {
			p := geom.V(float64(i%k.pixels)+0.5, float64(i/k.pixels)+0.5).Scale(1 / scale)
			distance, inside := measure(path, p)
			cover := choose(filled && inside, 1, clamp(halfWidth-distance*scale+0.5, 0, 1))
			mask.Pix[i] = max(mask.Pix[i], uint8(cover*255))
		}
	}
	return mask
}

// measure returns the distance from p to a path, and whether the path encloses p.
func measure(path []geom.Vec, p geom.Vec) (distance float64, inside bool) {
	distance = math.Inf(1)
	for i := 1; i < len(path); i++ {
		a, along := path[i-1], path[i].Sub(path[i-1])
		distance = min(distance, p.Dist(a.AddScaled(along, clamp(p.Sub(a).Dot(along)/along.LenSq(), 0, 1))))
		if (a.Y > p.Y) != (path[i].Y > p.Y) && p.X < a.X+(p.Y-a.Y)/along.Y*along.X {
			inside = !inside
		}
	}
	return distance, inside
}

// parseIconPart returns no path for a part that it can't read.
func parseIconPart(part string) (path []geom.Vec, filled bool) {
	word, rest, _ := strings.Cut(strings.TrimSpace(part), " ")
	var n []float64
	for field := range strings.FieldsSeq(rest) {
		v, err := strconv.ParseFloat(field, 64)
		if err != nil {
			return nil, false
		}
		n = append(n, v)
	}
	arc := func(x, y, r, from, to float64) {
		for i := range 25 {
			path = append(path, geom.V(x, y).AddScaled(geom.Dir(geom.Lerp(from, to, float64(i)/24)), r))
		}
	}
	switch {
	case word == "ring" && len(n) == 3:
		arc(n[0], n[1], n[2], 0, 360)
	case word == "dot" && len(n) == 3:
		arc(n[0], n[1], max(n[2]-0.65, 0), 0, 360)
	case word == "arc" && len(n) == 5:
		arc(n[0], n[1], n[2], n[3], n[4])
	case word == "box" && len(n) == 4:
		const r = 1.5
		arc(n[2]-r, n[3]-r, r, 0, 90)
		arc(n[0]+r, n[3]-r, r, 90, 180)
		arc(n[0]+r, n[1]+r, r, 180, 270)
		arc(n[2]-r, n[1]+r, r, 270, 360)
	case (word == "line" || word == "loop" || word == "fill") && len(n) >= 4 && len(n)%2 == 0:
		for i := 0; i < len(n); i += 2 {
			path = append(path, geom.V(n[i], n[i+1]))
		}
	default:
		return nil, false
	}
	if word != "line" && word != "arc" {
		path = append(path, path[0])
	}
	return path, word == "fill" || word == "dot"
}
