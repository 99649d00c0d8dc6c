package lanes

import (
	"fmt"
	"time"

	"github.com/lockstep/lockstep/transport"
)

// run moves bytes between the buffers and the link until the connection ends.
func (c *Conn) run(link *Link) {
	c.mu.Lock()
	c.info.Remote = link.Remote
	c.datagramSignal = c.streamWork
	if link.Datagrams != nil {
		c.datagramSignal = c.datagramWork
		go c.sendDatagrams(link)
		go c.receiveDatagrams(link.Datagrams)
	}
	signal(c.datagramSignal)
	c.mu.Unlock()

	go c.writeFrames(link)
	frames := frameReader{from: link.Stream}
	for {
		kind, payload, err := frames.next()
		if err != nil {
			err = fmt.Errorf("connection to %s lost: %w", link.Remote, err)
		} else {
			err = c.handleFrame(kind, payload)
		}
		if err != nil {
			c.fail(err)
			return
		}
	}
}

func (c *Conn) handleFrame(kind frameKind, payload []byte) error {
	c.mu.Lock()
	defer c.unlockAndWake()
	switch {
	case kind == dataFrame && len(payload) > 0 && len(payload) <= c.receiveCredit:
		c.receiveCredit -= len(payload)
		if !c.closing {
			c.streamIn.push(payload)
		}
	case kind == datagramFrame && validDatagram(payload):
		c.datagramsIn.Push(payload)
	case kind == creditFrame && c.sendCredit+creditBytes <= WindowBytes:
		c.sendCredit += creditBytes
		signal(c.streamWork)
	case kind == closeFrame:
		return &transport.ClosedError{Reason: string(payload)}
	default:
		return errProtocol
	}
	return nil
}

func validDatagram(p []byte) bool { return len(p) > 0 && len(p) <= transport.MaxDatagramBytes }

func (c *Conn) writeFrames(link *Link) {
	var batch []byte
	for last := false; !last; {
		batch, last = c.nextFrames(batch[:0], link.Datagrams == nil)
		if len(batch) == 0 {
			if !c.await(c.streamWork) {
				return
			}
			continue
		}
		if _, err := link.Stream.Write(batch); err != nil {
			// The reader may yet find the other side's reason, which says more.
			time.AfterFunc(time.Second, func() { c.fail(err) })
			return
		}
	}
}

// nextFrames appends what is ready to send, with one data frame at most so
// that later datagrams can overtake the rest.
func (c *Conn) nextFrames(batch []byte, withDatagrams bool) (_ []byte, last bool) {
	c.mu.Lock()
	for withDatagrams && c.datagramsOut.count > 0 && len(batch) < maxPayloadBytes {
		batch = appendFrame(batch, datagramFrame, c.datagramsOut.Take())
	}
	for ; c.readUncredited >= creditBytes; c.readUncredited -= creditBytes {
		c.receiveCredit += creditBytes
		batch = appendFrame(batch, creditFrame, nil)
	}
	wasTight := c.streamOut.len() > writeBufferBytes/2
	data := c.streamOut.take(min(c.sendCredit, maxPayloadBytes))
	if len(data) > 0 {
		c.sendCredit -= len(data)
		batch = appendFrame(batch, dataFrame, data)
	}
	last = c.closing && c.streamOut.len() == 0
	if last {
		batch = appendFrame(batch, closeFrame, []byte(c.reason))
	}
	if wasTight && len(data) > 0 {
		c.unlockAndWake()
	} else {
		c.mu.Unlock()
	}
	return batch, last
}

func (c *Conn) await(work chan struct{}) bool {
	select {
	case <-work:
		return true
	case <-c.life.Done():
		return false
	}
}

func (c *Conn) sendDatagrams(link *Link) {
	var datagram []byte
	for c.await(c.datagramWork) {
		for more := true; more; {
			c.mu.Lock()
			datagram = append(datagram[:0], c.datagramsOut.Take()...)
			more = c.datagramsOut.count > 0
			c.mu.Unlock()
			if len(datagram) > 0 {
				// A failure is a loss. If the link is dead, the stream says so.
				_ = link.Datagrams.SendDatagram(datagram)
			}
		}
		if link.Flush != nil && len(datagram) > 0 {
			link.Flush()
		}
	}
}

func (c *Conn) receiveDatagrams(lane Datagrams) {
	for {
		datagram, err := lane.ReceiveDatagram(c.life)
		if err != nil {
			return
		}
		if validDatagram(datagram) {
			c.mu.Lock()
			c.datagramsIn.Push(datagram)
			c.unlockAndWake()
		}
	}
}
