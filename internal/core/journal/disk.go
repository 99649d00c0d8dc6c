// Package journal keeps the match of a dedicated server or a relay in files, so that another process
// can take it up. The files are on a [Disk], which is a folder or a cluster's store.
//
// It never waits for the disk on the tick's thread. A frame is written at once, which is enough to
// outlast the process, and synced soon after, which makes it durable.
package journal

import "errors"

// A Disk holds the files of one match. It is safe for concurrent use.
type Disk interface {
	List() (names []string, err error)
	Read(name string) ([]byte, error)

	// Create makes a new file, and returns once it would outlast a crash of the machine. A crash
	// before that leaves no file, or for one of over 256 KB perhaps a part of it.
	Create(name string, data []byte) error

	// Open opens a file to add to its end. From then on no other process can add to it.
	Open(name string) (File, error)

	// Remove is final once it returns. A file that is not there is no error.
	Remove(name string) error

	// Close lets go of the disk, and makes any call that is waiting fail.
	Close() error
}

// A File is open for adding to. Write and Sync may run at the same time.
type File interface {
	Write([]byte) (int, error)
	Sync() error
	Close() error
}

// ErrTaken is a shared disk's error for a file that another process has made or opened.
var ErrTaken = errors.New("another server has taken the match over")
