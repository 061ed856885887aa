package prefetch

import (
	"slices"
	"testing"
)

type sample struct {
	a int64
	b [20]int64
	c int32
	d int32
}

func TestBetweenSpansBothFields(t *testing.T) {
	var s sample
	got := Join(Between(&s, &s.b, &s.c), Between(&s, &s.a, &s.a)).offsets
	if want := []uint32{8, 72, 136, 171, 0}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestBetweenRefusesStrayFields(t *testing.T) {
	var s [3]sample
	for name, wrong := range map[string]func(){
		"backwards": func() { Between(&s[1], &s[1].d, &s[1].a) },
		"before":    func() { Between(&s[1], &s[0].d, &s[1].a) },
		"after":     func() { Between(&s[1], &s[1].d, &s[2].a) },
	} {
		t.Run(name, func(t *testing.T) {
			defer func() {
				if recover() == nil {
					t.Error("it was accepted")
				}
			}()
			wrong()
		})
	}
}
