//go:build !js

package main

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"os"

	"github.com/lockstep/lockstep/kit/nav"
)

// Indexes into pathPalette. A pixel keeps the highest that is drawn on it.
const (
	inkWall uint8 = iota
	inkOpen
	inkTerrain
	inkPath
	inkStart
	inkGoal
)

var pathPalette = color.Palette{
	inkWall:    color.RGBA{0x22, 0x26, 0x2e, 0xff},
	inkOpen:    color.RGBA{0xf6, 0xf4, 0xee, 0xff},
	inkTerrain: color.RGBA{0xd4, 0xc4, 0x9a, 0xff},
	inkPath:    color.RGBA{0x2b, 0x7b, 0xd6, 0xff},
	inkStart:   color.RGBA{0x1a, 0x9e, 0x5c, 0xff},
	inkGoal:    color.RGBA{0xd9, 0x3a, 0x2b, 0xff},
}

// A pathPicture shows a grid, enlarged if it is small, and paths across it.
type pathPicture struct {
	image *image.Paletted
	scale int // pixels along the side of a cell
}

func newPathPicture(grid *nav.Grid) *pathPicture {
	const preferredSide, largestScale = 1024, 16
	scale := min(max(preferredSide/max(grid.Width(), grid.Height()), 1), largestScale)
	p := &pathPicture{image.NewPaletted(image.Rect(0, 0, scale*grid.Width(), scale*grid.Height()), pathPalette), scale}
	for index, cost := range grid.Costs() {
		p.fill(nav.Cell{X: index % grid.Width(), Y: index / grid.Width()}, min(cost, inkTerrain))
	}
	return p
}

func (p *pathPicture) draw(path []nav.Cell) {
	if len(path) == 0 {
		return
	}
	for i := 1; i < len(path); i++ {
		from, along := p.centre(path[i-1]), p.centre(path[i]).Sub(p.centre(path[i-1]))
		steps := max(along.X, -along.X, along.Y, -along.Y)
		for step := range steps {
			p.plot(from.Add(along.Mul(step).Div(steps)), inkPath)
		}
	}
	p.fill(path[0], inkStart)
	p.fill(path[len(path)-1], inkGoal)
}

func (p *pathPicture) centre(cell nav.Cell) image.Point {
	return image.Pt(cell.X*p.scale+p.scale/2, cell.Y*p.scale+p.scale/2)
}

func (p *pathPicture) fill(cell nav.Cell, ink uint8) {
	for pixel := range p.scale * p.scale {
		p.plot(image.Pt(cell.X*p.scale+pixel%p.scale, cell.Y*p.scale+pixel/p.scale), ink)
	}
}

func (p *pathPicture) plot(at image.Point, ink uint8) {
	p.image.SetColorIndex(at.X, at.Y, max(ink, p.image.ColorIndexAt(at.X, at.Y)))
}

func savePNG(path string, picture image.Image) error {
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, picture); err != nil {
		return err
	}
	return os.WriteFile(path, encoded.Bytes(), 0o666)
}
