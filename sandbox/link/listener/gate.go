package listener

import (
	"bufio"
	"bytes"
	"context"
	"crypto/subtle"
	"errors"
	"fmt"
	"net"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"sightline/sandbox/trace"
)

// limits bound what a connection may cost.
type limits struct {
	greet    time.Duration // to send the greeting
	silence  time.Duration // after which a game is closed
	yield    time.Duration // of silence, after which a game gives way to the next
	patience time.Duration // that the next game waits for its turn
	rate     int           // lines a second
}

var usualLimits = limits{greet: 5 * time.Second, silence: 10 * time.Minute, yield: 5 * time.Second, patience: 2 * time.Second, rate: 250_000}

const (
	maxStrangers = 8        // connections that have not greeted yet
	batchBytes   = 64 << 10 // about the most in one arrival
	readAhead    = 128      // arrivals that wait to be played; past them, TCP slows the game's sending
)

// arrival is news from a connection. Those of one game all come before any of the next.
type arrival struct {
	from    *connection
	lines   [][]byte // each with its line break, if it had one; nil for one that was too long
	ended   string   // why this is the last, if it is
	refusal string   // why the connection was not let in, if it was not
}

// gate lets in one game at a time, and reads its lines.
type gate struct {
	socket   *net.TCPListener
	token    string
	limits   limits
	arrivals chan arrival
	turn     chan struct{} // full while a game is being read
	current  atomic.Pointer[connection]
	received func(line []byte) // may be nil
}

func newGate(socket *net.TCPListener, token string, l limits) *gate {
	return &gate{socket: socket, token: token, limits: l, arrivals: make(chan arrival, readAhead), turn: make(chan struct{}, 1)}
}

// accept serves connections until ctx ends, and returns when none is being read.
func (g *gate) accept(ctx context.Context) {
	var serving sync.WaitGroup
	defer serving.Wait()
	context.AfterFunc(ctx, func() { _ = g.socket.Close() }) // which ends the Accept
	strangers := make(chan struct{}, maxStrangers)
	for ctx.Err() == nil {
		strangers <- struct{}{}
		socket, err := g.socket.AcceptTCP()
		if err != nil {
			<-strangers
			time.Sleep(10 * time.Millisecond) // the process may be out of files for a while
			continue
		}
		serving.Go(func() {
			c := newConnection(socket)
			defer context.AfterFunc(ctx, c.drain)()
			greeting := g.admit(ctx, c)
			<-strangers
			if greeting != nil {
				g.read(ctx, c, greeting)
				<-g.turn
			}
		})
	}
}

// admit returns a connection's greeting once it is that game's turn, or nil if it is turned away.
func (g *gate) admit(ctx context.Context, c *connection) []byte {
	c.allow(g.limits.greet)
	var line []byte
	// What does not start as JSON, such as a web page's request, is read no further.
	if first, err := c.in.Peek(1); err == nil && bytes.IndexByte([]byte("{ \t\xef"), first[0]) >= 0 {
		line, _ = readLine(c.in)
	}
	greeting, greets, err := trace.ParseGreeting(line)
	if !greets {
		c.hangUp()
		return nil
	}
	if g.token != "" && subtle.ConstantTimeCompare([]byte(g.token), []byte(greeting.Token)) != 1 {
		err = errors.New("the greeting lacks the token that Sightline was started with")
	}
	if err == nil {
		err = g.awaitTurn(ctx)
	}
	if err != nil {
		c.send(errorLine("line 1: " + err.Error()))
		c.finish()
		g.arrivals <- arrival{from: c, refusal: "a game is refused: " + err.Error()}
		return nil
	}
	g.current.Store(c)
	return line
}

func (g *gate) awaitTurn(ctx context.Context) error {
	if other := g.current.Load(); other != nil && other.silence() > g.limits.yield {
		other.interrupt()
	}
	select {
	case g.turn <- struct{}{}:
		return nil
	case <-ctx.Done():
		return errors.New("the listener is closing")
	case <-time.After(g.limits.patience):
		return errors.New("another game is linked")
	}
}

// read hands over a game's lines until it has gone. Once ctx has ended, it reads on without waiting for them to be played.
func (g *gate) read(ctx context.Context, c *connection, greeting []byte) {
	batch, size := arrival{from: c}, 0
	add := func(line []byte) {
		batch.lines, size = append(batch.lines, line), size+len(line)+1
		if g.received != nil && line != nil {
			g.received(line)
		}
	}
	add(greeting)
	second, count := time.Now(), 0
	for batch.ended == "" {
		if (size >= batchBytes || !hasLine(c.in)) && g.deliver(ctx, batch, size) {
			batch, size = arrival{from: c}, 0
			c.allow(g.limits.silence)
		}
		line, err := readLine(c.in)
		c.heard()
		if len(line) > 0 || err == nil {
			add(line)
		}
		if err != nil {
			batch.ended = g.whyEnded(c, err)
		}
		count++
		if count == g.limits.rate {
			select {
			case <-time.After(time.Second - time.Since(second)):
			case <-ctx.Done():
			}
			second, count = time.Now(), 0
		}
	}
	g.deliver(context.WithoutCancel(ctx), batch, size)
}

// deliver queues an arrival, unless ctx ends first. A large one takes as many places as its size is worth, which
// bounds the queue's memory.
func (g *gate) deliver(ctx context.Context, a arrival, size int) bool {
	send := func(a arrival) bool {
		select {
		case g.arrivals <- a:
			return true
		case <-ctx.Done():
			return false
		}
	}
	for range min(size/batchBytes-1, readAhead) {
		if !send(arrival{from: a.from}) {
			return false
		}
	}
	return send(a)
}

func (g *gate) whyEnded(c *connection, err error) string {
	switch {
	case c.cutOff.Load() != nil:
		return "Sightline closed the link"
	case errors.Is(err, os.ErrDeadlineExceeded):
		return fmt.Sprintf("it was silent for %v", g.limits.silence)
	}
	return "it closed the link"
}

// hasLine reports whether a whole line can be read without waiting.
func hasLine(in *bufio.Reader) bool {
	buffered, _ := in.Peek(in.Buffered())
	return bytes.IndexByte(buffered, '\n') >= 0
}

// readLine returns the next line with its line break, or nil if it is longer than even a greeting may be.
func readLine(in *bufio.Reader) (line []byte, err error) {
	for size := 0; ; {
		var part []byte
		part, err = in.ReadSlice('\n')
		size += len(part)
		if size <= trace.MaxGreeting {
			line = append(line, part...)
		} else {
			line = nil
		}
		if !errors.Is(err, bufio.ErrBufferFull) {
			return line, err
		}
	}
}
