// Package listener is Sightline's end of the link. It accepts one game at a time, feeds its lines to a trace.Stream,
// and sends back tuned values, pauses and errors.
//
// The sockets have goroutines of their own. Everything else, the Stream's functions included, happens inside
// [Listener.Pump], so the owner of a Listener may use the run between calls with no lock.
package listener

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"sync"
	"time"

	"sightline/sandbox/link"
	"sightline/sandbox/trace"
)

// Options say where to listen, and what becomes of a game's lines.
type Options struct {
	// Host is the IP address to listen on. The default is 127.0.0.1, and any but loopback needs a Token.
	Host string
	// Port is 0 for any that is free.
	Port int
	// Token, if set, must be in a game's greeting.
	Token string
	// Stream is copied for each game. Its Problem is also told of a game that is refused, and its Overdue is not used.
	Stream trace.Stream
	// Left, if set, is called when a game that was accepted has gone, after its last run has ended.
	Left func(Status)
	// Received, if set, is given each line of a game as it is read, which may be long before it is played. It is
	// called on the socket's goroutine. It may keep the line, but not change it.
	Received func(line []byte)

	limits limits // for tests; zero is the usual
}

// Status describes the game that is connected.
type Status struct {
	Greeting link.Greeting // without its scene and token
	From     string        // its address
	Lines    int
	Problems int
	Why      string // it has gone, if it has
}

// Listener waits for games. It is for one goroutine at a time.
type Listener struct {
	options Options
	gate    *gate
	wait    sync.WaitGroup
	stop    context.CancelFunc
	closed  bool

	pending  arrival   // that Pump has begun
	deadline time.Time // of the present Pump, or zero
	game     *game
}

// address returns where the options say to listen, or why that is refused.
func (o Options) address() (netip.AddrPort, error) {
	if o.Host == "" || o.Host == "localhost" {
		o.Host = "127.0.0.1"
	}
	host, err := netip.ParseAddr(o.Host)
	switch {
	case err != nil:
		return netip.AddrPort{}, fmt.Errorf("the host to listen on must be an IP address, such as 127.0.0.1, not %q", o.Host)
	case o.Port < 0 || o.Port > 65535:
		return netip.AddrPort{}, fmt.Errorf("the port must be from 0 to 65535, not %d", o.Port)
	case !host.IsLoopback() && o.Token == "":
		return netip.AddrPort{}, fmt.Errorf("other machines can reach %s, so listening there needs --token, which games must give in their greeting", host)
	}
	return netip.AddrPortFrom(host, uint16(o.Port)), nil
}

// Listen starts to listen.
func Listen(o Options) (*Listener, error) {
	address, err := o.address()
	if err != nil {
		return nil, err
	}
	socket, err := net.ListenTCP("tcp", net.TCPAddrFromAddrPort(address))
	if err != nil {
		return nil, fmt.Errorf("cannot listen on %s: %w; is another Sightline listening? --port chooses another port", address, cmp.Or(errors.Unwrap(err), err))
	}
	ctx, stop := context.WithCancel(context.Background())
	l := &Listener{options: o, stop: stop, gate: newGate(socket, o.Token, cmp.Or(o.limits, usualLimits))}
	l.gate.received = o.Received
	l.options.Stream.Overdue = l.overdue
	l.wait.Go(func() { l.gate.accept(ctx) })
	return l, nil
}

// Address returns where it listens, as HOST:PORT.
func (l *Listener) Address() string { return l.gate.socket.Addr().String() }

// Status describes the game that is connected, if one is.
func (l *Listener) Status() (Status, bool) {
	if l.game == nil || !l.game.greeted {
		return Status{}, false
	}
	return l.game.status(), true
}

// Run returns the run that a game is playing, or nil.
func (l *Listener) Run() *trace.Run {
	if l.game == nil {
		return nil
	}
	return l.game.stream.Run()
}

// Wait returns when there is something for Pump to do, or else ctx's error.
func (l *Listener) Wait(ctx context.Context) error {
	if l.pending.from == nil {
		select {
		case l.pending = <-l.gate.arrivals:
		case <-ctx.Done():
		}
	}
	return ctx.Err()
}

// Pump plays the lines that have arrived, for about as long as a budget, and sends the game whatever has changed in the
// run's settings. It returns early when a game has left, and never waits.
func (l *Listener) Pump(budget time.Duration) {
	// A change that was made since the last call does not wait for the lines.
	l.sendChanges()
	for l.deadline = time.Now().Add(budget); !l.overdue(); {
		if l.pending.from == nil {
			select {
			case l.pending = <-l.gate.arrivals:
			default:
			}
		}
		if l.pending.from == nil || l.handle() {
			break
		}
	}
	l.deadline = time.Time{}
	l.sendChanges()
}

func (l *Listener) overdue() bool { return !l.deadline.IsZero() && time.Until(l.deadline) <= 0 }

func (l *Listener) sendChanges() {
	if l.game != nil {
		l.game.sendChanges()
	}
}

// handle takes in some of the pending arrival, and reports whether that was a game leaving.
func (l *Listener) handle() (left bool) {
	a := &l.pending
	if a.refusal != "" {
		l.report(a.refusal)
		*a = arrival{}
		return false
	}
	if l.game == nil {
		l.game = newGame(a.from, l.options.Stream, l.report)
	}
	if len(a.lines) > 0 && l.game.take(a.lines[0]) {
		a.lines = a.lines[1:]
	}
	if len(a.lines) > 0 || a.ended != "" && !l.game.stream.TryClose() {
		return false
	}
	why := a.ended
	*a = arrival{}
	if why != "" {
		l.leave(why)
	}
	return why != ""
}

func (l *Listener) report(problem string) {
	if l.options.Stream.Problem != nil {
		l.options.Stream.Problem(problem)
	}
}

func (l *Listener) leave(why string) {
	g := l.game
	g.connection.finish()
	l.game = nil
	if status := g.status(); g.greeted && l.options.Left != nil {
		status.Why = why
		l.options.Left(status)
	}
}

// Pause stops the game's clock, or lets it go on.
func (l *Listener) Pause(paused bool) {
	if l.game != nil {
		l.game.pause(paused)
	}
}

// Step has a paused game play some frames.
func (l *Listener) Step(frames int) {
	if l.game != nil {
		l.game.paused = true
		l.game.connection.send(fmt.Appendf(nil, `{"step":%d}`, frames))
	}
}

// Drop ends the game's run, and closes its connection. A client then connects again.
func (l *Listener) Drop(why string) {
	if g := l.game; g != nil && !g.refused {
		g.stream.Close()
		g.refuse("the link is closed, as " + why)
	}
}

// Stop begins [Listener.Close]: it reads what has come, and then no more. Any goroutine may call it, also during a Pump.
func (l *Listener) Stop() { l.stop() }

// Close stops listening. What has come from the game is played first, and its run ends.
func (l *Listener) Close() {
	if l.closed {
		return
	}
	l.closed = true
	l.stop()
	go func() {
		l.wait.Wait()
		close(l.gate.arrivals)
	}()
	for open := true; open; l.pending, open = <-l.gate.arrivals {
		// Any later game was never answered, and starts no run.
		if l.game == nil || l.pending.from != l.game.connection {
			l.pending.from.finish()
			continue
		}
		for l.pending.from != nil {
			l.handle()
		}
	}
}
