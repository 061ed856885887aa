package cli

import (
	"errors"
	"fmt"

	"sightline/ai/setting"
	"sightline/sandbox"
	"sightline/sandbox/replay"
)

type validateCommand struct {
	Files  []string `arg:"" name:"file" help:"Scenes, recordings, folders of them, or names of shipped scenes."`
	Strict bool     `help:"Exit with 1 if there is a warning."`
	JSON   bool     `help:"Print the problems as a JSON list."`
}

func (c *validateCommand) Run(e *env) error {
	all := setting.Problems{}
	var files []string
	for _, name := range c.Files {
		found, err := checkable(name)
		files = append(files, found...)
		if err == nil {
			continue
		}
		all = append(all, setting.Problem{Pos: setting.Pos{File: name}, Message: err.Error()})
		if !c.JSON {
			e.notef("%s", all[len(all)-1])
		}
	}
	for _, file := range files {
		problems := problemsOf(e, file)
		if err := e.ctx.Err(); err != nil {
			return err
		}
		all = append(all, problems...)
		if c.JSON {
			continue
		}
		for _, p := range problems {
			e.notef("%s", p)
		}
		if warnings := countWarnings(problems); warnings == len(problems) {
			e.printf("%s: ok%s\n", file, [...]string{"", ", with a warning", ", with warnings"}[min(warnings, 2)])
		}
	}
	if c.JSON {
		if err := e.printJSON(all); err != nil {
			return err
		}
	}
	switch warnings := countWarnings(all); {
	case warnings < len(all):
		return errReported
	case warnings > 0 && c.Strict:
		return errFailed
	}
	return nil
}

func countWarnings(problems setting.Problems) (n int) {
	for _, p := range problems {
		if p.Warning {
			n++
		}
	}
	return n
}

func problemsOf(e *env, file string) (problems setting.Problems) {
	source, err := replay.Load(file, replay.Options{})
	if errors.As(err, &problems) {
		return problems
	}
	if err != nil {
		return setting.Problems{{Message: err.Error()}}
	}
	if source.Recording == nil {
		return source.Scene.Warnings
	}
	// Viewing it all finds whatever damage the checksums let through.
	r, place := source.Recording, setting.Pos{File: file}
	err = source.Play(e.ctx, replay.Change{}, r.Last(), replay.Options{Progress: e.progress(file)}, func(f sandbox.Frame, _ []sandbox.Event) bool {
		r.AppendCommands(nil, f.Tick()+1, f.Tick()+1)
		return true
	})
	if damage := r.Damage(); damage != "" {
		problems = append(problems, setting.Problem{Pos: place, Message: damage})
	} else if err != nil {
		problems = append(problems, setting.Problem{Pos: place, Message: err.Error()})
	}
	if other := r.OtherRules(); other != "" {
		problems = append(problems, setting.Problem{Pos: place, Message: other, Warning: true})
	}
	if err := r.Runnable(replay.Options{}); err != nil {
		problems = append(problems, setting.Problem{Pos: place, Message: fmt.Sprint(hinted(err)), Warning: true})
	}
	return problems
}

// hinted adds to an error the flag that would get past it, if there is one.
func hinted(err error) error {
	if errors.Is(err, replay.ErrUntrusted) {
		return fmt.Errorf("%w; pass --trust if you trust whoever made it", err)
	}
	return err
}
