package debugger

import (
	"cmp"
	"context"
	"fmt"
	"image/png"
	"io"
	"maps"
	"path/filepath"

	"sightline/ai"
	"sightline/render"
	"sightline/sandbox/replay"
	"sightline/ui/imui"
	"sightline/ui/internal/cliplimit"
	"sightline/ui/internal/desk"
	"sightline/ui/internal/model"
)

// share writes the moment or the marked range to a file that stands alone.
type share struct{ *session }

func (s share) commands() []imui.Command {
	_, _, marked := s.span()
	const group = "Debug/Share"
	return []imui.Command{
		{Name: "Cut the range to a recording…", Group: group, Icon: imui.IconRecord, Disabled: s.Stage.Run() == nil, Run: func() { s.cut(marked) }},
		{Name: "Save a picture (PNG)…", Group: group, Icon: imui.IconCamera, Run: s.picture},
		{Name: "Save a clip (GIF)…", Group: group, Icon: imui.IconPlay, Disabled: s.Stage.Run() == nil, Run: s.clip},
	}
}

// name suggests a file's name from the scene's.
func (s share) name(tick int, extension string) string {
	return fmt.Sprintf("%s-%ds%s", fileName(s.Stage.Scene().Name), tick/ai.TickRate, extension)
}

// write fills a file in the background, and says when it is done. Then it calls done, which may be nil.
func (s *session) write(job, path string, fill func(context.Context, *model.Job, io.Writer) error, done func()) {
	model.Start(s.Jobs, job, func(ctx context.Context, job *model.Job) (string, error) {
		return filepath.Base(path), desk.WriteFile(path, func(w io.Writer) error { return fill(ctx, job, w) })
	}, func(name string) {
		s.Dialogs.Toast(imui.Success, "Saved "+name)
		if done != nil {
			done()
		}
	})
}

func (s share) cut(marked bool) {
	if !marked {
		s.Dialogs.Toast(imui.Info, "First mark a range: Shift-drag on the timeline.")
		return
	}
	from, to, _ := s.span()
	r := s.Stage.Run().Recording()
	from = max(from, r.First())
	s.Dialogs.ChoosePlace("Save the range", s.name(from, ".slr"), func(path string) {
		s.write("Cutting", path, func(_ context.Context, _ *model.Job, w io.Writer) error {
			part, err := r.Cut(from, to)
			if err == nil {
				_, err = part.WriteTo(w)
			}
			return err
		}, nil)
	})
}

// view returns what the canvas shows, in a form that a job may keep, and its size in points.
func (s share) view() (o render.Options, camera render.Camera, width, height int) {
	hidden, size := maps.Clone(s.Selection.Hidden), s.View.Camera.View.Size()
	o = render.Options{Overlays: s.View.Overlays, Selected: s.Selection.Objects(), Hidden: func(id string) bool { return hidden[id] }}
	if run := s.Stage.Run(); run != nil {
		o.OtherRules = run.Recording().OtherRules() != ""
	}
	return o, s.View.Camera, max(int(size.X), 320), max(int(size.Y), 240)
}

func (s share) picture() {
	const sharpness = 2 // pixels a point
	o, camera, width, height := s.view()
	if run := s.Stage.Run(); run != nil {
		run.Playing, o.Ghost = false, run.Ghost()
	}
	o.Under = s.Slots.DrawUnder
	f := s.Stage.Frame()
	picture := render.Picture(f, width, height, sharpness, &camera, o)
	s.Dialogs.Save("Save a picture", s.name(f.Tick(), ".png"), func(w io.Writer) error { return png.Encode(w, picture) })
}

// clip films the marked range, or else a few seconds round the cursor.
func (s share) clip() {
	const stride = 3 // ticks a frame
	run := s.Stage.Run()
	run.Playing = false
	r, original := run.Recording(), ghostOf(run)
	from, to, marked := s.span()
	if !marked {
		from, to = run.Tick()-3*ai.TickRate, run.Tick()+2*ai.TickRate
	}
	from, to = max(from, r.First()), min(to, r.Last())
	o, camera, width, height := s.view()
	if err := cliplimit.Check(float64(width), float64(height), ai.Seconds(to-from), ai.TickRate/stride); err != nil {
		s.Report(fmt.Errorf("%w; mark a shorter range on the timeline", err))
		return
	}
	s.Dialogs.ChoosePlace(fmt.Sprintf("Save a clip of %s to %s", seconds(from), seconds(to)), s.name(from, ".gif"), func(path string) {
		s.write("Filming", path, func(ctx context.Context, job *model.Job, w io.Writer) error {
			clip, player := render.NewClip(w, width, height, 1, &camera), r.NewPlayer()
			var ghost *replay.Player
			if original != nil {
				ghost = original.NewPlayer()
			}
			for tick := from; tick <= to; tick += stride {
				job.Progress(float64(tick-from) / float64(to-from+1))
				o.Ghost = nil
				if ghost != nil && tick <= original.Last() && ghost.Seek(tick) == nil {
					o.Ghost = new(ghost.Frame())
				}
				if err := cmp.Or(ctx.Err(), player.Seek(tick)); err != nil {
					return err
				}
				if err := clip.Add(player.Frame(), o, ai.Seconds(stride)); err != nil {
					return err
				}
			}
			return clip.Close()
		}, nil)
	})
}
