package hostnet

import (
	"bytes"
	"errors"
	"slices"
	"testing"
)

// carry passes what one side sends to the other, as a host's network would.
func carry(from, to *Network) error {
	for p, ok := from.Take(); ok; p, ok = from.Take() {
		p.Connection = -p.Connection
		if err := to.Give(p); err != nil {
			return err
		}
	}
	return nil
}

func TestAStreamArrivesWholeBeforeItsEnd(t *testing.T) {
	host, guest := New("host"), New("guest")
	dialled := guest.Dial("host")
	sent := slices.Repeat([]byte("lockstep!"), 30_000)
	for rest := sent; len(rest) > 0; {
		n := dialled.WriteStream(rest)
		if err := carry(guest, host); err != nil || n == 0 || n > maxUnsentBytes {
			t.Fatalf("the stream took %d bytes: %v", n, err)
		}
		rest = rest[n:]
	}
	dialled.Close("done")
	if err := carry(guest, host); err != nil {
		t.Fatal(err)
	}
	accepted, got := host.Listener().Accept(), make([]byte, len(sent)+1)
	if err := accepted.Err(); err != nil {
		t.Errorf("it ended before it was read: %v", err)
	}
	if n := accepted.ReadStream(got); !bytes.Equal(got[:n], sent) || accepted.Err() == nil {
		t.Errorf("read %d of %d bytes, and then %v", n, len(sent), accepted.Err())
	}
}

func TestWhatIsNotReadIsBounded(t *testing.T) {
	n := New("host")
	err := n.Give(Packet{Kind: Open, Connection: -1})
	for i := range maxDatagrams + 1 {
		err = errors.Join(err, n.Give(Packet{Datagram, -1, []byte{byte(i)}}))
	}
	for range maxUnreadBytes / MaxPacketBytes {
		err = errors.Join(err, n.Give(Packet{Reliable, -1, make([]byte, MaxPacketBytes)}))
	}
	if err != nil {
		t.Fatal(err)
	}
	if err := n.Give(Packet{Reliable, -1, []byte{0}}); !errors.Is(err, ErrFull) {
		t.Errorf("a byte past the bound gave %v", err)
	}
	oldest := []byte{0}
	n.Listener().Accept().ReceiveDatagram(oldest)
	if oldest[0] != 1 {
		t.Errorf("the oldest datagram is number %d, want 1", oldest[0])
	}
}

func TestBadNewsIsRefusedByName(t *testing.T) {
	n := New("host")
	if err := n.Give(Packet{Kind: Open, Connection: -1}); err != nil {
		t.Fatal(err)
	}
	for want, p := range map[string]Packet{
		"there is no kind of packet 9":                                              {Kind: 9},
		"an accepted connection needs a negative number that is not in use, not 1":  {Kind: Open, Connection: 1},
		"an accepted connection needs a negative number that is not in use, not -1": {Kind: Open, Connection: -1},
		"a datagram has 1 to 1100 bytes, not 0":                                     {Kind: Datagram, Connection: -1},
	} {
		if err := n.Give(p); err == nil || err.Error() != want {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
