package sandbox

import (
	"cmp"
	"slices"

	"sightline/ai"
	"sightline/sandbox/internal/stage"
	"sightline/scenes"
)

// script is the scene's script in the order of time.
type script struct {
	written []scenes.Line // that it was sorted from
	lines   []*scenes.Line
}

// of returns a scene's lines by time. It sorts them only when they are not the last that it was given.
func (s *script) of(scene *scenes.Scene) []*scenes.Line {
	written := scene.Script
	if len(written) != len(s.written) || (len(written) > 0 && &written[0] != &s.written[0]) {
		s.written = written
		s.lines = make([]*scenes.Line, len(written))
		for i := range written {
			s.lines[i] = &written[i]
		}
		slices.SortStableFunc(s.lines, func(a, b *scenes.Line) int { return cmp.Compare(ai.Ticks(a.At), ai.Ticks(b.At)) })
	}
	return s.lines
}

func (w *World) runScript() {
	lines, now := w.script.of(w.stage.Scene), w.squad.Now
	first, _ := slices.BinarySearchFunc(lines, now, func(l *scenes.Line, tick int) int { return cmp.Compare(ai.Ticks(l.At), tick) })
	for _, line := range lines[first:] {
		if ai.Ticks(line.At) != now {
			break
		}
		if !w.overruled(line.Command) {
			w.attempt(line.Command)
		}
	}
}

// overruled reports whether a script line is a stance, a throw or a deed of the hands that goes with
// a path, from which a player has since taken the object.
func (w *World) overruled(c scenes.Command) bool {
	if c.Stance == nil && c.Throw == nil && cmp.Or(c.Attack, c.TakeDown, c.Drag) == nil && c.Drop == "" {
		return false
	}
	o := w.stage.Find(stage.Subject(c))
	return o != nil && o.Driven && o.OffPath &&
		!slices.ContainsFunc(w.stage.Scene.Script, func(l scenes.Line) bool { return l.Drive != nil && l.Drive.Object == o.ID })
}
