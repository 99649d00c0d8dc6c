//go:build !js

package main

import (
	"cmp"
	"image"
	"image/color"
	"image/draw"
	"math"
	"slices"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/navmesh"
	"github.com/lockstep/lockstep/view"
)

// A meshPicture shows a mesh from above, with +Z down and higher ground browner, and paths across it.
type meshPicture struct {
	image  *image.RGBA
	origin fixed.Vec3
	scale  float64 // pixels to a unit
}

const meshPictureMargin = 8

func newMeshPicture(mesh *navmesh.Mesh) *meshPicture {
	const side = 1400
	low, high := mesh.Bounds()
	size := view.Vec3Of(high.Sub(low))
	p := &meshPicture{origin: low, scale: side / max(size.X, size.Z, 1e-3)}
	p.image = image.NewRGBA(image.Rect(0, 0, int(size.X*p.scale)+2*meshPictureMargin, int(size.Z*p.scale)+2*meshPictureMargin))
	draw.Draw(p.image, p.image.Rect, image.NewUniform(pathPalette[inkWall]), image.Point{}, draw.Src)

	// The largest connected piece comes last, so that no roof hides it.
	pieces := connectedPieces(mesh)
	for i, polygons := range pieces {
		for _, corners := range polygons {
			ground := blend(pathPalette[inkOpen], color.RGBA{0xb8, 0x92, 0x52, 0xff}, (meanHeight(corners)-low.Y.Float())/max(size.Y, 1))
			if i < len(pieces)-1 {
				ground = blend(ground, pathPalette[inkWall], 0.3)
			}
			p.polygon(corners, ground)
		}
	}
	return p
}

// connectedPieces groups the polygons, with smaller groups first, and lower polygons first in each.
func connectedPieces(mesh *navmesh.Mesh) (pieces [][][]navmesh.Corner) {
	seen := map[navmesh.PolygonID]bool{0: true}
	for _, first := range mesh.AppendPolygons(nil) {
		var piece [][]navmesh.Corner
		visit := func(id navmesh.PolygonID) {
			if !seen[id] {
				seen[id] = true
				piece = append(piece, mesh.AppendCorners(nil, id))
			}
		}
		visit(first)
		for i := 0; i < len(piece); i++ {
			for _, corner := range piece[i] {
				visit(corner.Beyond)
			}
		}
		slices.SortStableFunc(piece, func(a, b []navmesh.Corner) int { return cmp.Compare(meanHeight(a), meanHeight(b)) })
		pieces = append(pieces, piece)
	}
	slices.SortStableFunc(pieces, func(a, b [][]navmesh.Corner) int { return cmp.Compare(len(a), len(b)) })
	return pieces
}

func (p *meshPicture) polygon(corners []navmesh.Corner, ground color.Color) {
	p.fill(corners, ground)
	for i, corner := range corners {
		ink := pathPalette[inkWall]
		if corner.Beyond != 0 {
			ink = blend(ground, ink, 0.2)
		}
		p.line(p.pixel(corner.Position), p.pixel(corners[(i+1)%len(corners)].Position), 1, ink)
	}
}

func meanHeight(corners []navmesh.Corner) (mean float64) {
	for _, corner := range corners {
		mean += corner.Position.Y.Float() / float64(len(corners))
	}
	return mean
}

func blend(a, b color.Color, share float64) color.Color {
	from, to := color.RGBAModel.Convert(a).(color.RGBA), color.RGBAModel.Convert(b).(color.RGBA)
	mix := func(a, b uint8) uint8 { return uint8(float64(a) + share*(float64(b)-float64(a))) }
	return color.RGBA{mix(from.R, to.R), mix(from.G, to.G), mix(from.B, to.B), 0xff}
}

func (p *meshPicture) pixel(position fixed.Vec3) view.Vec {
	offset := view.Vec3Of(position.Sub(p.origin))
	return view.V(offset.X*p.scale+meshPictureMargin, offset.Z*p.scale+meshPictureMargin)
}

// fill paints a convex polygon a row at a time.
func (p *meshPicture) fill(corners []navmesh.Corner, ink color.Color) {
	top, bottom := math.Inf(1), math.Inf(-1)
	for _, corner := range corners {
		top, bottom = min(top, p.pixel(corner.Position).Y), max(bottom, p.pixel(corner.Position).Y)
	}
	for y := math.Ceil(top); y < bottom; y++ {
		left, right := math.Inf(1), math.Inf(-1)
		for i, corner := range corners {
			a, b := p.pixel(corner.Position), p.pixel(corners[(i+1)%len(corners)].Position)
			if (a.Y <= y) != (b.Y <= y) {
				x := a.X + (b.X-a.X)*(y-a.Y)/(b.Y-a.Y)
				left, right = min(left, x), max(right, x)
			}
		}
		draw.Draw(p.image, image.Rect(int(left), int(y), int(right)+1, int(y)+1), image.NewUniform(ink), image.Point{}, draw.Src)
	}
}

func (p *meshPicture) line(from, to view.Vec, width int, ink color.Color) {
	steps, source := math.Ceil(to.Sub(from).Len())+1, image.NewUniform(ink)
	for step := 0.0; step <= steps; step++ {
		at := view.Lerp(from, to, step/steps)
		x, y := int(at.X)-width/2, int(at.Y)-width/2
		draw.Draw(p.image, image.Rect(x, y, x+width, y+width), source, image.Point{}, draw.Src)
	}
}

func (p *meshPicture) draw(path *navmesh.Path) {
	const lineWidth, endWidth = 2, 9
	start := p.pixel(path.Waypoints[0].Point.Position)
	at := start
	for _, waypoint := range path.Waypoints[1:] {
		next := p.pixel(waypoint.Point.Position)
		p.line(at, next, lineWidth, pathPalette[inkPath])
		at = next
	}
	p.line(start, start, endWidth, pathPalette[inkStart])
	p.line(at, at, endWidth, pathPalette[inkGoal])
}
