package skirmish

import (
	"math"
	"slices"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/kit/ecs"
	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/nav"
	"github.com/lockstep/lockstep/kit/sight"
	"github.com/lockstep/lockstep/view"
)

var (
	oreColor   = view.RGB(0x7df3e1)
	fireColor  = view.RGB(0xffb347)
	stoneColor = view.RGB(0x39424e)
	fogColor   = view.RGB(0x05090f)
	seaColor   = view.RGB(0x143450)
)

// The groups of shape ids.
const (
	bodies uint8 = iota
	details
	shots
)

// A painter draws one picture for one viewer.
type painter struct {
	*World
	*desk
	*Components
	sight *lockstep.Sight[World, Input]
	scene *view.Scene
}

func draw(sight *lockstep.Sight[World, Input], scene *view.Scene) {
	w := sight.State
	p := painter{w, lockstep.Remember[desk](sight.Memory), w.Things.Columns(), sight, scene}
	if p.tiles == nil {
		p.tiles = w.Terrain.tiles()
	}
	scene.Tiles, scene.Sky, scene.Ground = p.tiles, seaColor, seaColor
	if sight.Seat != lockstep.NoSeat {
		p.aimCamera()
	}
	p.shade()
	for row := range w.Things.Query(&p.Ore).All() {
		p.crystal(row)
	}
	for row := range w.Things.Query(&p.Owner).Without(&p.Legs).All() {
		if p.shows(row) {
			p.building(row)
		}
	}
	for row := range w.Things.Query(&p.Legs).All() {
		if p.shows(row) {
			p.unit(row)
		}
	}
	for row := range w.Things.Query(&p.Weapon).All() {
		if p.shows(row) {
			p.shot(row)
		}
	}
	p.effects()
	p.overlays()
	p.hud()
}

// fogged reports whether the viewer is playing. Anyone else sees the whole map.
func (p painter) fogged() bool {
	return p.sight.Seat != lockstep.NoSeat && p.player(Owner(p.sight.Seat)).Playing
}

func (p painter) shows(row ecs.Row) bool { return !p.fogged() || p.knows(Owner(p.sight.Seat), row) }

// shade darkens the ground that the player does not see, with a box for each run of like cells.
func (p painter) shade() {
	if !p.fogged() {
		return
	}
	p.fog = p.Fog.AppendCells(p.fog[:0], int(p.sight.Seat))
	darkness, side := [...]float64{sight.Hidden: 0.55, sight.Explored: 0.3}, p.Terrain.Side
	for start, end := 0, 0; start < len(p.fog); start = end {
		end++
		for end%side != 0 && p.fog[end] == p.fog[start] {
			end++
		}
		if half := float64(end-start) / 2; p.fog[start] != sight.Visible {
			p.scene.Add(view.Shape{
				Kind: view.Box, Style: view.Flat, Color: fogColor.Alpha(darkness[p.fog[start]]),
				Pos: view.V(float64(start%side)+half, float64(start/side)+0.5), Size: view.V(half, 0.5),
			})
		}
	}
}

func (p painter) aimCamera() {
	if p.round != p.Round || p.camera == (view.Vec{}) {
		p.round = p.Round
		p.camera = toView(p.player(Owner(p.sight.Seat)).Home.MoveToward(p.middle(), 7*fixed.One))
	}
	p.scene.Camera = view.Camera{Center: p.camera, Size: view.V(72, 46), Minimap: true}
}

// tiles shades the grass in soft patches, and edges it with sand along water.
func (t *Terrain) tiles() *view.Tiles {
	const rockTile, waterTile, shallowsTile, sandTile, grassTile, shades = 0, 1, 2, 3, 4, 8
	tiles := &view.Tiles{Width: t.Side, Height: t.Side, Palette: []view.Tile{
		{Color: view.RGB(0x5b6470), Raised: true}, {Color: seaColor}, {Color: view.RGB(0x1d4a68)}, {Color: view.RGB(0x5f6547)},
	}}
	for shade := range shades {
		tiles.Palette = append(tiles.Palette, view.Tile{Color: view.RGB(0x243b2e).Mix(view.RGB(0x314d35), float64(shade)/shades)})
	}
	cells := *t.Cells.Get()
	for i, ground := range cells {
		beside := func(other Ground) bool {
			return slices.ContainsFunc([]int{i - 1, i + 1, i - t.Side, i + t.Side}, func(j int) bool {
				return 0 <= j && j < len(cells) && cells[j] == other
			})
		}
		x, y := float64(i%t.Side), float64(i/t.Side)
		patch := math.Sin(x/7+2*math.Sin(y/9)) + math.Sin(y/5+2*math.Sin(x/11))
		tile := grassTile + uint8((patch+2)/4.01*shades)
		switch {
		case ground == rock:
			tile = rockTile
		case ground == water && beside(grass):
			tile = shallowsTile
		case ground == water:
			tile = waterTile
		case beside(water):
			tile = sandTile
		}
		tiles.Cells = append(tiles.Cells, tile)
	}
	return tiles
}

// shape starts a thing's shape in its owner's color.
func (p painter) shape(group uint8, row ecs.Row) view.Shape {
	return view.Shape{
		ID:    view.ID(group, uint64(p.Things.ID(row))),
		Pos:   toView(p.Position.Get(row)),
		Size:  view.Vec{X: p.Body.Get(row).Radius.Float()},
		Color: view.SeatColor(int(p.Owner.Get(row))),
	}
}

// wounds returns how full a thing's health bar is, or 0 to hide a full one.
func (p painter) wounds(row ecs.Row) float32 {
	if health, full := p.Health.Get(row), p.Body.Get(row).FullHealth; health < full {
		return float32(health) / float32(full)
	}
	return 0
}

// aim returns the way to a thing's target, if it has one.
func (p painter) aim(row ecs.Row) (view.Vec, bool) {
	target, ok := p.Things.Find(p.Weapon.Get(row).Target)
	at := p.Position.Get(row)
	return toView(p.edge(target, at, 0).Sub(at)), ok
}

func (p painter) crystal(row ecs.Row) {
	left := float64(p.Ore.Get(row)) / crystalOre
	s := p.shape(bodies, row)
	s.Kind, s.Color, s.Glow = view.Diamond, oreColor, float32(0.6*left)
	s.Size, s.Angle = view.V(0.6, 0.95).Scale(0.45+0.55*left), float64(row%5)/6-0.3
	p.scene.Add(s)
}

func (p painter) building(row ecs.Row) {
	floor, top := p.shape(bodies, row), p.shape(details, row)
	floor.Kind, floor.Color, floor.Health = view.Box, stoneColor.Mix(top.Color, 0.25), p.wounds(row)
	top.Size = top.Size.Scale(0.68)
	kind := p.Body.Get(row).Kind
	switch kind {
	case Base:
		top.Kind, top.Glow = view.Hexagon, 0.5
	case Barracks:
		top.Kind, top.Size.Y = view.Box, 0.7
	default:
	}
	if left, building := p.Jobs.Remaining(p.Site.Get(row)); building {
		floor.Style, floor.Color = view.Outline, top.Color
		top.Size = top.Size.Scale(1 - 0.9*float64(left)/float64(p.blueprint(kind).Ticks))
		top.Color = top.Color.Alpha(0.6)
	}
	p.scene.Add(floor)
	p.scene.Add(top)
	if kind == Tower && !p.Site.Has(row) {
		p.barrel(row, 1.1, float64(p.sight.Tick)/40+float64(row))
	}
	for i := range p.Factory.Get(row).Squads {
		at := floor.Pos.Add(view.V(0.45*float64(i-maxQueue/2), floor.Size.X-0.35))
		p.scene.Add(view.Shape{Pos: at, Size: view.Vec{X: 0.15}, Color: view.White, Style: view.Flat})
	}
}

func (p painter) barrel(row ecs.Row, length, resting float64) {
	if aim, ok := p.aim(row); ok {
		resting = aim.Angle()
	}
	s := p.shape(shots, row)
	s.Pos = s.Pos.Add(view.V(math.Cos(resting), math.Sin(resting)).Scale(length / 2))
	s.Kind, s.Size, s.Angle, s.Color = view.Capsule, view.V(length/2+0.1, 0.15), resting, s.Color.Mix(view.White, 0.6)
	p.scene.Add(s)
}

func (p painter) unit(row ecs.Row) {
	s := p.shape(bodies, row)
	s.Angle, s.Health = toView(p.Legs.Get(row).Heading).Angle(), p.wounds(row)
	if _, selected := slices.BinarySearch(p.selected, p.Things.ID(row)); selected {
		s.Style = view.Selected
	}
	kind, weapon := p.Body.Get(row).Kind, p.Weapon.Get(row)
	if aim, ok := p.aim(row); ok && kind != Tank {
		s.Angle = aim.Angle()
	}
	switch kind {
	case Worker:
		s.Color = s.Color.Mix(view.White, 0.45)
	case Soldier:
		s.Kind = view.Creature
		if weapon.Cooldown > weapon.Reload-3 { // a lunge
			s.Pos = s.Pos.Add(view.V(math.Cos(s.Angle), math.Sin(s.Angle)).Scale(0.25))
		}
	case Archer:
		s.Kind, s.Size, s.Color = view.Triangle, view.V(0.45, 0.35), s.Color.Mix(view.White, 0.2)
	default:
		s.Kind, s.Size, s.Color = view.Box, view.V(0.65, 0.48), s.Color.Mix(stoneColor, 0.3)
	}
	p.scene.Add(s)
	if kind == Tank {
		p.barrel(row, 0.9, s.Angle)
	}
	if p.Miner.Get(row).Load > 0 {
		load := p.shape(details, row)
		load.Kind, load.Size, load.Color, load.Glow = view.Diamond, view.V(0.18, 0.26), oreColor, 0.5
		p.scene.Add(load)
	}
}

// shot draws a tracer from the weapon's cooldown, which spares an effect for
// each of thousands of arrows.
func (p painter) shot(row ecs.Row) {
	const flightTicks = 3
	weapon := p.Weapon.Get(row)
	aim, ok := p.aim(row)
	if age := weapon.Reload - weapon.Cooldown; ok && age < flightTicks && weapon.Range > 2*fixed.One {
		from := toView(p.Position.Get(row)).Add(aim.Scale((float64(age) + 0.5) / (flightTicks + 0.5)))
		color := view.SeatColor(int(p.Owner.Get(row))).Mix(view.White, 0.65)
		p.scene.Line(view.ID(shots+1, uint64(p.Things.ID(row))), from, from.Add(aim.Scale(0.15)), 0.09, color)
	}
}

func (p painter) effects() {
	for _, e := range p.sight.Effects {
		at := fixed.Vec2{X: fixed.Num(e.Data[0]), Y: fixed.Num(e.Data[1])}
		burst := view.Burst{
			Pos:   toView(at),
			Color: view.SeatColor(int(e.Data[2])), Radius: 0.9,
		}
		own := lockstep.Seat(e.Data[2]) == p.sight.Seat
		switch {
		case e.Kind == denied:
			if own {
				p.tell(denial(e.Data[3]).String(), p.sight.Tick)
			}
			continue
		case !own && p.fogged() && !p.Fog.Visible(int(p.sight.Seat), nav.CellAt(at)):
			continue
		case e.Kind == blasted:
			burst.Kind, burst.Color, burst.Radius = view.Wave, fireColor, fixed.Num(e.Data[3]).Float()
		case e.Kind == finished:
			burst.Kind, burst.Radius = view.Wave, 4
		case Kind(e.Data[3]).isBuilding():
			p.scene.Burst(view.Burst{Kind: view.Puff, Pos: burst.Pos, Radius: 5, Color: stoneColor})
			burst.Color, burst.Radius = fireColor, 5
			if own {
				burst.Shake = 0.4
			}
		}
		p.scene.Burst(burst)
	}
	p.scene.Bursts = append(p.scene.Bursts, p.marks...)
	p.marks = p.marks[:0]
}
