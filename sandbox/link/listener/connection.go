package listener

import (
	"bufio"
	"encoding/json"
	"net"
	"sync"
	"sync/atomic"
	"time"
)

// What may wait to be sent to a game that does not read.
const (
	outboxLines = 1024
	outboxBytes = 64 << 20
)

// connection is one socket. Sending to it never waits.
type connection struct {
	socket *net.TCPConn
	in     *bufio.Reader

	waitingSince atomic.Pointer[time.Time] // nil unless the next line is being waited for
	cutOff       atomic.Pointer[time.Time] // when reading ends, once that is decided

	outbox   chan []byte
	unsent   atomic.Int64 // bytes
	finished chan struct{}
	once     sync.Once
}

func newConnection(socket *net.TCPConn) *connection {
	c := &connection{socket: socket, in: bufio.NewReaderSize(socket, batchBytes), outbox: make(chan []byte, outboxLines), finished: make(chan struct{})}
	go c.write()
	return c
}

// allow gives the next line some time to come.
func (c *connection) allow(wait time.Duration) {
	now := time.Now()
	c.waitingSince.Store(&now)
	_ = c.socket.SetReadDeadline(now.Add(wait)) // a closed socket fails the read too
	if end := c.cutOff.Load(); end != nil {
		_ = c.socket.SetReadDeadline(*end)
	}
}

func (c *connection) heard() { c.waitingSince.Store(nil) }

// silence returns how long the next line has been waited for.
func (c *connection) silence() time.Duration {
	if since := c.waitingSince.Load(); since != nil {
		return time.Since(*since)
	}
	return 0
}

// interrupt ends the reading.
func (c *connection) interrupt() { c.interruptAfter(0) }

// drain ends the reading once there has been time to take what the system holds already.
func (c *connection) drain() { c.interruptAfter(100 * time.Millisecond) }

func (c *connection) interruptAfter(wait time.Duration) {
	end := time.Now().Add(wait)
	c.cutOff.Store(&end)
	_ = c.socket.SetReadDeadline(end) // as in allow
}

// congested reports whether the game is far behind with reading. What can wait is then not sent.
func (c *connection) congested() bool {
	return len(c.outbox) > outboxLines/2 || c.unsent.Load() > outboxBytes/2
}

// send queues a line, unless there is no room.
func (c *connection) send(line []byte) {
	if c.unsent.Load() > outboxBytes {
		return
	}
	select {
	case c.outbox <- append(line, '\n'):
		c.unsent.Add(int64(len(line) + 1))
	default:
	}
}

func errorLine(text string) []byte {
	line, _ := json.Marshal(map[string]string{"error": text}) // any string can be marshalled
	return line
}

// write sends the outbox. A game that has stopped reading may still have lines on their way, so a failure ends nothing.
func (c *connection) write() {
	for {
		select {
		case line := <-c.outbox:
			_, _ = c.socket.Write(line)
			c.unsent.Add(-int64(len(line)))
		case <-c.finished:
			if len(c.outbox) == 0 {
				_ = c.socket.CloseWrite()
				return
			}
		}
	}
}

// finish sends what is queued, and closes the connection a little later, so that the last of it is not lost to a
// reset. A nil connection is left alone.
func (c *connection) finish() {
	if c == nil {
		return
	}
	c.once.Do(func() {
		close(c.finished)
		time.AfterFunc(time.Second, c.hangUp)
	})
}

// hangUp closes the connection at once.
func (c *connection) hangUp() {
	c.once.Do(func() { close(c.finished) })
	_ = c.socket.Close() // nothing more is wanted of it
}
