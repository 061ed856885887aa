package link

import (
	"bufio"
	"context"
	"errors"
	"io"
	"net"
	"os"
	"time"
)

const (
	retryAfter = time.Second
	maxMessage = 256 << 20 // bytes; the tuning of a large crowd is one line
)

// run is the client's own goroutine. open ends when the client is closed, and alive when it can wait no longer.
func (c *Client) run(open, alive context.Context) {
	defer close(c.done)
	if c.options.File != "" {
		if err := c.writeFile(open); err != nil {
			c.options.Report(err.Error())
		}
		c.setOnline(false)
		return
	}
	dialer := net.Dialer{Timeout: retryAfter}
	for {
		if conn, err := dialer.DialContext(alive, "tcp", c.options.Address); err == nil {
			c.setOnline(true)
			c.converse(open, alive, conn.(*net.TCPConn))
		}
		c.setOnline(false)
		select {
		case <-open.Done():
			return
		case <-time.After(retryAfter):
		}
	}
}

func (c *Client) setOnline(online bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if online == c.online {
		return
	}
	// A game is never left paused by a Sightline that has gone.
	c.online, c.queue, c.paused, c.steps = online, nil, false, 0
	if online {
		c.queue, c.restate = append(c.queue, c.greeting...), true
	}
}

func (c *Client) writeFile(open context.Context) error {
	file, err := os.Create(c.options.File)
	if err != nil {
		return err
	}
	return errors.Join(c.send(open, file), file.Close())
}

// converse sends and receives until either end has finished.
func (c *Client) converse(open, alive context.Context, conn *net.TCPConn) {
	hangUp := func() { _ = conn.Close() } // whatever went wrong, the next step is to dial again
	defer hangUp()
	defer context.AfterFunc(alive, hangUp)()
	sending, stopSending := context.WithCancel(open)
	received := make(chan struct{})
	go func() {
		defer close(received)
		defer stopSending()
		lines := bufio.NewScanner(conn)
		lines.Buffer(nil, maxMessage)
		for lines.Scan() {
			c.receive(lines.Bytes())
		}
		hangUp()
	}()
	// Closing with an answer unread would reset the connection, and lose the last lines on their way.
	if c.send(sending, conn) != nil || conn.CloseWrite() != nil {
		hangUp()
	}
	<-received
}

// send writes the queue as it fills, and once more when ctx ends.
func (c *Client) send(ctx context.Context, to io.Writer) error {
	var lines []byte
	for {
		last := ctx.Err() != nil
		c.mu.Lock()
		lines, c.queue = c.queue, lines[:0]
		c.mu.Unlock()
		if _, err := to.Write(lines); err != nil || last {
			return err
		}
		select {
		case <-c.wake:
		case <-ctx.Done():
		}
	}
}
