package replay

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"sightline/sandbox"
)

// eventually waits for something that another goroutine or process brings about.
func eventually(t *testing.T, what string, so func() bool) {
	t.Helper()
	for deadline := time.Now().Add(30 * time.Second); !so(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("never: " + what)
		}
	}
}

const victimsFolder = "SIGHTLINE_TEST_VICTIM"

// TestMain lets the test binary be a process that records, pauses and waits to be killed.
func TestMain(m *testing.M) {
	if folder := os.Getenv(victimsFolder); folder != "" {
		s := Start(yard(), Options{Journal: folder})
		for range 200 {
			s.Step()
		}
		s.Recording().SetBookmarks([]Bookmark{{Tick: 9, Name: "here"}})
		fmt.Println(apply(s, "{set: {gus.speed: 1}}"))
		_, _ = os.Stdin.Read(make([]byte, 1))
		os.Exit(s.World().Tick())
	}
	os.Exit(m.Run())
}

func TestAKilledRunIsOfferedAndALiveOneIsNot(t *testing.T) {
	if runtime.GOOS == "js" {
		t.Skip("there are no processes")
	}
	folder := t.TempDir()
	victim := exec.CommandContext(t.Context(), os.Args[0])
	victim.Env = append(os.Environ(), victimsFolder+"="+folder)
	must(victim.StdinPipe())
	out := must(victim.StdoutPipe())
	check(t, victim.Start())
	must(bufio.NewReader(out).ReadString('\n'))
	eventually(t, "the paused run reaches the disk", func() bool {
		for _, path := range must(filepath.Glob(filepath.Join(folder, "run-*.slr"))) {
			if r, err := Open(path, Options{}); err == nil && len(r.Commands()) == 1 {
				return true
			}
		}
		return false
	})
	own := Start(yard(), Options{Journal: folder})
	own.recorder.drain(true)
	if found := must(Leftovers(folder)); len(found) > 0 {
		t.Errorf("live runs are offered: %v", found)
	}
	check(t, victim.Process.Kill())
	_ = victim.Wait() // it was killed

	found := must(Leftovers(folder))
	if len(found) != 1 || found[0].Scene != "Yard" || found[0].Last != 200 {
		t.Fatalf("leftovers: %v", found)
	}
	r := must(Open(found[0].Path, Options{}))
	check(t, found[0].Discard())
	wantHashes(t, r, playYard(t, 0, 200, Options{}).hashes)
	if wantExact(t, r); len(r.Commands()) != 1 || len(r.Bookmarks()) != 1 {
		t.Error("what was done while paused is lost")
	}
	if check(t, own.Close()); len(must(os.ReadDir(folder))) > 0 {
		t.Error("a closed session left its journal")
	}
}

// fillingFile is on a disk that can be made full, at which writes stop part way.
type fillingFile struct {
	journalFile
	full atomic.Bool
}

func (f *fillingFile) WriteAt(b []byte, offset int64) (int, error) {
	if f.full.Load() && len(b) > 0 {
		n, _ := f.journalFile.WriteAt(b[:len(b)/2], offset)
		return n, syscall.ENOSPC
	}
	return f.journalFile.WriteAt(b, offset)
}

func TestAFullDiskIsReportedAndTheRunGoesOn(t *testing.T) {
	want := playYard(t, 0, 450, Options{}).hashes
	s := Start(yard(), Options{Journal: t.TempDir()})
	c := s.recorder
	c.drain(true)
	c.draining.Lock()
	disk := &fillingFile{journalFile: c.journal.file}
	c.journal.file = disk
	c.draining.Unlock()
	for _, full := range []bool{false, true, false} {
		disk.full.Store(full)
		for range 150 {
			s.Step()
		}
		if c.drain(true); full {
			wantError(t, s.Err(), syscall.ENOSPC.Error())
		} else {
			check(t, s.Err())
		}
		wantHashes(t, reopened(s.Recording()), want[:s.World().Tick()+1])
	}
	wantHashes(t, must(Open(c.journal.path, Options{})), want)
	check(t, s.Close())
}

func TestAJournalThatCannotBeMadeIsReported(t *testing.T) {
	s := Start(yard(), Options{Journal: "testdata/yard.yaml/journal"})
	eventually(t, "the trouble is reported", func() bool { return s.Err() != nil })
	s.Step()
	wantExact(t, s.Recording())
}

func TestJournalledChunksLeaveMemory(t *testing.T) {
	s := Start(yard(), Options{Journal: t.TempDir()})
	for range 300 {
		s.Step()
	}
	s.recorder.drain(true)
	check(t, os.Truncate(s.recorder.journal.path, 0))
	wantError(t, s.Recording().NewPlayer().Seek(100), "damaged")
	check(t, s.Close())
}

func TestStreamingLeavesAWholeFileWhenStopped(t *testing.T) {
	path := filepath.Join(t.TempDir(), "out.slr")
	check(t, Source{Scene: yard()}.Stream(t.Context(), Change{}, 900, path, Options{}, func(f sandbox.Frame, _ []sandbox.Event) bool { return f.Tick() < 130 }))
	r := must(Open(path, Options{}))
	if wantHashes(t, r, playYard(t, 0, 130, Options{}).hashes); r.Damage() != "" {
		t.Error(r.Damage())
	}
}
