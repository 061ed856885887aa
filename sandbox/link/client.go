package link

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"log"
	"maps"
	"slices"
	"sync"
	"time"
)

// What may wait to be sent, in bytes. Poses give way first, as the next frame has new ones.
const (
	roomForPoses  = 2 << 20
	roomForEvents = 4 << 20
)

// Options say where a client sends its lines.
type Options struct {
	Greeting
	// Address is Sightline's, as HOST:PORT. The default is 127.0.0.1:7447.
	Address string
	// File, if set, is written in place of a connection. It is a trace, which sightline import reads.
	File string
	// Report is given what Sightline says is wrong, on any goroutine. The default is the standard logger.
	Report func(problem string)
}

// Client is a game's end of the link. It is for one goroutine at a time.
type Client struct {
	options Options
	stop    context.CancelFunc // ends the connection once all is sent
	kill    context.CancelFunc // ends it at once
	done    chan struct{}
	wake    chan struct{}

	// For the game's goroutine.
	poses, events []byte             // rows of this frame
	state         map[string][]Field // by id
	tuning        tuning
	saidPaused    bool

	lastError string // for the goroutine that receives

	mu       sync.Mutex
	greeting []byte
	online   bool   // lines are being queued
	queue    []byte // starts with a greeting, on each connection
	restate  bool   // the other end lacks some of the state
	inbox    []message
	paused   bool
	steps    int
}

// Dial returns a client at once. It connects in the background, and tries again each second while nobody listens.
func Dial(o Options) *Client {
	o.Address = cmp.Or(o.Address, fmt.Sprintf("127.0.0.1:%d", DefaultPort))
	if o.Report == nil {
		o.Report = func(problem string) { log.Println("sightline:", problem) }
	}
	// The frames that end during the first try are queued, so that a listener which is up misses none.
	c := &Client{options: o, online: true, done: make(chan struct{}), wake: make(chan struct{}, 1)}
	c.Restart(o.Greeting)
	alive, kill := context.WithCancel(context.Background())
	open, stop := context.WithCancel(alive)
	c.stop, c.kill = stop, kill
	go c.run(open, alive)
	return c
}

// Restart says that the game starts again, or has changed its level. Sightline keeps the run so far, and begins
// another. All that was given to [Client.State] is forgotten.
func (c *Client) Restart(g Greeting) {
	line, err := g.line()
	if err != nil {
		c.options.Report(fmt.Sprintf("the greeting is sent without its scene and scale: %v", err))
		line, _ = Greeting{Game: g.Game, Token: g.Token}.line()
	}
	c.poses, c.events = c.poses[:0], c.events[:0]
	c.state, c.tuning = map[string][]Field{}, tuning{spawned: map[string]string{}}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.greeting = line
	if len(c.queue) > roomForEvents+len(line) {
		c.queue = c.queue[:0] // a listener that is frozen must not cost a level's worth of memory on each restart
	}
	if c.online {
		c.queue = append(c.queue, line...)
	}
	c.nudge()
}

// Pose says where an object is on this frame, with any of its values that are sent on every frame, such as its tier.
// An object that the scene lacks needs the field archetype. Poses are dropped when Sightline falls behind.
func (c *Client) Pose(id string, x, y, facing float64, fields ...Field) {
	for i := range fields {
		if fields[i].name == "archetype" {
			c.tuning.noteSpawn(id, fields[i].text)
		}
	}
	if len(c.poses) < roomForPoses {
		c.poses = appendRow(c.poses, id, []Field{Point("position", x, y), Number("facing", facing)}, fields)
	}
}

// State gives values that last until they change: open, on, health, stance, present, returning and properties.NAME.
// Call it on every frame or only on a change. Only changes are sent, and all is sent again on a new connection.
func (c *Client) State(id string, fields ...Field) {
	for _, f := range fields {
		known := c.state[id]
		i := slices.IndexFunc(known, func(k Field) bool { return k.name == f.name })
		switch {
		case i >= 0 && known[i] == f:
			continue
		case f == Bool("present", false):
			c.state[id] = []Field{f}
		case i >= 0:
			known[i] = f
		default:
			c.state[id] = append(known, f)
		}
		c.Event(id, f)
	}
}

// Event says what happens once, on this frame: a noise, a command, a log, a draw or a mark. The id may be empty.
func (c *Client) Event(id string, fields ...Field) {
	if len(c.events) < roomForEvents {
		c.events = appendRow(c.events, id, nil, fields)
	}
}

// EndFrame sends what has been said since the last call. The time is the game's clock, in seconds. Call it on every
// frame, also while the game is paused and its clock stands still.
func (c *Client) EndFrame(seconds float64) {
	c.mu.Lock()
	defer c.mu.Unlock()
	poses, events := c.poses, c.events
	c.poses, c.events = c.poses[:0], c.events[:0]
	if !c.online {
		return
	}
	if len(c.queue) > roomForEvents || len(events) >= roomForEvents {
		c.restate = true
		return
	}
	var scratch [48]byte
	opening := appendNumber(append(scratch[:0], `{"time":`...), seconds)
	if len(c.queue) < roomForPoses {
		c.enqueue(opening, poses)
		if c.restate {
			c.enqueue(opening, c.wholeState())
			c.restate = false
		}
	} else if len(events) == 0 {
		return
	}
	c.enqueue(opening, events)
	c.queue = append(c.queue, opening...)
	if c.paused != c.saidPaused {
		c.queue = Bool("paused", c.paused).appendTo(c.queue)
		c.saidPaused = c.paused
	}
	c.queue = append(c.queue, '}', '\n')
	c.nudge()
}

func (c *Client) enqueue(opening, rows []byte) {
	for row := range bytes.Lines(rows) {
		c.queue = append(append(c.queue, opening...), row...)
	}
}

func (c *Client) wholeState() (rows []byte) {
	for _, id := range slices.Sorted(maps.Keys(c.state)) {
		rows = appendRow(rows, id, nil, c.state[id])
	}
	return rows
}

// nudge tells the sender that there is something in the queue.
func (c *Client) nudge() {
	select {
	case c.wake <- struct{}{}:
	default:
	}
}

// Paused reports whether Sightline holds the game on this frame. Call it once a frame, as a call uses up a step.
func (c *Client) Paused() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.steps > 0 {
		c.steps--
		return false
	}
	return c.paused
}

// Close sends what is still queued, and ends the link. It waits two seconds at most.
func (c *Client) Close() {
	c.stop()
	select {
	case <-c.done:
	case <-time.After(2 * time.Second):
	}
	c.kill()
}
