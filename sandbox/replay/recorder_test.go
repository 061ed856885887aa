package replay

import (
	"bytes"
	"testing"

	"sightline/ai"
	"sightline/physics2d/geom"
	"sightline/scenes"
)

func TestAFileIsTheSameWheneverItsRunIsRead(t *testing.T) {
	scene := parseScene([]byte("sightline: 1\nobjects: [{id: door, shape: {box: [1, 1]}, door: true}]\n"))
	file := func(read bool) []byte {
		s := Start(scene, Options{})
		for range 2 * ai.TickRate {
			check(t, s.Apply(scenes.Command{Toggle: "door"}))
			if read {
				s.Recording().Commands()
			}
			s.Step()
		}
		return fileOf(s.Recording())
	}
	if !bytes.Equal(file(true), file(false)) {
		t.Error("reading between a command and its tick changes the file")
	}
}

// A window asks for each tick's commands as the run plays, also after taking over.
func TestALiveRunListsEachCommandOnItsTick(t *testing.T) {
	s := Start(yard(), Options{})
	for tick := 1; tick <= 100; tick++ {
		if tick%7 == 0 {
			check(t, s.Apply(scenes.Command{Noise: &scenes.Noise{Position: new(geom.V(1, 1)), Radius: 1}}))
		}
		s.Step()
		if tick == 50 {
			s = must(s.Recording().Resume(tick, Options{}))
		}
		r := s.Recording()
		if now, all := len(r.AppendCommands(nil, tick, tick)), len(r.Commands()); all != tick/7 || now != tick/7-(tick-1)/7 {
			t.Fatalf("tick %d has %d commands, and the run %d", tick, now, all)
		}
	}
}
