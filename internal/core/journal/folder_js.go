package journal

import "errors"

// OpenFolder fails, as a browser has no folders.
func OpenFolder(string) (Disk, error) { return nil, errors.ErrUnsupported }
