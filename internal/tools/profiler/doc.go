// Package profiler says where a match's time goes: by the sections that a step names, by the fields
// that are saved and hashed, and tick by tick.
package profiler
