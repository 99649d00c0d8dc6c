package codec

import (
	"errors"
	"fmt"
	"reflect"
	"unsafe"
)

func (m *migration) structure(from, to *node, p unsafe.Pointer) error {
	targets := m.match(from, to)
	for i := range from.fields {
		stored, target := &from.fields[i], &field{}
		m.enter(stored.name, i)
		if to != nil {
			target = &targets[i]
			if target.node == nil && !to.ofKit() {
				m.note(stored.node, func() string { return "is no longer in the state" })
			}
		}
		if err := m.load(stored.node, target.node, unsafe.Add(p, target.offset)); err != nil {
			return m.inField(stored.name, err)
		}
		m.leave()
	}
	return nil
}

// match returns the field of to for each of from's, or the zero field where it has none.
func (m *migration) match(from, to *node) []field {
	if to == nil {
		return nil
	}
	targets, known := m.targets[[2]*node{from, to}]
	m.steps--
	if !known {
		targets = make([]field, len(from.fields))
		for _, target := range to.fields {
			if i := source(from, to, target); i >= 0 {
				targets[i] = target
			}
		}
		m.targets[[2]*node{from, to}] = targets
		m.steps -= int64(len(from.fields)) * int64(len(to.fields))
	}
	return targets
}

// source returns the index of the field of from that loads into target, a field
// of to, or -1. A former name counts only if no present field has it.
func source(from, to *node, target field) int {
	i := from.fieldIndex(target.name)
	for _, name := range target.formerNames {
		if i < 0 && to.fieldIndex(name) < 0 {
			i = from.fieldIndex(name)
		}
	}
	return i
}

// afford charges for count new values of type n, one level further down. The stored type bounds
// neither: it may describe them in far fewer bytes, and hold inline what is now behind a pointer.
func (m *migration) afford(count int, n *node) error {
	if m.depth >= maxDepth && count > 0 {
		return errors.New("the value " + tooDeep)
	}
	m.steps -= allocationSteps
	m.memory -= int64(count) * int64(n.size)
	if m.memory < 0 {
		return errors.New("the values need far more memory than the data warrants")
	}
	return m.allocate(count, n.size)
}

func (m *migration) sequence(from, to *node, p unsafe.Pointer) (err error) {
	count, room := from.count, 0
	if from.kind == kindSlice {
		count, err = m.header(from, 0)
		if err != nil {
			return err
		}
	}
	if to != nil && to.kind == kindSlice {
		if err := m.afford(count, to.elem); err != nil {
			return err
		}
	}
	// Numbers that have kept their type move together, for no steps. An int may not fit a 32-bit CPU's.
	together := to != nil && to.elem.scalar() && to.elem.kind == from.elem.kind && to.elem.width == from.elem.width &&
		to.elem.typ.Kind() != reflect.Int && to.elem.typ.Kind() != reflect.Uint && (to.kind == kindSlice || count <= to.count)
	if !together && int64(count) > m.steps {
		return m.outOfSteps
	}
	switch {
	case to == nil:
	case to.kind == kindSlice:
		to.at(p).SetZero()
		p, room = to.newElements(p, count), count
	default:
		room = to.count
		if count > room {
			m.note(from, func() string { return fmt.Sprintf("has room for only %d elements", room) })
		}
	}
	if together {
		return m.rows(to.elem, p, count)
	}
	m.enter("", 0)
	m.depth++
	for i := range count {
		if i < room {
			err = m.load(from.elem, to.elem, to.elem.index(p, i))
		} else {
			err = m.load(from.elem, nil, nil)
		}
		if err != nil {
			return m.inElement(i, err)
		}
	}
	m.leave()
	m.depth--
	return nil
}

func (m *migration) mapping(from, to *node, p unsafe.Pointer) error {
	count, err := m.header(from, 0)
	if err != nil {
		return err
	}
	m.steps -= 4 * allocationSteps * int64(count+1)
	if m.steps < 0 {
		return m.outOfSteps
	}
	var keyType, valueType *node
	var key, value unsafe.Pointer
	if to != nil {
		to.at(p).SetZero()
		if count < 0 {
			return nil
		}
		if err := m.afford(count, to.elem); err != nil {
			return err
		}
		if err := m.allocateMap(to, count); err != nil {
			return err
		}
		to.at(p).Set(reflect.MakeMap(to.typ))
		keyType, valueType, key, value = to.key, to.elem, to.key.alloc(), to.elem.alloc()
	}
	m.enter("", 0)
	m.depth++
	for i := range count {
		err = m.load(from.key, keyType, key)
		if err == nil {
			err = m.load(from.elem, valueType, value)
		}
		if err != nil {
			return m.inElement(i, err)
		}
		if to != nil {
			to.at(p).SetMapIndex(keyType.at(key), valueType.at(value))
			keyType.at(key).SetZero()
			valueType.at(value).SetZero()
		}
	}
	m.leave()
	m.depth--
	if to != nil && to.at(p).Len() < count {
		m.note(from, func() string { return "has entries whose keys are no longer distinct" })
	}
	return nil
}
