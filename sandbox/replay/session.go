package replay

import (
	"cmp"

	"sightline/sandbox"
	"sightline/scenes"
)

// Session is a live run that is recorded. It is for one goroutine at a time;
// its Recording is for any.
type Session struct {
	declaring *scenes.Scene // any of the run's scenes, for its declarations; to ask for each would have it copied
	world     *sandbox.World
	recording *Recording
	recorder  *recorder // nil once closed, and for a run that is only played
}

// Start begins a run, and plays tick 0.
func Start(scene *scenes.Scene, o Options) *Session {
	s := &Session{world: sandbox.New(scene, sandbox.Options{Workers: o.Workers})}
	s.record(newRecording(scene), s.world.Events())
	s.recorder.useJournal(newJournal(o))
	return s
}

// StartLinked is Start for a run that a game plays, with [Session.Place]. The scene must say pinned: true. With a
// path, the recording is written there as it goes, and [Session.Close] finishes the file.
func StartLinked(scene *scenes.Scene, path string, o Options) (*Session, error) {
	s := &Session{world: sandbox.New(scene, sandbox.Options{Workers: o.Workers})}
	r, j := newRecording(scene), newJournal(o)
	r.linked = true
	if path != "" {
		j = &journal{path: path, keep: true}
	}
	s.record(r, s.world.Events())
	if err := s.streamTo(j); err != nil {
		return nil, s.abandon(err)
	}
	return s, nil
}

// Place says where a game has some bodies on the next tick. It does nothing unless the run began with [StartLinked].
func (s *Session) Place(placements []sandbox.Placement) {
	if s.recording.linked {
		s.world.Place(placements)
	}
}

// record starts to add to a recording, with the present tick and its events.
func (s *Session) record(r *Recording, events []sandbox.Event) {
	s.recording, s.recorder = r, r.recorder
	s.recorder.addTick(s.world, events)
}

// streamTo gives the recording a journal, if there is one. A file that is the
// result is started at once, and if that fails the run is not worth playing.
func (s *Session) streamTo(j *journal) error {
	if j == nil {
		return nil
	}
	if s.recorder.useJournal(j); j.keep {
		s.recorder.drain(true)
		return s.Err()
	}
	return nil
}

// Apply runs a command between ticks, and records it. One that fails changes nothing.
func (s *Session) Apply(c scenes.Command) error {
	// What runs is what was written down, so that no replay can read it otherwise.
	if s.declaring == nil {
		s.declaring = s.Frame().Scene()
	}
	scene, written := s.declaring, c
	text, err := encodeCommand(scene, c)
	if err == nil {
		written, err = decodeCommand(scene, text)
	}
	if err != nil {
		return cmp.Or(s.Frame().Scene().CheckCommand(c), err) // the check has the better words
	}
	if err := s.world.Apply(written); err != nil {
		return err
	}
	if s.recorder != nil {
		s.recorder.addCommand(s.world.Tick()+1, text)
	}
	return nil
}

// Step plays one tick, and records it.
func (s *Session) Step() {
	if s.world.Step(); s.recorder != nil {
		s.recorder.addTick(s.world, s.world.Events())
	}
}

// Frame returns the view of the run as it is now.
func (s *Session) Frame() sandbox.Frame { return s.world.Frame() }

// World returns the run, for its events, hash and profile. Change it only
// through the Session.
func (s *Session) World() *sandbox.World { return s.world }

// Recording returns the recording, which grows with each Step.
func (s *Session) Recording() *Recording { return s.recording }

// Err reports trouble with recording, such as a full disk. The run goes on, and
// so does its Recording, in memory. It is nil again once the disk has caught up.
func (s *Session) Err() error {
	if s.recorder == nil {
		return nil
	}
	return s.recorder.err()
}

// Close ends recording and deletes the journal. The Recording stays usable.
func (s *Session) Close() error {
	c := s.recorder
	s.recorder = nil
	if c == nil {
		return nil
	}
	return c.close()
}

// abandon closes a session that has failed, and returns why it did.
func (s *Session) abandon(why error) error {
	_ = s.Close() // any trouble with the disk is the lesser news
	return why
}
