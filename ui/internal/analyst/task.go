package analyst

import (
	"context"

	"sightline/sandbox/replay"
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
	about   topic // of the answer
}

// topic is what a question is about, and how it was put. Two are the same if their keys are.
type topic struct {
	name string // as in "the scene" or "Run 1, with the same moves"
	key  topicKey
}

type topicKey struct {
	level    model.SubjectKey
	run      *replay.Recording // and how far it had got, if it is played
	last     int
	question string
}

// topicOf returns the topic of a question about a level.
func topicOf(level model.Subject, question string) topic {
	return topic{level.Name, topicKey{level: level.Key(), question: question}}
}

func (t *task[T]) start(a *analyst, name string, about topic, work func(context.Context, *model.Job) (*T, error), done func(*T)) {
	t.problem = ""
	t.job = model.Start(a.Jobs, name, func(ctx context.Context, job *model.Job) (func(), error) {
		answer, err := work(ctx, job)
		return func() {
			t.answer, t.about = answer, about
			if err != nil {
				t.answer, t.problem = nil, desk.Brief(err)
			} else if done != nil {
				done(answer)
			}
		}, nil
	}, func(finish func()) { finish() })
}

// stale says why the answer is not to the question as it stands now, or is empty if it is.
func (t *task[T]) stale(now topic) string {
	switch was := t.about; {
	case t.answer == nil || was.key == now.key:
		return ""
	case was.key.question != now.key.question:
		return "Out of date: the question has changed since this answer."
	case was.name != now.name:
		return "Out of date: the subject is now " + now.name + "."
	case was.key.run != nil:
		return "Out of date: the run has gone on since this answer."
	}
	return "Out of date: the scene has changed since this answer."
}

// showTopic says what the answer is about, and whether it is out of date.
func (t *task[T]) showTopic(c *imui.Context, now topic) {
	if why := t.stale(now); why != "" {
		c.Notice(imui.Warning, why, nil)
	} else {
		t.about.name = now.name
	}
	c.Paragraph("For "+t.about.name+".", imui.Small)
	c.Mark("Subject", c.Last(), t.about.name)
}

// button shows the button that starts the task or, while it runs, its progress.
// Then it shows any problem, or what the answer is about.
func (t *task[T]) button(c *imui.Context, now topic, name string, icon imui.Icon) (clicked bool) {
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
	} else if t.answer != nil {
		t.showTopic(c, now)
	}
	return clicked
}

func progress(c *imui.Context, job *model.Job) {
	c.Progress("progress", job.Share(), "", imui.Plain.Color)
	if c.Button("Cancel") {
		job.Cancel()
	}
}
