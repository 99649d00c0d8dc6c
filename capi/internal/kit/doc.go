// Package kit lets another language call the kit. It describes each exported function of the kit's
// packages in terms that C has, and calls it on arguments in the host's memory. The C header and the
// C# classes are generated from the same description, so the three cannot disagree.
//
// Plain data crosses as it is. A slice or a string crosses as a pointer and a count. An object, such
// as a physics world, stays in Go, and the host holds a number for it: that of a container beside its
// state, or of a value that lasts until the request ends.
package kit

//go:generate go run ./list
//go:generate go run ./bindings ../../../bindings
