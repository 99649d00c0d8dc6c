package level

import (
	"bytes"
	"fmt"
	"image"
	"image/png"

	"github.com/lockstep/lockstep/kit/nav"
)

const pngSignature = "\x89PNG"

func parseMask(data []byte) (nav.Grid, error) {
	size, err := png.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return nav.Grid{}, fmt.Errorf("the PNG image is damaged: %w", err)
	}
	// Making the grid first refuses an oversized image before it is decoded.
	grid, err := nav.NewGrid(size.Width, size.Height)
	if err != nil {
		return nav.Grid{}, err
	}
	decoded, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return nav.Grid{}, fmt.Errorf("the PNG image is damaged: %w", err)
	}
	mask := decoded.(image.RGBA64Image) // as every image type of the standard library is
	for y := range size.Height {
		for x := range size.Width {
			pixel := mask.RGBA64At(x, y)
			luma := (299*int(pixel.R) + 587*int(pixel.G) + 114*int(pixel.B)) / 1000
			if overWhite := luma + 0xffff - int(pixel.A); overWhite < 0x8000 {
				grid.Set(nav.Cell{X: x, Y: y}, nav.Wall)
			}
		}
	}
	return grid, nil
}
