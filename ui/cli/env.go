package cli

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// env is what every command runs in.
type env struct {
	ctx    context.Context // cancelled by Ctrl-C
	stdout *bufio.Writer   // flushed when the command ends
	stderr io.Writer
	bar    *progressbar.ProgressBar
}

func newEnv(ctx context.Context, stdout, stderr io.Writer) *env {
	return &env{ctx: ctx, stdout: bufio.NewWriter(stdout), stderr: stderr}
}

// printf writes part of the result.
func (e *env) printf(format string, args ...any) {
	e.endProgress()
	fmt.Fprintf(e.stdout, format, args...)
}

// unwritten returns why the result can't be written, if some of it could not be.
func (e *env) unwritten() error {
	_, err := e.stdout.Write(nil)
	return err
}

// unlessUnread returns an error, except one that says that standard output has
// failed. The command goes on to its files and its verdict, and that is told last.
func (e *env) unlessUnread(err error) error {
	if failed := e.unwritten(); failed != nil && errors.Is(err, failed) {
		return nil
	}
	return err
}

// printJSON writes a result as indented JSON.
func (e *env) printJSON(result any) error {
	e.endProgress()
	out := json.NewEncoder(e.stdout)
	out.SetEscapeHTML(false)
	out.SetIndent("", "  ")
	return e.unlessUnread(out.Encode(result))
}

// notef writes a line for the user that is no part of the result.
func (e *env) notef(format string, args ...any) {
	e.endProgress()
	_ = e.stdout.Flush() // keeps the order on a terminal; a failure shows again at the last flush
	fmt.Fprintf(e.stderr, format+"\n", args...)
}

// notefAtExit is notef for a function that is registered with atexit, and so runs beside the command.
func (e *env) notefAtExit(format string, args ...any) { fmt.Fprintf(e.stderr, format+"\n", args...) }

// progress returns a function to call, from one goroutine at a time, with how
// much of some work is done. A bar shows only on a terminal, and only once
// nothing has been printed for a while. Printing clears it.
func (e *env) progress(label string) func(done, total int) {
	const patience = 400 * time.Millisecond
	if f, ok := e.stderr.(*os.File); !ok || !term.IsTerminal(int(f.Fd())) {
		return func(int, int) {}
	}
	quiet := time.Now()
	return func(done, total int) {
		if e.stdout.Buffered() > 0 {
			e.endProgress()
			_ = e.stdout.Flush() // as in notef
			quiet = time.Now()
		}
		if e.bar == nil && total > 0 && time.Since(quiet) > patience {
			e.bar = progressbar.NewOptions(total, progressbar.OptionSetWriter(e.stderr), progressbar.OptionSetDescription(label),
				progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish())
		}
		if e.bar != nil {
			_ = e.bar.Set(min(done, total)) // a bar that can't be drawn is no loss
		}
	}
}

func (e *env) endProgress() {
	if e.bar != nil {
		_ = e.bar.Clear()
		e.bar = nil
	}
}
