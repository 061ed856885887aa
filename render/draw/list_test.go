package draw

import (
	"image"
	"image/color"
	"math"
	"slices"
	"strings"
	"testing"

	"sightline/physics2d/geom"
)

var ink = color.NRGBA{200, 100, 50, 128}

func everyShape(l *List, p geom.Vec) {
	q, box := p.Add(geom.V(30, 20)), XYWH(p.X, p.Y, 30, 20)
	corners := []geom.Vec{p, q, geom.V(p.X, q.Y)}
	l.Rect(box, ink)
	l.RoundRect(box, 4, ink)
	l.RoundOutline(box, 4, 1, ink)
	l.Shadow(box, 4, 8, ink)
	l.Circle(p, 9, ink)
	l.Glow(p, 9, ink, ink)
	l.Ring(p, 9, 2, ink)
	l.Polygon(corners, ink)
	l.Outline(corners, 2, ink)
	l.Dashed(corners, 1, 3, 3, ink)
	l.Arrow(p, q, 1, 6, ink)
	l.Fan(p, corners[1:], 40, ink, ink)
	l.Text(p, "guard", Font{Size: 13}, ink)
}

func TestHiddenAndBrokenShapesDrawNothing(t *testing.T) {
	for _, x := range []float64{-500, 500, math.NaN(), math.Inf(1), math.Inf(-1), 1e300} {
		var l List
		l.PushClip(XYWH(0, 0, 100, 100))
		everyShape(&l, geom.V(x, 50))
		everyShape(&l, geom.V(50, x))
		if len(l.Commands) > 0 {
			t.Errorf("at %v: %v", x, l.Commands)
		}
	}
}

func TestReusedListAllocatesNothing(t *testing.T) {
	var l List
	if n := testing.AllocsPerRun(5, func() { l.Reset(); everyShape(&l, geom.V(50, 50)) }); n > 0 || len(l.Commands) != 2 {
		t.Errorf("%v allocations and %d commands, want 0 and 2", n, len(l.Commands))
	}
}

func TestLongDashedLineCostsOnlyWhatShows(t *testing.T) {
	var l List
	l.PushClip(XYWH(0, 0, 100, 100))
	l.Dashed([]geom.Vec{geom.V(-1e9, 50), geom.V(1e9, 50)}, 1, 5, 5, ink)
	if n := len(l.Vertices); n == 0 || n > 200 {
		t.Errorf("%d vertices", n)
	}
}

func TestAppendEqualsDrawingInPlace(t *testing.T) {
	var direct, joined, part List
	everyShape(&direct, geom.V(10, 10))
	everyShape(&direct, geom.V(60, 10))
	everyShape(&joined, geom.V(10, 10))
	everyShape(&part, geom.V(60, 10))
	if joined.Equal(&direct) {
		t.Error("different lists are equal")
	}
	if joined.Append(&part); !joined.Equal(&direct) {
		t.Error("appending differs")
	}
	joined.PushClip(XYWH(0, 0, 70, 20))
	joined.Append(&part)
	if clip := joined.Commands[len(joined.Commands)-1].Clip; clip != image.Rect(0, 0, 70, 20) {
		t.Errorf("appended clip is %v", clip)
	}
}

func TestShortenedAndWrappedTextFits(t *testing.T) {
	f, text := Font{Size: 13}, "gus does not see the thief: ящик-3 blocks 警備員\n\nAVAVAVAVAVAVAVAV"
	for width := 15.0; width < 300; width += 3.7 {
		if s := f.Ellipsis(text, width); f.Width(s) > width+1e-5 || !strings.HasSuffix(s, "…") {
			t.Errorf("Ellipsis to %v gives %q", width, s)
		}
		lines := f.AppendLines(nil, text, width)
		if slices.ContainsFunc(lines, func(s string) bool { return f.Width(s) > width+1e-5 }) || !slices.Contains(lines, "") ||
			strings.ReplaceAll(strings.Join(lines, ""), " ", "") != strings.Join(strings.Fields(text), "") {
			t.Errorf("wrapping to %v gives %q", width, lines)
		}
	}
}

func TestANumberWrapsWithItsUnit(t *testing.T) {
	f := Font{Size: 13}
	for text, want := range map[string]string{"it goes (24.35 m).": "it goes|(24.35 m).", "it goes (24.35 more": "it goes (24.35|more"} {
		if got := strings.Join(f.AppendLines(nil, text, f.Width("it goes (24.35 ")), "|"); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func BenchmarkThousandCones(b *testing.B) {
	var l List
	var rims [1000][]geom.Vec
	centre := func(i int) geom.Vec { return geom.V(float64(i%40)*32, float64(i/40)*28) }
	for i := range rims {
		for k := range 24 {
			rims[i] = append(rims[i], centre(i).AddScaled(geom.Dir(float64(i+k*4)), float64(80-k/6%2*35)))
		}
	}
	b.ReportAllocs()
	for b.Loop() {
		l.Reset()
		l.PushClip(XYWH(0, 0, 1280, 720))
		for i, rim := range rims {
			l.Fan(centre(i), rim, 80, ink, Fade(ink, 0.2))
			l.Circle(centre(i), 5, ink)
		}
	}
}
