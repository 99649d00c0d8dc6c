package ledger

// People share recordings, saves and desync reports. So what a file keeps of a member is its name and account:
// no address, key or process, and no reason for leaving, which may quote a network's error. A
// game sees none of those, so a re-run without them gives the same states.

import "strings"

func (p Profile) public() Profile { return Profile{Name: p.Name} }

func publicReason(reason string) string {
	if strings.HasPrefix(reason, "left: ") && reason != "left: quit" {
		return "left"
	}
	return reason
}

// redact needs a roster that shares nothing.
func (r *Roster) redact() {
	r.Departures = nil
	for i := range r.Members {
		m := &r.Members[i]
		m.Profile, m.Reason = m.public(), publicReason(m.Reason)
	}
}

// PublicLedger returns an encoded ledger as a file may hold it.
func PublicLedger(data []byte) ([]byte, error) {
	s, err := decodeStored(data)
	if err != nil {
		return nil, err
	}
	s.Roster.redact()
	return ledgerFormat.encode(s), nil
}

// Public returns the setup as a file may hold it.
func (s *Setup) Public() (_ *Setup, err error) {
	public := *s
	if len(s.SavedLedger) > 0 {
		public.SavedLedger, err = PublicLedger(s.SavedLedger)
	}
	return &public, err
}

// A Redactor gives frames the form that a file may hold. The zero value is ready to use.
type Redactor struct {
	frame Frame
	coder Coder
}

// Frame takes and returns what Coder.Encode does, and returns the frame's controls too. Both are
// valid until the next call. Bytes that are no frame come back as they are, for a reader to refuse.
func (r *Redactor) Frame(s *Setup, data []byte) ([]byte, []Control) {
	if DecodeFrame(s, data, &r.frame) != nil || len(r.frame.Controls) == 0 {
		return data, nil
	}
	for i := range r.frame.Controls {
		c := &r.frame.Controls[i]
		c.Profile = c.Profile.public()
		if c.Kind != Identify {
			c.Text = publicReason(c.Text)
		}
	}
	return r.coder.Encode(s, &r.frame), r.frame.Controls
}
