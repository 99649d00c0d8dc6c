package core

import "errors"

func keepInFolder(*Options) (*Keeping, error) {
	return nil, errors.New("a browser has no folder for Options.StateDir")
}
