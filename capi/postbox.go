package capi

// #include "mailbox.h"
import "C"
import (
	"errors"
	"fmt"
	"reflect"
	"unsafe"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/capi/internal/loans"
)

// A postbox is the Go side of a mailbox.
//
// Pointers go into the mailbox as integers. The collector would otherwise look at the stale ones that
// they replace. Whoever gives one out keeps what it points to alive, and the collector moves nothing.
type postbox struct {
	box  *C.mailbox
	lent loans.Loans
}

func (p *postbox) op() C.int32_t { return p.box.call.op }

// reply answers the present call, and waits for the next.
func (p *postbox) reply(result int, err error) {
	p.setResult(result, err)
	C.lsi_reply_and_wait(p.box)
	p.lent.NextCall(startsJob(p.op()) || p.op() == C.OP_NEXT)
}

// startsJob reports whether a call may make requests.
func startsJob(op C.int32_t) bool {
	return op == C.OP_OPEN || op == C.OP_MAIN || op == C.OP_UPDATE || op == C.OP_DO || op == C.OP_SET_INPUT
}

// replyLast answers ls_close, after which the mailbox may belong to another handle.
func (p *postbox) replyLast(err error) {
	p.setResult(0, err)
	C.lsi_reply(p.box)
}

func (p *postbox) setResult(result int, err error) {
	p.box.result = C.ls_result(result)
	if err != nil {
		C.free(unsafe.Pointer(p.box.error))
		p.box.result, p.box.error = resultOf(err), C.CString(err.Error())
	}
}

// lend puts a pointer into a field of the mailbox, and keeps its target until the next call.
func (p *postbox) lend(field *unsafe.Pointer, target unsafe.Pointer) {
	p.lent.Brief(target)
	setPointer(field, target)
}

func (p *postbox) lendText(field **C.char, text string) {
	p.lend((*unsafe.Pointer)(unsafe.Pointer(field)), unsafe.Pointer(unsafe.StringData(text+"\x00")))
}

func setPointer(field *unsafe.Pointer, target unsafe.Pointer) {
	*(*uintptr)(unsafe.Pointer(field)) = uintptr(target)
}

// addressOf returns where a pointer or a slice in an interface points, or nil for nil.
func addressOf(value any) unsafe.Pointer {
	if value == nil {
		return nil
	}
	return reflect.ValueOf(value).UnsafePointer()
}

// maxListed bounds the length of a list from the host, so that a wild count is refused and not read.
const maxListed = 1 << 16

func listOf[T any](first *T, count C.size_t, name string) ([]T, error) {
	if count > maxListed || count > 0 && first == nil {
		return nil, badArgument("%s is null or too long for its count of %d", name, count)
	}
	return unsafe.Slice(first, count), nil
}

// A codedError says which ls_result an error is.
type codedError struct {
	error
	code C.ls_result
}

func badArgument(format string, args ...any) error {
	return codedError{fmt.Errorf(format, args...), C.LS_ERR_ARGUMENT}
}

func outOfOrder(format string, args ...any) error {
	return codedError{fmt.Errorf(format, args...), C.LS_ERR_ORDER}
}

func resultOf(err error) C.ls_result {
	if coded, ok := errors.AsType[codedError](err); ok {
		return coded.code
	}
	if errors.Is(err, lockstep.ErrBusy) {
		return C.LS_ERR_BUSY
	}
	return C.LS_ERR_FAILED
}
