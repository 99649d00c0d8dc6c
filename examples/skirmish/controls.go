package skirmish

import (
	"slices"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/kit/ecs"
	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/sight"
	"github.com/lockstep/lockstep/view"
)

const panCellsPerTick = 2.5

// A desk is all that one viewer has and the others never see. Floats are fine
// here: they become fixed-point once, on this peer, when an order is sent.
type desk struct {
	camera   view.Vec
	round    int // for which the camera was last sent home
	panned   lockstep.Tick
	selected []ecs.ID

	pointer, dragFrom view.Vec
	dragging          bool
	placing           Kind // a building, while the player chooses its place

	marks       []view.Burst
	notice      string
	noticeUntil lockstep.Tick
	tiles       *view.Tiles
	fog         []sight.Visibility
}

// The keys that buy each kind.
var buyKeys = [...]view.Key{
	Worker: "Digit1", Soldier: "Digit2", Archer: "Digit3", Tank: "Digit4",
	Base: "KeyN", Barracks: "KeyB", Tower: "KeyT",
}

// A commander is a player at the controls, for one call.
type commander struct {
	*World
	*desk
	pilot *lockstep.Pilot[World, Input]
	own   Owner
}

func controls(pilot *lockstep.Pilot[World, Input], device *view.Device) {
	c := commander{pilot.State, lockstep.Remember[desk](pilot.Memory), pilot, Owner(pilot.Seat)}
	c.pointer, c.dragFrom, c.dragging = device.Pointer, device.DragFrom, device.Dragging
	c.selected = slices.DeleteFunc(c.selected, func(id ecs.ID) bool {
		_, alive := c.Things.Find(id)
		return !alive
	})
	if c.panned != pilot.Tick {
		c.panned = pilot.Tick
		c.camera = toView(c.onMap(toFixed(c.camera.Add(device.Move().Scale(panCellsPerTick)))))
	}
	c.readKeys(device)
	for _, click := range device.Clicks {
		switch placing := c.placing.isBuilding(); {
		case placing && click.Button == view.MouseLeft:
			c.send(Build{c.placing, toFixed(click.To)}, click.To, view.White)
			if !click.Shift {
				c.placing = 0
			}
		case placing:
			c.placing = 0
		case click.Button == view.MouseLeft:
			c.selectBy(click)
		case len(c.selected) > 0:
			c.order(click)
		}
	}
}

func (c commander) readKeys(device *view.Device) {
	for i, key := range buyKeys {
		switch kind := Kind(i); {
		case !device.Pressed(key):
		case kind.isBuilding():
			c.placing = kind
		case device.Down("ShiftLeft", "ShiftRight"):
			for range maxQueue {
				c.send(Train{kind}, view.Vec{}, 0)
			}
		default:
			c.send(Train{kind}, view.Vec{}, 0)
		}
	}
	if device.Pressed("Space", view.PadY) {
		c.selected = c.selected[:0]
		c.selectWhere(c.Things.Columns().Weapon.Has)
	}
	if device.Pressed("KeyX") && len(c.selected) > 0 {
		c.send(Stop{c.selected}, view.Vec{}, 0)
	}
	if device.Pressed("KeyR") {
		c.send(Rally{toFixed(c.pointer)}, c.pointer, view.White)
	}
	if device.Pressed("KeyH") {
		c.round = 0
	}
	if device.Pressed("Escape") {
		c.placing, c.selected = 0, c.selected[:0]
	}
}

// send marks the place at once, since the order itself takes a few ticks.
func (c commander) send(command any, at view.Vec, mark view.Color) {
	if err := c.pilot.Send(command); err != nil {
		c.tell(err.Error(), c.pilot.Tick)
	} else if mark != 0 {
		c.marks = append(c.marks, view.Burst{Kind: view.Mark, Pos: at, Radius: 1.6, Color: mark})
	}
}

func (d *desk) tell(notice string, now lockstep.Tick) { d.notice, d.noticeUntil = notice, now+2*second }

func (c commander) selectBy(click view.Click) {
	if !click.Shift {
		c.selected = c.selected[:0]
	}
	if !click.Dragged {
		under, _ := c.thingAt(click.To)
		c.selectWhere(func(row ecs.Row) bool { return row == under })
		return
	}
	c.selectWhere(func(row ecs.Row) bool {
		at := toView(c.Things.Columns().Position.Get(row))
		return (at.X-click.From.X)*(at.X-click.To.X) <= 0 && (at.Y-click.From.Y)*(at.Y-click.To.Y) <= 0
	})
}

// selectWhere adds the player's own units, and keeps the selection sorted.
func (c commander) selectWhere(wanted func(ecs.Row) bool) {
	for row := range c.owned(c.own, &c.Things.Columns().Legs) {
		if wanted(row) {
			c.selected = append(c.selected, c.Things.ID(row))
		}
	}
	slices.Sort(c.selected)
	c.selected = slices.Compact(c.selected)
}

func (c commander) thingAt(point view.Vec) (ecs.Row, bool) {
	at := c.onMap(toFixed(point))
	return c.nearest(at, c.Things.Query().All(), func(row ecs.Row) bool {
		return c.reaches(at, row, fixed.Half) && c.knows(c.own, row)
	})
}

// order does what suits the thing under a right click.
func (c commander) order(click view.Click) {
	columns := c.Things.Columns()
	target, _ := c.thingAt(click.To)
	hasWorker := slices.ContainsFunc(c.selected, func(id ecs.ID) bool {
		row, _ := c.Things.Find(id)
		return columns.Miner.Has(row)
	})
	switch {
	case click.Shift:
		c.send(Move{c.selected, toFixed(click.To), true}, click.To, view.Blue)
	case columns.Ore.Has(target) && hasWorker:
		c.send(Gather{c.selected, c.Things.ID(target)}, click.To, oreColor)
	case columns.Owner.Has(target) && columns.Owner.Get(target) != c.own:
		c.send(Attack{c.selected, c.Things.ID(target)}, click.To, view.Red)
	default:
		c.send(Move{c.selected, toFixed(click.To), false}, click.To, view.Green)
	}
}

func toFixed(v view.Vec) fixed.Vec2 {
	return fixed.Vec2{X: fixed.FromFloat(v.X), Y: fixed.FromFloat(v.Y)}
}

func toView(v fixed.Vec2) view.Vec { return view.V(v.X.Float(), v.Y.Float()) }
