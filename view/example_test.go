package view_test

import (
	"fmt"
	"time"

	"github.com/lockstep/lockstep/view"
)

func ExampleScene() {
	const ships = 0
	var scene view.Scene
	scene.Camera = view.Camera{Size: view.V(40, 24)}
	scene.Add(view.Shape{
		ID: view.ID(ships, 1), Kind: view.Triangle, Color: view.SeatColor(1),
		Pos: view.V(3, 4), Size: view.Vec{X: 0.5}, Health: 0.8,
	})
	scene.Line(0, view.V(0, 0), view.V(6, 8), 0.2, view.White.Alpha(0.5))
	scene.HUD.Help = []view.Help{{Keys: "Space", Does: "fire", Touch: "Space"}}

	line := scene.Shapes[1]
	fmt.Printf("%v %v %#x\n", line.Pos, line.Size, line.Color)
	// Output: {3 4} {5.1 0.1} 0xf4f7fb80
}

func ExampleMotion() {
	ship := func(x float64) []view.Pose { return []view.Pose{{ID: 1, Pos: view.V(x, 0)}} }
	var motion view.Motion
	motion.Record(10, ship(0))
	motion.Record(11, ship(2))

	// A rollback finds that the ship was 8 units further on.
	motion.Correct(11, ship(8), ship(10))
	for range 3 {
		pose, _ := motion.At(1, 10.5)
		fmt.Println(pose.Pos.X)
		motion.Fade(50 * time.Millisecond)
	}
	// Output:
	// 1
	// 5
	// 7
}

func ExampleDevice() {
	var device view.Device
	device.Press("KeyD")
	device.Press("Space")
	device.Release("Space") // a tap between two ticks
	fmt.Println(device.Move(), device.Down("Space"), device.Pressed("Space"))

	device.Handled() // Controls has run
	device.Sampled() // and a tick has used its input
	fmt.Println(device.Move(), device.Down("Space"), device.Pressed("Space"))
	// Output:
	// {1 0} true true
	// {1 0} false false
}
