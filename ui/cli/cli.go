// Package cli is the sightline command. A program that registers sensors of its
// own calls [Main] to become a sightline that has them.
//
// Results go to standard output, and messages and progress to standard error.
// The exit code is 0 for success, 1 for a failed check or a difference, and 2
// for bad input.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/alecthomas/kong"

	"sightline/ai/setting"
	"sightline/internal/atexit"
	"sightline/scenes"
)

// commands lists the commands in the order that help shows them. Each is a
// struct of flags with the method Run(*env) error.
type commands struct {
	Run      runCommand      `cmd:"" help:"Play a scene or a recording, and print what happens."`
	Inspect  inspectCommand  `cmd:"" help:"Print the state at a time."`
	Explain  explainCommand  `cmd:"" help:"Say why an agent senses a target or does not, and why it is at its tier."`
	Check    checkCommand    `cmd:"" help:"Run the expect lines of scenes, and explain each failure."`
	Project  projectCommand  `cmd:"" help:"Play a folder of levels in every variant, and list the checks and outcomes that changed."`
	Verify   verifyCommand   `cmd:"" help:"Re-simulate a recording, and compare every tick."`
	Diff     diffCommand     `cmd:"" help:"Compare two runs: the first difference and the changed outcomes."`
	Cut      cutCommand      `cmd:"" help:"Save part of a recording as one that stands alone."`
	Validate validateCommand `cmd:"" help:"Report the problems in scenes and recordings."`
	Open     openCommand     `cmd:"" default:"withargs" help:"Open the window. This is the default command."`
	Render   renderCommand   `cmd:"" help:"Draw a picture or a clip, with no display."`
	Coverage coverageCommand `cmd:"" help:"Map where an intruder is seen: how often, how soon, and when a spot is safe."`
	Route    routeCommand    `cmd:"" help:"Find out whether a level is fair: search for a route that alerts nobody."`
	Sweep    sweepCommand    `cmd:"" help:"Play with a range of settings, seeds or pulse phases, and tabulate the outcomes."`
	Solve    solveCommand    `cmd:"" help:"Find the values of a setting that give an outcome."`
	Hunt     huntCommand     `cmd:"" help:"Look for faults: send seeded players through a level, or watch playtests."`
	Import   importCommand   `cmd:"" help:"Turn a Tiled or LDtk level into a scene, or a game's trace into a recording."`
	Listen   listenCommand   `cmd:"" help:"Link up with a running game: record it, and compare its values with Sightline's."`
	Table    tableCommand    `cmd:"" help:"Write the agents as a CSV table, or apply an edited one to the scene."`
	Export   exportCommand   `cmd:"" help:"Write the tuned values for a game engine, with samples to test them by."`
	Addon    addonCommand    `cmd:"" help:"Install the addon in a Godot project, or the package in a Unity project."`
	Scenes   scenesCommand   `cmd:"" help:"List the shipped scenes."`
	Schema   schemaCommand   `cmd:"" help:"Print the JSON Schema of scene files."`
	Version  versionCommand  `cmd:"" help:"Print the version of this build and of its file formats."`
}

const (
	exitFailed      = 1
	exitBadInput    = 2
	exitInterrupted = 130
)

// errFailed ends a command with exit code 1, once it has reported a failed
// check or a difference. Any other error is printed, and is bad input.
var errFailed = errors.New("failed")

// errReported ends a command with exit code 2, once it has reported bad input.
var errReported = errors.New("bad input")

// Main runs the command line of this process, and exits.
func Main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, func() {
		stop() // a second Ctrl-C ends the process at once
		time.Sleep(grace)
		atexit.Exit(exitInterrupted, "sightline: interrupted")
	})
	outliveReader()
	atexit.Exit(execute(ctx, os.Args[1:], os.Stdout, os.Stderr), "")
}

// grace is how long a command has to end by itself after Ctrl-C. Loading a file, one tick and one picture don't look
// at their context, so the process is then ended round them, with what is left of a second to put its files in order.
const grace = 600 * time.Millisecond

// execute runs one command line and returns its exit code.
func execute(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	e := newEnv(ctx, stdout, stderr)
	err := e.unlessUnread(e.dispatch(args))
	e.endProgress()
	// A reader that has had enough, as head has, is no fault.
	if unwritten := e.stdout.Flush(); unwritten != nil && !errors.Is(unwritten, syscall.EPIPE) && (err == nil || errors.Is(err, errFailed)) {
		err = unwritten
	}
	var problems setting.Problems
	switch {
	case err == nil:
		return 0
	case errors.Is(err, errFailed):
		return exitFailed
	case errors.Is(err, errReported):
	case errors.Is(err, context.Canceled):
		fmt.Fprintln(stderr, "sightline: interrupted")
		return exitInterrupted
	case errors.As(err, &problems) && problems[0].Pos.File != "" && err.Error() == problems.Error():
		fmt.Fprintln(stderr, err) // each line starts with its place, for editors to follow
	default:
		fmt.Fprintln(stderr, "sightline:", hinted(err))
	}
	return exitBadInput
}

func (e *env) dispatch(args []string) error {
	helped := false
	parser, err := kong.New(new(commands), kong.Name("sightline"),
		kong.Description("A sandbox and debugger for the perception of 2D game AI. FILE is a scene, a recording, or the name of a shipped scene."),
		kong.Writers(e.stdout, e.stderr), kong.Exit(func(int) { helped = true }), kong.WithHyphenPrefixedParameters(true),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, NoExpandSubcommands: true}))
	if err != nil {
		return err
	}
	args = spellOut(args)
	if len(args) > 0 {
		if err := mistyped(parser, args); err != nil {
			return err
		}
	}
	parsed, err := parser.Parse(args)
	if helped {
		return nil
	}
	if err != nil {
		help := "sightline --help"
		if usage := new(kong.ParseError); errors.As(err, &usage) && usage.Context != nil && usage.Context.Selected() != nil {
			help = usage.Context.Selected().FullPath() + " --help"
		}
		return fmt.Errorf("%w\nSee %q.", err, help) //nolint:staticcheck // a second line for the terminal
	}
	return parsed.Run(e)
}

// spellOut turns the other usual ways to ask for help or the version into ours.
func spellOut(args []string) []string {
	switch {
	case len(args) > 0 && args[0] == "help":
		return append(slices.Clone(args[1:]), "--help")
	case len(args) == 1 && args[0] == "--version":
		return []string{"version"}
	}
	return args
}

// mistyped refuses a first word that is near a command's name and is no file or
// scene, which would otherwise be taken for something to open.
func mistyped(parser *kong.Kong, args []string) error {
	word := args[0]
	var names []string
	for _, command := range parser.Model.Children {
		names = append(names, command.Name)
	}
	if _, err := os.Stat(word); err == nil || strings.HasPrefix(word, "-") || strings.ContainsAny(word, `./\`) || slices.Contains(names, word) {
		return nil
	}
	for _, scene := range scenes.Shipped() {
		if scene.Name == word {
			return nil
		}
		names = append(names, scene.Name)
	}
	return fmt.Errorf("there is no command, file or shipped scene called %q%s", word, setting.Suggest(word, names))
}
