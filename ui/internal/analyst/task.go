package analyst

import (
	"context"

	"sightline/ui/imui"
	"sightline/ui/internal/desk"
	"sightline/ui/internal/model"
)

// task is a question that a job answers. What goes wrong shows in the panel,
// beside the controls that can put it right.
type task[T any] struct {
	job     *model.Job
	answer  *T
	problem string
	about   levelKey // the level that the answer is for
}

func (t *task[T]) start(a *analyst, name string, work func(context.Context, *model.Job) (*T, error), done func(*T)) {
	about := a.level().key()
	t.problem = ""
	t.job = model.Start(a.Jobs, name, func(ctx context.Context, job *model.Job) (func(), error) {
		answer, err := work(ctx, job)
		return func() {
			if t.answer, t.about = answer, about; err != nil {
				t.answer, t.problem = nil, desk.Brief(err)
			} else if done != nil {
				done(answer)
			}
		}, nil
	}, func(finish func()) { finish() })
}

const staleNotice = "The scene has changed since this answer."

// stale reports whether the level has changed since the answer.
func (t *task[T]) stale(a *analyst) bool { return t.answer != nil && t.about != a.level().key() }

// button shows the button that starts the task or, while it runs, its progress.
// Then it shows any problem, and whether the answer is out of date.
func (t *task[T]) button(c *imui.Context, a *analyst, name string, icon imui.Icon) (clicked bool) {
	c.Row(func() {
		if t.job.Running() {
			progress(c, t.job)
			return
		}
		c.Flex(1)
		clicked = c.ButtonWith(name, imui.ButtonStyle{Icon: icon, Primary: true})
	})
	if t.problem != "" {
		c.Notice(imui.Error, t.problem, nil)
	} else if t.stale(a) && !t.job.Running() {
		c.Notice(imui.Info, staleNotice, nil)
	}
	return clicked
}

func progress(c *imui.Context, job *model.Job) {
	c.Progress("progress", job.Share(), "", imui.Plain.Color)
	if c.Button("Cancel") {
		job.Cancel()
	}
}
