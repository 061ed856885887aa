package replay

import (
	"bytes"
	"testing"

	"sightline/ai"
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
