//go:build !js

package codec

import (
	"reflect"
	"testing"
)

type lapped struct {
	Count   int32
	Rows    [][]int16
	ByName  map[string]*int8
	Scratch int `lockstep:"-"`
}

type lappedForm struct {
	form     lapped
	restored int
}

func (f *lappedForm) StateForm() (any, int) { return &f.form, 1 }
func (f *lappedForm) StateRestored()        { f.restored++ }
func (f *lappedForm) StateLoaded() error    { return nil }

func TestGoingByFieldGivesWhatCopyAndHashDo(t *testing.T) {
	value := lapped{7, [][]int16{{1}, {2, 3}}, map[string]*int8{"a": new(int8(4))}, 9}
	for _, src := range []any{&value, &lappedForm{form: value}, &value.Rows, &struct{ Inner lappedForm }{lappedForm{form: value}}} {
		plan, err := Of(reflect.TypeOf(src).Elem())
		if err != nil {
			t.Fatal(err)
		}
		plain, timed, laps := plan.New(), plan.New(), 0
		plan.Copy(plain, src)
		plan.CopyByField(timed, src, func(int) { laps++ })
		hash := plan.HashByField(timed, nil, func(int) { laps++ })
		if !reflect.DeepEqual(plain, timed) || hash != plan.Hash(src) || laps != 2*len(plan.Fields()) {
			t.Errorf("%T: the copies are %+v and %+v, after %d laps", src, plain, timed, laps)
		}
	}
}
