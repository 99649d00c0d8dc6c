package vet

import (
	"go/types"
	"slices"
	"strings"
)

// This file describes the standard library, whose source is not analysed.

const (
	usesClock       = "depends on the clock; count ticks instead"
	usesEnvironment = "depends on this machine or process; pass the value in as a setting or a command"
	doesIO          = "does I/O; read files through a setting, and write from outside the simulation"
	isUnseeded      = "is random in a way that differs between peers; use an rng.Stream in the game's state"
	isConcurrent    = "runs code in an order that differs between peers; do the work in sequence"
	isInexact       = "gives different bits on different CPUs; use package fixed"
	iteratesMap     = "visits a map in an order that differs between peers; sort the keys first"
)

// A rule gives a cause to some members of a package: those listed in only, or
// else all but those in except. A member ending in * is a prefix, and a method
// is written Type.Method.
type rule struct{ cause, only, except string }

var rules = map[string][]rule{
	"": {{cause: doesIO, only: "print println"}},
	"time": {
		{cause: usesClock, only: "Now Since Until Sleep After AfterFunc Tick NewTicker NewTimer"},
		{cause: usesEnvironment, only: "Local LoadLocation Time.Local"},
	},
	"context": {{cause: usesClock, only: "WithTimeout* WithDeadline*"}},
	"os": {
		{cause: usesEnvironment, only: "Args Environ ExpandEnv Executable Get* Hostname LookupEnv TempDir User*"},
		{cause: doesIO, except: "Err* Is* Expand"},
	},
	"fmt":           {{cause: doesIO, only: "Print* Scan*"}},
	"path/filepath": {{cause: doesIO, only: "Abs EvalSymlinks Glob Walk WalkDir"}},
	"io/ioutil":     {{cause: doesIO, only: "ReadFile ReadDir WriteFile Temp*"}},
	"log":           {{cause: doesIO}},
	"log/slog":      {{cause: doesIO, only: "Debug* Info* Warn* Error* Log Logger.* LogAttrs"}},
	"net":           {{cause: doesIO, except: "IP* Parse* JoinHostPort SplitHostPort"}},
	"net/http":      {{cause: doesIO}},
	"database/sql":  {{cause: doesIO}},
	"os/exec":       {{cause: doesIO}},
	"os/signal":     {{cause: doesIO}},
	"syscall":       {{cause: doesIO}},
	"syscall/js":    {{cause: doesIO}},
	"flag":          {{cause: usesEnvironment}},
	"os/user":       {{cause: usesEnvironment}},
	"runtime":       {{cause: usesEnvironment, except: "KeepAlive Gosched GC Error.*"}},
	"runtime/debug": {{cause: usesEnvironment}},
	"weak":          {{cause: usesEnvironment}},
	"math/rand":     randomRules,
	"math/rand/v2":  randomRules,
	"crypto/rand":   {{cause: isUnseeded}},
	"hash/maphash":  {{cause: isUnseeded}},
	"sync":          {{cause: isConcurrent, only: "WaitGroup.Go"}, {cause: iteratesMap, only: "Map.Range"}},
	"reflect":       {{cause: iteratesMap, only: "Value.MapKeys Value.MapRange"}},
	"math/cmplx":    {{cause: isInexact, except: "Conj Inf IsInf IsNaN NaN"}},
	"math": {{cause: isInexact, except: "Abs Ceil Copysign Dim FMA Float* Floor Frexp Ilogb Inf IsInf IsNaN Ldexp Logb " +
		"Max Min Mod Modf NaN Nextafter* Pow10 Remainder Round RoundToEven Signbit Sqrt Trunc"}},

	"golang.org/x/sys/cpu": {{cause: usesEnvironment}},
}

var randomRules = []rule{
	{cause: isInexact, only: "Rand.NormFloat64 Rand.ExpFloat64 Zipf.*"},
	{cause: isUnseeded, except: "New* Rand.* Source* PCG.* ChaCha8.*"},
}

// knownCause says why using an object is not deterministic, or returns "".
func knownCause(object types.Object) string {
	s := symbolOf(object)
	switch object.(type) {
	case *types.Func, *types.Builtin:
	case *types.Const:
		if s.Package != "runtime" {
			return ""
		}
	default:
		if !isGlobal(object) {
			return ""
		}
	}
	for _, r := range rules[s.Package] {
		if (r.only == "" || lists(r.only, s.Name)) && !lists(r.except, s.Name) {
			return r.cause
		}
	}
	return ""
}

func lists(members, name string) bool {
	return slices.ContainsFunc(strings.Fields(members), func(member string) bool {
		prefix, open := strings.CutSuffix(member, "*")
		return name == member || open && strings.HasPrefix(name, prefix)
	})
}

// Functions that write through their first argument, and through their later
// ones; and the methods on pointers that leave their receiver alone.
const (
	writeFirst = "sort.Sort sort.Stable sort.Slice sort.SliceStable sort.Ints sort.Strings sort.Float64s " +
		"slices.Sort slices.SortFunc slices.SortStableFunc slices.Reverse slices.Delete* slices.Compact* slices.Insert slices.Replace " +
		"maps.Copy maps.DeleteFunc maps.Insert container/heap.* fmt.Fprint* io.WriteString io.Copy* " +
		"sync/atomic.Add* sync/atomic.And* sync/atomic.Or* sync/atomic.Store* sync/atomic.Swap* sync/atomic.CompareAndSwap* flag.*"
	writeLater = "encoding/json.Unmarshal encoding/json.Decoder.Decode encoding/xml.Unmarshal encoding/binary.Read " +
		"fmt.Sscan* fmt.Fscan* io.ReadFull flag.FlagSet.* encoding/binary.littleEndian.Put* encoding/binary.bigEndian.Put*"
	readOnlyTypes   = "regexp.* strings.Replacer.* encoding/base64.* encoding/base32.* time.* embed.* text/template.Template.Execute*"
	readOnlyMethods = "Load Len Cap String Error Bytes Cmp* Sign Bit* Is* Int64 Uint64 At Bounds Front Back"
)

// standardWrites is node.Writes for a function of the standard library.
func standardWrites(function *types.Func) (writes uint64) {
	s := symbolOf(function)
	name := s.Package + "." + s.Name
	if lists(writeFirst, name) {
		writes |= 1
	}
	if lists(writeLater, name) {
		writes |= ^uint64(1)
	}
	if receiver := function.Signature().Recv(); receiver != nil {
		_, byPointer := receiver.Type().(*types.Pointer)
		readOnly := lists(readOnlyTypes, name) || lists(readOnlyMethods, function.Name())
		if strings.HasPrefix(s.Package, "math/rand") || byPointer && !readOnly {
			writes |= 1
		}
	}
	return writes
}
