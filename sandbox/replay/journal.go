package replay

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"sightline/internal/atomicfile"
	"sightline/internal/filelock"
	"sightline/sandbox/replay/internal/slr"
)

const journalPrefix = "run-"

// journal streams a recording to a file. Whole chunks are added for good, and
// then leave memory. What is not yet in a chunk goes after them as a tail, which
// the next flush overwrites. If the disk fails, chunks wait in memory, and each
// flush tries again.
type journal struct {
	path      string
	keep      bool // the file is the result, and not only a guard against a crash
	file      journalFile
	end       int64 // of the whole chunks
	tailed    bool  // something may follow them
	written   [streamCount]int
	closed    bool
	logged    []slr.Chunk // what a game logged, as it was last coded; it ends each tail
	loggedDue time.Time   // before which it is not coded again

	staleBookmarks, staleLogged atomic.Bool
	trouble                     atomic.Pointer[error]
}

// journalFile is an *os.File, or a disk that fills in tests.
type journalFile interface {
	io.ReaderAt
	io.WriterAt
	Truncate(size int64) error
	Sync() error
}

// newJournal returns the journal that options ask for, or nil.
func newJournal(o Options) *journal {
	if o.Journal == "" {
		return nil
	}
	return &journal{path: filepath.Join(o.Journal, journalPrefix+time.Now().Format("20060102-150405-")+rand.Text()[:8]+".slr")}
}

// lags reports whether whole chunks wait to be written. After a failure only
// the timer tries again. The Recording's lock is held.
func (j *journal) lags(r *Recording) bool {
	return len(r.streams[trackStream].Chunks) > j.written[trackStream] && j.trouble.Load() == nil
}

func (j *journal) flush(r *Recording, withTail bool) {
	if !j.closed {
		j.report(j.write(r, withTail))
	}
}

func (j *journal) report(err error) {
	if err == nil {
		j.trouble.Store(nil)
		return
	}
	if failed := new(fs.PathError); errors.As(err, &failed) {
		err = failed.Err
	}
	if cause := errors.Unwrap(err); cause != nil && strings.Contains(err.Error(), j.path) {
		err = cause // the path is named once
	}
	j.trouble.Store(new(fmt.Errorf("the recording can't be written to %s: %w", j.path, err)))
}

// create starts the file with the recording's header.
func (j *journal) create(r *Recording) error {
	header, err := r.header()
	if err != nil {
		return err
	}
	head, err := header.Bytes()
	if err != nil {
		return err
	}
	if !j.keep {
		if err := os.MkdirAll(filepath.Dir(j.path), 0o700); err != nil {
			return err
		}
	}
	head = append(slr.AppendPreamble(nil, r.build), head...)
	if err := atomicfile.Write(j.path, head); err != nil {
		return err
	}
	file, err := openShared(j.path, os.O_RDWR)
	if err != nil {
		return err
	}
	// Whoever else holds the lock is only looking at whether it is held.
	for tries := 0; !j.keep && !filelock.Try(file) && tries < 100; tries++ {
		time.Sleep(10 * time.Millisecond)
	}
	j.file, j.end = file, int64(len(head))
	return nil
}

func (j *journal) write(r *Recording, withTail bool, last ...slr.Chunk) error {
	if j.file == nil {
		if err := j.create(r); err != nil {
			return err
		}
	}
	sealed, tail := r.chunksAfter(j.written, withTail || j.tailed)
	if j.staleBookmarks.Swap(false) {
		bookmarks, err := r.bookmarksChunk()
		if err == nil {
			j.end, err = j.put(j.end, bookmarks)
		}
		if err != nil {
			j.staleBookmarks.Store(true)
			return err
		}
	}
	for _, c := range sealed {
		end, err := j.put(j.end, c)
		if err != nil {
			return err
		}
		stream, _ := streamOf(c.Kind)
		r.mu.Lock()
		r.streams[stream].Chunks[j.written[stream]] = c.In(j.file, j.end)
		r.mu.Unlock()
		j.written[stream]++
		j.end = end
	}
	if !withTail && !j.tailed {
		return nil
	}
	if err := j.codeLogged(r); err != nil {
		return err
	}
	end, err := j.put(j.end, slices.Concat(tail, j.logged, last)...)
	j.tailed = withTail
	if err != nil {
		return err
	}
	return j.file.Truncate(end)
}

// codeLogged codes the logged values again if they have changed. A linked game changes them on every tick, and they
// are coded whole, so that is given a small share of the time.
func (j *journal) codeLogged(r *Recording) error {
	const share = 40
	start := time.Now()
	if !j.closed && start.Before(j.loggedDue) || !j.staleLogged.Swap(false) {
		return nil
	}
	logged, err := r.loggedChunk()
	if err != nil {
		j.staleLogged.Store(true)
		return err
	}
	j.logged, j.loggedDue = []slr.Chunk{logged}, time.Now().Add(share*time.Since(start))
	return nil
}

// put writes chunks at an offset, and returns where they end.
func (j *journal) put(offset int64, chunks ...slr.Chunk) (int64, error) {
	var all []byte
	for _, c := range chunks {
		b, err := c.Bytes()
		if err != nil {
			return offset, err
		}
		all = append(all, b...)
	}
	if _, err := j.file.WriteAt(all, offset); err != nil {
		return offset, err
	}
	return offset + int64(len(all)), nil
}

// close finishes a file that is kept, and deletes any other. Either stays open
// for the chunks that are read from it.
func (j *journal) close(r *Recording) {
	if j.closed {
		return
	}
	j.closed = true
	var err error
	if j.keep {
		if err = j.write(r, true, endChunk()); err == nil {
			err = j.file.Sync()
		}
	} else if j.file != nil {
		err = os.Remove(j.path)
	}
	j.report(err)
}
