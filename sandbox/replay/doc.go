// Package replay records runs, and plays them back in three ways: viewed from
// the observed track, re-simulated from the commands, or pinned to the moves.
//
//   - Record a live run: [Start], then [Session.Apply] and [Session.Step].
//   - Record a game's run: [StartLinked], [Session.Place].
//   - Keep it: [Recording.Save], [Recording.Cut]. Get it back after a crash: [Leftovers].
//   - View it: [Open], [Recording.NewPlayer], [Recording.AppendEvents].
//   - Check it: [Verify]. Compare two: [Diff].
//   - Try other settings: [Recording.Fork]. Take over: [Recording.Resume].
//   - Treat scenes and recordings alike: [Load], [Source.Play], [Source.Record].
//
// Every range of ticks includes both its ends.
package replay

import "sightline/sandbox/replay/internal/slr"

// Version is the newest recording format that this build reads, and the one it writes.
const Version = slr.Version

// Options say how to run and record. The zero value is the usual.
type Options struct {
	// Workers is as for sandbox.Options. It never changes a result.
	Workers int
	// Trust lets the scripts inside a recording run.
	Trust bool
	// Journal is a folder to stream a new recording to, which bounds its memory
	// and keeps it through a crash. With "" it stays in memory.
	Journal string
	// Progress, if set, is told how far a long call has got, in ticks.
	Progress func(done, total int)
}
