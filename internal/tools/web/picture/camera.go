package picture

import (
	"fmt"
	"math"

	"github.com/lockstep/lockstep/view"
)

// frame returns the scene's camera, fitted round everything if it has no size.
func frame(scene *view.Scene) view.Camera {
	camera := scene.Camera
	camera.Center, camera.Size = finiteVec(camera.Center), finiteVec(camera.Size)
	if side := max(camera.Size.X, camera.Size.Y); side > 0 {
		// One side may be left out; it then never decides the scale.
		camera.Size = view.V(positiveOr(camera.Size.X, side/4), positiveOr(camera.Size.Y, side/4))
		return camera
	}
	low, high := view.V(math.Inf(1), math.Inf(1)), view.V(math.Inf(-1), math.Inf(-1))
	include := func(point view.Vec) {
		point = finiteVec(point)
		low = view.V(min(low.X, point.X), min(low.Y, point.Y))
		high = view.V(max(high.X, point.X), max(high.Y, point.Y))
	}
	if tiles := scene.Tiles; tiles != nil {
		include(tiles.Origin)
		include(tiles.Origin.Add(view.V(float64(tiles.Width), float64(tiles.Height)).Scale(cellSize(tiles))))
	}
	for i := range scene.Shapes {
		shape := &scene.Shapes[i]
		half := view.V(shape.Size.X, positiveOr(shape.Size.Y, shape.Size.X))
		for _, corner := range [...]view.Vec{half, {X: half.X, Y: -half.Y}} {
			corner = corner.Rotate(shape.Angle)
			include(shape.Pos.Add(corner))
			include(shape.Pos.Sub(corner))
		}
	}
	size := finiteVec(high.Sub(low)).Scale(1.1)
	camera.Center = finiteVec(view.Lerp(low, high, 0.5))
	camera.Size = view.V(positiveOr(size.X, 1), positiveOr(size.Y, 1))
	return camera
}

func cellSize(tiles *view.Tiles) float64 { return positiveOr(finite(tiles.CellSize), 1) }

func checkTiles(tiles *view.Tiles) error {
	switch width, height := tiles.Width, tiles.Height; {
	case width < 1 || height < 1 || width > view.MaxTiles || height > view.MaxTiles:
		return fmt.Errorf("the scene's Tiles are %d × %d cells; each side must be from 1 to %d", width, height, view.MaxTiles)
	case len(tiles.Cells) != width*height:
		return fmt.Errorf("the scene's Tiles are %d × %d but have %d Cells", width, height, len(tiles.Cells))
	}
	return nil
}

func finiteVec(v view.Vec) view.Vec { return view.V(finite(v.X), finite(v.Y)) }

func finite(f float64) float64 {
	if math.Abs(f) <= math.MaxFloat32 {
		return f
	}
	return 0
}

func positiveOr(f, fallback float64) float64 {
	if f > 0 {
		return f
	}
	return fallback
}
