package cli

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"sightline/internal/atexit"
	"sightline/internal/atomicfile"
	"sightline/sandbox/replay"
	"sightline/scenes/level"
	"sightline/ui/internal/project"
)

// checkWritable refuses, before any work is done, a path that can't be a file.
// No path is no output, and passes.
func checkWritable(flag, path string) error {
	if path == "-" {
		return fmt.Errorf("%s -: give the name of a file, as this can't be standard output", flag)
	}
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return fmt.Errorf("cannot write %s: it is a folder", path)
	} else if err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("cannot write %s: it is a device, pipe or socket, not a file", path)
	}
	folder, _ := filepath.Split(path)
	if info, err := os.Stat(folder + "."); err != nil || !info.IsDir() {
		return fmt.Errorf("cannot write %s: the folder %s does not exist", path, filepath.Clean(folder))
	}
	return nil
}

// checkReportName refuses to write a report or an export over an input, or over any scene, level or recording. In
// "check --junit *.yaml", the shell makes the first scene the report's name.
func checkReportName(flag, path string, inputs ...string) error {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() == 0 {
		return checkWritable(flag, path)
	}
	isScene := slices.Contains([]string{".yaml", ".yml", ".json"}, extension(path)) && (project.MayBeScene(path) || mayBeIncluded(path))
	isInput := slices.ContainsFunc(inputs, func(input string) bool { return isSameFile(input, path) })
	if isScene || isInput || replay.IsRecording(path) || level.Detect(path, nil) {
		return fmt.Errorf("%s %s would replace a scene, level or recording; give the output a name of its own", flag, path)
	}
	return nil
}

// mayBeIncluded reports whether a file looks like one that scenes include, which need not say that it is Sightline's.
func mayBeIncluded(path string) bool {
	return regexp.MustCompile(`(?m)^(include|layers|archetypes|attitudes|variants):`).Match(startOf(path))
}

func isSameFile(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}

// writeReport writes a file that nobody edits. An earlier one, which is known by
// one of some marks near its start, is replaced. Any other file is backed up.
func (e *env) writeReport(path string, fill func(io.Writer) error, marks ...string) error {
	write := func() error { return atomicfile.WriteWith(path, fill) }
	start := startOf(path)
	if slices.ContainsFunc(marks, func(mark string) bool { return bytes.Contains(start, []byte(mark)) }) {
		return write()
	}
	return e.backingUp(path, write)
}

// startOf returns enough of a file to get past a GIF's palette, or nothing.
func startOf(path string) []byte {
	const enough = 1024
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer func() { _ = file.Close() }()
	start, _ := io.ReadAll(io.LimitReader(file, enough))
	return start
}

// writeRecording calls write, which replaces a path. It backs up the command's own
// input, a recording with bookmarks, and one that this build can't open.
func (e *env) writeRecording(path, input string, write func() error) error {
	if !isSameFile(path, input) && len(startOf(path)) > 0 {
		old, err := replay.Open(path, replay.Options{})
		plain := err == nil && len(old.Bookmarks()) == 0
		old.Close() // Windows replaces no file that is open
		if plain {
			return write()
		}
	}
	return e.backingUp(path, write)
}

// streamRecording is writeRecording for a run that is written as it goes, under the
// name that stream is given. An earlier file stays until the new one is whole, as it is after Ctrl-C too.
func (e *env) streamRecording(path, input string, stream func(name string) error) error {
	if part := path + atomicfile.PartSuffix; len(startOf(part)) > 0 && !replay.IsRecording(part) || isSameFile(part, input) {
		return fmt.Errorf("%s is in the way of recording over %s; rename it first", part, path)
	}
	var interrupted error
	unregister := func() {}
	defer func() { unregister() }()
	err := e.writeRecording(path, input, func() error {
		return atomicfile.WriteVia(path, func(name string) error {
			unregister = atexit.Register(func() {
				if len(startOf(name)) > 0 {
					e.notefAtExit("the run so far is in %s", name)
				}
			})
			err := stream(name)
			if errors.Is(err, context.Canceled) && isWhole(name) {
				interrupted = err
				return nil
			}
			return err
		})
	})
	return cmp.Or(err, interrupted)
}

func isWhole(recording string) bool {
	r, err := replay.Open(recording, replay.Options{})
	if err != nil {
		return false
	}
	defer r.Close()
	return r.Damage() == ""
}

// backingUp calls write, which replaces a path. If that changes a file, what it
// held is kept beside it, and the user is told. No backup is ever replaced.
func (e *env) backingUp(path string, write func() error) error {
	if len(startOf(path)) == 0 {
		return write()
	}
	old, err := digestOf(path)
	if err != nil {
		return err
	}
	backup, exists := backupName(path, old)
	if !exists {
		if err := copyFile(path, backup); err != nil {
			return fmt.Errorf("%s is left as it is, for want of a backup: %w", path, err)
		}
	}
	err = write()
	if now, unread := digestOf(path); unread != nil || now != old {
		e.notef("the earlier %s is kept as %s", path, backup)
	} else if !exists {
		_ = os.Remove(backup) // a spare copy does no harm
	}
	return err
}

type digest [sha256.Size]byte

// backupName returns the first of PATH.bak, PATH.2.bak and so on that is free, or has the contents already.
func backupName(path string, contents digest) (name string, exists bool) {
	name = path + ".bak"
	for n := 2; ; n++ {
		if info, err := os.Lstat(name); err != nil {
			return name, false
		} else if info.Mode().IsRegular() {
			if there, err := digestOf(name); err == nil && there == contents {
				return name, true
			}
		}
		name = fmt.Sprintf("%s.%d.bak", path, n)
	}
}

func digestOf(path string) (digest, error) {
	sum := sha256.New()
	err := copyTo(sum, path)
	return digest(sum.Sum(nil)), err
}

func copyFile(from, to string) error {
	return atomicfile.WriteWith(to, func(w io.Writer) error { return copyTo(w, from) })
}

func copyTo(w io.Writer, path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	_, err = io.Copy(w, file)
	return errors.Join(err, file.Close())
}
