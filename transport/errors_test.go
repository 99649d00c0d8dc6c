package transport_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/lockstep/lockstep/transport"
)

func ExampleRefusedError() {
	errBanned := &transport.RefusedError{Code: "banned", Cause: errors.New("you are banned")}

	// One side calls Close(errBanned.Reason()), and this is the other side's Err.
	var err error = &transport.ClosedError{Reason: errBanned.Reason()}
	fmt.Println(errors.Is(err, errBanned), err)
	// Output: true you are banned
}

func TestOnlyARefusalsReasonIsFinal(t *testing.T) {
	for reason, final := range map[string]bool{"": false, "the room is at": false, "refused": false, "refused: [no end": true, "refused: no": true} {
		if _, got := errors.AsType[*transport.RefusedError](&transport.ClosedError{Reason: reason}); got != final {
			t.Errorf("%q is final: %v", reason, got)
		}
	}
}

func FuzzRefusal(f *testing.F) {
	f.Add("[not] a code")
	f.Fuzz(func(t *testing.T, text string) {
		for _, code := range []string{"", "full"} {
			sent := &transport.RefusedError{Code: code, Cause: errors.New(text)}
			got, ok := errors.AsType[*transport.RefusedError](&transport.ClosedError{Reason: sent.Reason()})
			if !ok || got.Code != code || got.Error() != text {
				t.Fatalf("%q came as %#v", sent.Reason(), got)
			}
		}
		_ = (&transport.ClosedError{Reason: "refused: " + text}).Error()
	})
}
