package view

import (
	"math"
	"testing"
	"time"
)

func nearPoint(t *testing.T, what string, got, want Vec3) {
	t.Helper()
	if !(got.Sub(want).Len() < 1e-9) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func TestRotationsAreRightHandedAndZeroTurnsNothing(t *testing.T) {
	x, y, z := V3(1, 0, 0), V3(0, 1, 0), V3(0, 0, 1)
	yaw, roll := Turn(y.Scale(7), math.Pi/2), Turn(z, math.Pi/2)
	nearPoint(t, "a yaw of +Z", yaw.Rotate(z), x)
	nearPoint(t, "a yaw and then a roll", roll.Mul(yaw).Rotate(z), y)
	nearPoint(t, "no turn", Quat{}.Rotate(z), z)
	nearPoint(t, "no turn and a yaw", Quat{}.Mul(yaw).Rotate(z), x)
	nearPoint(t, "a third of a yaw", Quat{}.Slerp(yaw, 1.0/3).Rotate(z), V3(0.5, 0, math.Sqrt(3)/2))
	nearPoint(t, "half of the short way", Turn(y, 3).Slerp(Turn(y, -3), 0.5).Rotate(z), z.Scale(-1))
}

func TestARayMeetsOnlyPlanesAheadOfIt(t *testing.T) {
	ray := Ray{From: V3(0, 4, 0), Direction: V3(0.6, -0.8, 0)}
	point, _ := ray.AtHeight(0)
	nearPoint(t, "the hit", point, V3(3, 0, 0))
	for _, miss := range []Ray{ray, {}} {
		if point, hit := miss.AtHeight(5); hit {
			t.Errorf("%v meets the plane at %v", miss, point)
		}
	}
}

func TestAChaseTurnsAlikeAtAnyTickRate(t *testing.T) {
	for _, steps := range []int{1, 3, 15} {
		var chase Chase
		camera := chase.Follow(Vec3{}, V3(0, 0, 1), 0)
		nearPoint(t, "the first eye", camera.Eye, V3(0, 3, -8))
		for step := range steps {
			camera = chase.Follow(Vec3{}, V3(1, 0, 0), time.Duration(step+1)*150*time.Millisecond/time.Duration(steps))
		}
		nearPoint(t, "the eye after one half-life", camera.Eye, V3(-8/math.Sqrt2, 3, -8/math.Sqrt2))
		nearPoint(t, "the eye when the object points up", chase.Follow(Vec3{}, V3(0, 1, 0), time.Second).Eye, camera.Eye)
		nearPoint(t, "the eye after a step back", chase.Follow(Vec3{}, V3(0, 0, -1), 0).Eye, V3(0, 3, 8))
	}
}

func TestAWireBoxHasTwelveDifferentEdges(t *testing.T) {
	var scene Scene
	scene.Space.WireBox(V3(1, 1, 1), V3(2, 3, 4), White)
	middles, total := map[Vec3]bool{}, 0.0
	for _, line := range scene.Space.Lines {
		middles[line.From.Lerp(line.To, 0.5)] = true
		total += line.To.Sub(line.From).Len()
	}
	if len(middles) != 12 || total != 4*(1+2+3) {
		t.Errorf("%d edges of total length %v", len(middles), total)
	}
	scene.Reset()
	if len(scene.Space.Lines) != 0 {
		t.Error("Reset leaves the lines")
	}
}
