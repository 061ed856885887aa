package files

import (
	"context"
	"time"

	"sightline/scenes"
	"sightline/ui/internal/model"
)

// late is a first file that is still being read when the window opens.
type late struct {
	name   string
	result <-chan outcome
	failed func(error)
}

// ReadFirst reads the file that the window starts with. If that takes longer than its patience, it returns an empty
// scene, which the file replaces once it is read. If it then turns out not to load, and the user has done nothing yet,
// failed is told why and the window quits.
func ReadFirst(name string, read func() (*Opened, error), patience <-chan time.Time, failed func(error)) (*Opened, error) {
	result := make(chan outcome, 1)
	go func() {
		defer func() {
			if fault := recover(); fault != nil {
				result <- outcome{err: model.NewFault(fault)}
			}
		}()
		opened, err := read()
		if err == nil {
			opened.Draft.Prepare(opened.variant)
		}
		result <- outcome{opened, err}
	}()
	select {
	case o := <-result:
		return o.opened, o.err
	case <-patience:
	}
	doc, err := scenes.ParseDocument("untitled.yaml", []byte(emptyScene))
	if err != nil {
		return nil, err
	}
	return &Opened{Draft: model.NewDraft(doc, nil), late: &late{name, result, failed}}, nil
}

func (f *files) await(l *late) {
	f.opening = model.Start(f.Jobs, openingJob(l.name), func(context.Context, *model.Job) (outcome, error) { return <-l.result, nil }, func(o outcome) {
		if o.err != nil && !f.modified() && len(f.Stage.Runs()) == 0 {
			l.failed(o.err)
			f.Slots.Quit = true
			return
		}
		f.arrive(l.name, o)
	})
}
