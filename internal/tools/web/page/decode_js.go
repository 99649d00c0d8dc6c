package page

import (
	"fmt"
	"reflect"
	"syscall/js"
)

// unmarshal uses the browser's parser, and so keeps Go's out of the download.
func unmarshal(text []byte, into any) (err error) {
	// syscall/js panics on bad JSON, and on a value of the wrong type.
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%v", cause)
		}
	}()
	assign(reflect.ValueOf(into).Elem(), js.Global().Get("JSON").Call("parse", string(text)))
	return nil
}

func assign(dst reflect.Value, src js.Value) {
	switch kind := dst.Kind(); {
	case src.IsUndefined() || src.IsNull():
	case kind == reflect.Bool:
		dst.SetBool(src.Bool())
	case kind == reflect.String:
		dst.SetString(src.String())
	case dst.CanInt():
		dst.SetInt(int64(src.Float()))
	case dst.CanFloat():
		dst.SetFloat(src.Float())
	case kind == reflect.Pointer:
		dst.Set(reflect.New(dst.Type().Elem()))
		assign(dst.Elem(), src)
	case kind == reflect.Struct:
		for i := range dst.NumField() {
			assign(dst.Field(i), src.Get(dst.Type().Field(i).Name))
		}
	case kind == reflect.Slice:
		dst.Set(reflect.MakeSlice(dst.Type(), src.Length(), src.Length()))
		for i := range dst.Len() {
			assign(dst.Index(i), src.Index(i))
		}
	case kind == reflect.Map:
		dst.Set(reflect.MakeMap(dst.Type()))
		keys := js.Global().Get("Object").Call("keys", src)
		for i := range keys.Length() {
			key, value := keys.Index(i).String(), reflect.New(dst.Type().Elem()).Elem()
			assign(value, src.Get(key))
			dst.SetMapIndex(reflect.ValueOf(key), value)
		}
	default:
		panic("no message holds a " + dst.Type().String())
	}
}
