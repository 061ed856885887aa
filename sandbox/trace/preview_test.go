package trace_test

import (
	"fmt"
	"testing"

	"sightline/sandbox/trace"
	"sightline/scenes"
)

func TestPeekListsTheColumnsEvenIfOneIsMissing(t *testing.T) {
	_, scene, err := scenes.Load("guard-post")
	if err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string]string{
		"a, b, c\ntime (ms),id,x,y\n5,gus,1,2\n":            "[{time (ms) time [5]} {id id [gus]} {x x [1]} {y y [2]}]",
		"Build 7\r\nt;who;x;z\r\n0;gus;1,5;2\r\n":           "[{t time [0]} {who  [gus]} {x x [1,5]} {z  [2]}]",
		"when\twho\tpx\n0\tgus\t1\n1\tada\t3\n":             "[{when  [0 1]} {who  [gus ada]} {px  [1 3]}]",
		`{"time": 0, "who": "gus", "pos": [1, 2]}` + "\n":   "[{time time [0]} {who  [gus]} {pos.x x [1]} {pos.y y [2]}]",
		`{"sightline_link": 1, "game": "any"}` + "\n{}\n\n": "[]",
	} {
		preview, err := trace.Peek("log.csv", []byte(text), scene, trace.Options{})
		if got := fmt.Sprint(preview.Columns); err != nil || got != want {
			t.Errorf("%q gives %s (%v), want %s", text, got, err, want)
		}
	}
}
