package cli

// Ctrl-C does not wait for a listener that is far behind its game. The lines that it has not played yet would then be
// lost, so the latest lines are always kept, and are saved as a trace.

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"sync"

	"sightline/ai/setting"
	"sightline/internal/atomicfile"
	"sightline/sandbox/trace"
)

// keptBytes is four times what a listener reads ahead of its run.
const keptBytes = 32 << 20

// lastLines are the latest that have come, after the greeting that they follow.
type lastLines struct {
	ctx context.Context // nothing is dropped once it has ended

	mu       sync.Mutex
	greeting []byte // the last that was dropped
	lines    [][]byte
	size     int
}

func (l *lastLines) add(line []byte) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if isGreeting(line) {
		line = withoutToken(line)
	}
	if !bytes.HasSuffix(line, []byte("\n")) {
		line = append(bytes.Clone(line), '\n')
	}
	l.lines, l.size = append(l.lines, line), l.size+len(line)
	for l.size-len(l.lines[0]) > keptBytes && l.ctx.Err() == nil {
		oldest := l.lines[0]
		if isGreeting(oldest) {
			l.greeting = oldest
		}
		l.lines[0] = nil
		l.lines, l.size = l.lines[1:], l.size-len(oldest)
	}
}

func isGreeting(line []byte) bool {
	_, greets, _ := trace.ParseGreeting(line)
	return greets
}

// withoutToken keeps a secret out of a file that may be passed on.
func withoutToken(greeting []byte) []byte {
	var v setting.Value
	_ = v.UnmarshalJSON(bytes.TrimPrefix(greeting, []byte("\ufeff"))) // a damaged one is refused, and leaves null
	v.Map = slices.DeleteFunc(v.Map, func(e setting.Entry) bool { return strings.EqualFold(e.Key, "token") })
	text, _ := v.MarshalJSON() // JSON holds nothing that it can't write
	return text
}

// saveBacklog is for when the process ends before the listener has caught up.
func (s *listening) saveBacklog(l *lastLines) {
	l.mu.Lock()
	greeting, lines := l.greeting, slices.Clone(l.lines)
	l.mu.Unlock()
	if name := s.writing.Load(); name != nil && len(startOf(*name)) > 0 {
		s.notefAtExit("what was played is in %s", *name)
	}
	if len(lines) == 0 {
		return
	}
	stem := strings.TrimSuffix(s.Record, extension(s.Record))
	path := stem + ".jsonl"
	for n := 2; ; n++ {
		if _, err := os.Lstat(path); err != nil {
			break
		}
		path = fmt.Sprintf("%s-%d.jsonl", stem, n)
	}
	err := atomicfile.WriteWith(path, func(w io.Writer) error {
		_, err := w.Write(greeting)
		for i := 0; i < len(lines) && err == nil; i++ {
			_, err = w.Write(lines[i])
		}
		return err
	})
	if err != nil {
		s.notefAtExit("the lines that were not played yet are lost: %v", err)
		return
	}
	which, flags := "all its lines", ""
	if greeting != nil {
		which = "its latest lines, with all that were not played,"
	}
	if s.Scene != "" {
		flags = " --onto " + s.Scene
	}
	if s.Variant != "" {
		flags += " --variant " + s.Variant
	}
	s.notefAtExit("the game was still ahead, so %s are in %s; to play them: sightline import %[2]s%s -o OUT.slr", which, path, flags)
}
