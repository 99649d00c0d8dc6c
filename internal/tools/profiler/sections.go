//go:build !js

package profiler

import (
	"context"
	"fmt"
	"path"
	"reflect"
	"regexp"
	"runtime"
	"runtime/pprof"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"
	"unsafe"

	"github.com/lockstep/lockstep/internal/platform/sections"
)

// The kit is not told which peer is calling it, and one process runs many. So each section has a set of
// pprof labels of its own, and a goroutine's labels say which section it is in. A goroutine that a step
// starts inherits them, and a CPU profile shows them. Package pprof cannot read them back, but the
// runtime promises to keep these two functions for those who need to (go.dev/issue/67401).

//go:linkname currentLabels runtime/pprof.runtime_getProfLabel
func currentLabels() unsafe.Pointer

//go:linkname setLabels runtime/pprof.runtime_setProfLabel
func setLabels(unsafe.Pointer)

// Past these bounds, as with names that hold an entity's id, a new section counts as the one around it.
const (
	maxSections = 1000
	maxDepth    = 16
)

var (
	byLabels sync.Map // to the *section that has them
	epoch    = time.Now()

	// unlabelled is where a goroutine is that no probe covers, while a CPU profile is being taken.
	unlabelled atomic.Pointer[section]
)

// now is a variable so that a test can say how long things take.
var now = func() time.Duration { return time.Since(epoch) }

// users counts those who need the sections timed.
var users struct {
	sync.Mutex
	count int
}

func addUsers(change int) {
	users.Lock()
	defer users.Unlock()
	users.count += change
	if users.count > 0 {
		sections.SetTimer(timer{})
	} else {
		sections.SetTimer(nil)
	}
}

// LabelSections gives every goroutine the pprof label "section" while it is in one, until stop is called.
func LabelSections() (stop func()) {
	t := new(tree)
	root := &section{tree: t}
	unlabelled.Store(root)
	addUsers(1)
	return func() {
		addUsers(-1)
		unlabelled.CompareAndSwap(root, nil)
		t.close()
	}
}

// A tree holds the sections of one probe.
type tree struct {
	mu      sync.Mutex
	all     []*section
	touched []*section // since the part in progress began
	closed  bool
}

// A section is a name in one place of a tree, and the time spent there.
type section struct {
	tree       *tree
	parent     *section
	children   []*section
	part, name string
	owner      string // the package and receiver of the function that it is named after
	path       string // from below the part
	depth      int
	labels     unsafe.Pointer

	calls        int
	total, worst time.Duration
	own          time.Duration // total, less that of its children
	latest       time.Duration // in the part in progress
	isTouched    bool
}

// add needs the lock.
func (t *tree) add(parent *section, name string) *section {
	s := &section{tree: t, parent: parent, part: name, name: name}
	if parent != nil {
		s.part, s.path, s.depth = parent.part, strings.TrimPrefix(parent.path+"/"+name, "/"), parent.depth+1
		parent.children = append(parent.children, s)
	}
	var labels []string
	if s.part != "" {
		labels = append(labels, "part", s.part)
	}
	if s.path != "" {
		labels = append(labels, "section", s.path)
	}
	before := currentLabels()
	pprof.SetGoroutineLabels(pprof.WithLabels(context.Background(), pprof.Labels(labels...)))
	s.labels = currentLabels()
	setLabels(before)
	t.all = append(t.all, s)
	byLabels.Store(s.labels, s)
	return s
}

func (t *tree) close() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.closed = true
	for _, s := range t.all {
		byLabels.Delete(s.labels)
	}
}

// title is the name, with its owner if a section beside it has the same name. It needs the lock.
func (s *section) title() string {
	if s.owner != "" && slices.ContainsFunc(s.parent.children, func(c *section) bool { return c != s && c.name == s.name }) {
		return s.owner + "." + s.name
	}
	return s.name
}

// child returns nil if the name is to count as s itself, as that of a function which calls itself does.
func (s *section) child(owner, name string) *section {
	t := s.tree
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, c := range s.children {
		if c.name == name && c.owner == owner {
			return c
		}
	}
	if s.depth > 0 && name == s.name && owner == s.owner || s.depth >= maxDepth || len(t.all) >= maxSections || t.closed {
		return nil
	}
	added := t.add(s, name)
	added.owner = owner
	return added
}

// End implements the Node of a [sections.Section].
func (s *section) End(began time.Duration) {
	took := now() - began
	setLabels(s.parent.labels)
	s.tree.mu.Lock()
	defer s.tree.mu.Unlock()
	s.spend(took)
}

// spend needs the lock.
func (s *section) spend(took time.Duration) {
	s.calls++
	s.latest += took
	if !s.isTouched {
		s.isTouched, s.tree.touched = true, append(s.tree.touched, s)
	}
}

// settle adds the part that has just ended to the totals. It returns the section whose own time was
// furthest above its mean over the earlier runs of that part, and that time. It needs the lock.
func (t *tree) settle(earlierRuns int) (culprit *section, took time.Duration) {
	var most time.Duration
	for _, s := range t.touched {
		own := s.latest
		for _, c := range s.children {
			own -= c.latest
		}
		own = max(own, 0) // children on several goroutines can add up to more
		if excess := own - s.own/time.Duration(max(earlierRuns, 1)); culprit == nil || excess > most {
			culprit, took, most = s, own, excess
		}
		s.own += own
	}
	for _, s := range t.touched {
		s.total, s.worst = s.total+s.latest, max(s.worst, s.latest)
		s.latest, s.isTouched = 0, false
	}
	t.touched = t.touched[:0]
	return culprit, took
}

// timer implements [sections.Timer].
type timer struct{}

func (timer) Begin(name string) sections.Section { return begin("", name) }

func begin(owner, name string) sections.Section {
	var outer *section
	if labels := currentLabels(); labels == nil {
		outer = unlabelled.Load()
	} else if known, ok := byLabels.Load(labels); ok {
		outer = known.(*section)
	}
	if outer == nil {
		return sections.Section{}
	}
	inner := outer.child(owner, name)
	if inner == nil {
		return sections.Section{}
	}
	setLabels(inner.labels)
	return sections.Section{Node: inner, Began: now()}
}

func (timer) BeginFunc(function any) sections.Section {
	address := reflect.ValueOf(function).UnsafePointer()
	name, known := functionNames.Load(address)
	if !known {
		name = nameOf(runtime.FuncForPC(uintptr(address)))
		functionNames.Store(address, name)
	}
	return begin(name.(functionName).owner, name.(functionName).name)
}

type functionName struct{ owner, name string }

var (
	functionNames sync.Map // by the address of the code
	literalName   = regexp.MustCompile(`^(func)?\d+$`)
)

// nameOf returns a function's name, apart from its package and receiver, or for a literal its place.
func nameOf(f *runtime.Func) functionName {
	if f == nil {
		return functionName{name: "nil"}
	}
	whole := path.Base(strings.NewReplacer("[...]", "", "(*", "", ")", "", "-fm", "").Replace(f.Name()))
	dot := strings.LastIndex(whole, ".")
	owner, name := whole[:max(dot, 0)], whole[dot+1:]
	if literalName.MatchString(name) {
		file, line := f.FileLine(f.Entry())
		name = fmt.Sprintf("%s:%d", path.Base(file), line)
	}
	return functionName{owner, name}
}
