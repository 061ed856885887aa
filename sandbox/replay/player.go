package replay

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"

	"sightline/internal/build"
	"sightline/sandbox"
	"sightline/sandbox/replay/internal/delta"
)

// maxWork bounds the words that are decoded from one keyframe on.
const maxWork = keyframeWords + (sandbox.KeyframeTicks+1)*delta.MaxWords

// maxSpawns is the most objects that a run can add to its scene.
const maxSpawns = 10_000

// cursor decodes a recording's track.
type cursor struct {
	r        *Recording
	state    delta.State
	sound    bool // the state is that of tick
	tick     int
	keyframe int
	work     int
	hash     uint64 // as recorded
}

// seek goes to a tick, and reports whether it started afresh from a keyframe.
func (c *cursor) seek(tick int) (afresh bool, err error) {
	if keyframe := c.r.keyframeAt(tick); !c.sound || keyframe != c.keyframe || tick < c.tick {
		c.state.Reset()
		c.keyframe, c.tick, c.work, afresh = keyframe, keyframe-1, 0, true
	}
	parts := 2 * (len(c.r.scene.Objects) + maxSpawns + 1)
	errMissing := errors.New("a tick is missing")
	err = c.r.each(trackStream, c.tick+1, tick, func(at int, record []byte) error {
		if at != c.tick+1 || len(record) < hashSize {
			return errMissing
		}
		work, err := c.state.Decode(record[hashSize:], parts)
		c.tick, c.hash, c.work = at, binary.LittleEndian.Uint64(record), c.work+work
		if c.work > maxWork {
			return delta.ErrTooLarge
		}
		return err
	})
	if err == nil && c.tick != tick {
		err = c.r.damaged(tick, errMissing)
	}
	c.sound = err == nil
	return afresh, err
}

// Player shows a recording's observed track. It simulates nothing, so it works
// whatever has become of the rules. It is for one goroutine at a time.
type Player struct {
	cursor cursor
	world  *sandbox.World
	unfit  error // the recording's layout can't be read
	loaded bool  // the world has the cursor's state
	words  []uint64
}

// NewPlayer returns a player at the first tick.
func (r *Recording) NewPlayer() *Player {
	p := r.newPlayer()
	_ = p.Seek(r.first) // Open has done the same; a later fault shows at the next Seek
	return p
}

func (r *Recording) newPlayer() *Player {
	p := &Player{cursor: cursor{r: r}, world: sandbox.Blank(r.scene, sandbox.Options{Workers: 1})}
	p.unfit = r.teachLayout(p.world)
	return p
}

// foreign reports whether the recording has other rules than this build, or its
// state other fields. Its hashes then mean nothing here, and a fork can share none of it.
func (r *Recording) foreign() bool {
	return r.rules != build.Rules || !bytes.Equal(r.layout, currentLayout())
}

func (r *Recording) teachLayout(w *sandbox.World) error {
	if !r.foreign() {
		return nil
	}
	return w.ReadLayout(r.layout)
}

// Seek goes to a tick. The next tick is cheap, and any other costs at most the
// decoding of a few seconds.
func (p *Player) Seek(tick int) error {
	if err := p.cursor.r.checkTick(tick); err != nil {
		return err
	}
	return p.show(tick)
}

// show is Seek, but also for the ticks before the first of a cut.
func (p *Player) show(tick int) error {
	if p.unfit != nil || (p.loaded && p.cursor.tick == tick) {
		return p.unfit
	}
	whole := !p.loaded
	p.loaded = false
	afresh, err := p.cursor.seek(tick)
	if err != nil {
		return err
	}
	whole = whole || afresh
	p.words = p.cursor.state.AppendParts(p.words[:0], whole)
	if whole {
		err = p.world.Restore(p.words)
	} else {
		err = p.world.Load(p.words)
	}
	if err == nil && p.world.Tick() != tick {
		err = fmt.Errorf("tick %d holds the state of tick %d", tick, p.world.Tick())
	}
	p.loaded = err == nil
	return p.cursor.r.damaged(tick, err)
}

// Frame returns the view of the tick that the player is at. It follows each Seek.
func (p *Player) Frame() sandbox.Frame { return p.world.Frame() }
