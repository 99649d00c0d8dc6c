package level

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/geom"
	"github.com/lockstep/lockstep/kit/nav"
	"github.com/lockstep/lockstep/kit/rng"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// picture shows a grid's rows, with # for a wall and . for open ground.
func picture(grid *nav.Grid) string {
	var rows []string
	for row := range slices.Chunk(grid.Costs(), max(1, grid.Width())) {
		var text []byte
		for _, cost := range row {
			text = append(text, "#.23456789"[min(cost, 9)])
		}
		rows = append(rows, string(text))
	}
	return strings.Join(rows, "/")
}

func folderOf(t *testing.T, files map[string]string) string {
	folder := t.TempDir()
	for name, text := range files {
		path := filepath.Join(folder, name)
		must(0, os.MkdirAll(filepath.Dir(path), 0o777))
		must(0, os.WriteFile(path, []byte(text), 0o666))
	}
	return folder
}

// tmx and tmj wrap the contents of a map of 4 × 2 cells, each of 16 pixels.
func tmx(contents string) string {
	return `<map version="1.10" orientation="orthogonal" width="4" height="2" tilewidth="16" tileheight="16">` + contents + `</map>`
}

func tmj(contents string) string {
	return `{"type":"map","version":"1.10","orientation":"orthogonal","width":4,"height":2,"tilewidth":16,"tileheight":16,` + contents + `}`
}

const (
	collides = `<properties><property name="collides" type="bool" value="true"/></properties>`
	passable = `<properties><property name="collides" type="bool" value="false"/></properties>`
	oneTile  = `<layer name="Ground"><data encoding="csv">0,1,0,0,0,0,0,0</data></layer>`
	fullBox  = `<objectgroup><object width="16" height="16"/></objectgroup>`

	jsonCollides = `"properties":[{"name":"collides","type":"bool","value":true}]`
	jsonOneTile  = `"layers":[{"type":"tilelayer","data":[0,1,0,0,0,0,0,0]}]`

	project = `{"folders":["."],"commands":[{"command":"/home/author/run"}],"propertyTypes":[
		{"name":"Rock","type":"class","useAs":["tile","layer","object"],"members":[{"name":"collides","type":"bool","value":true}]},
		{"name":"Door","type":"class","useAs":["object"],"members":[{"name":"collides","type":"bool","value":true}]},
		{"name":"Body","type":"class","useAs":["property"],"members":[{"name":"collides","type":"bool","value":true},{"name":"mud","type":"int","value":0}]},
		{"name":"Tree","type":"class","members":[{"name":"body","type":"class","propertyType":"Body","value":{}}]},
		{"name":"Bush","type":"class","members":[{"name":"body","type":"class","propertyType":"Body","value":{"collides":false,"mud":4}}]},
		{"name":"Loop","type":"class","members":[{"name":"next","type":"class","propertyType":"Loop","value":{}}]}]}`
)

func withTile(attributes, contents string) string {
	return tmx(`<tileset firstgid="1"><tile id="0" ` + attributes + `>` + contents + `</tile></tileset>` + oneTile)
}

func withJSONTile(fields string) string {
	return tmj(`"tilesets":[{"firstgid":1,"tiles":[{"id":0,` + fields + `}]}],` + jsonOneTile)
}

func withObject(attributes, contents string) string {
	return tmx(`<objectgroup name="Things"><object id="7" ` + attributes + `>` + contents + `</object></objectgroup>`)
}

const second, none = ".#../....", "..../...."

// drawnLevels holds each way of marking a wall, and the grid that it gives.
var drawnLevels = map[string]struct{ text, want string }{
	"a tile's class":            {withTile(`type="Rock"`, ""), second},
	"a class as 1.9 names it":   {withTile(`class="Rock"`, ""), second},
	"a class in JSON":           {withJSONTile(`"type":"Rock"`), second},
	"a class that is overruled": {withTile(`type="Rock"`, passable), none},
	"a class for objects only":  {withTile(`type="Door"`, ""), none},
	"a mere label":              {withTile(`type="Pretty"`, ""), none},
	"a class within a class":    {withTile(`type="Tree"`, ""), second},
	"a member's default":        {withTile(`type="Bush"`, ""), ".4../...."},
	"a member that keeps the rest": {withTile(`type="Bush"`, `<properties><property name="body" type="class" propertytype="Body">
		<properties><property name="mud" value="6"/></properties></property></properties>`), ".6../...."},
	"a nested property": {withTile(`type="Bush"`, `<properties><property name="body" type="class" propertytype="Body">`+collides+`</property></properties>`), second},
	"a nested default":  {withTile("", `<properties><property name="a" type="class" propertytype="Body"/></properties>`), second},
	"nested in JSON": {withJSONTile(`"properties":[{"name":"a","type":"class","propertytype":"Bush",
		"value":{"data":[1],"properties":{"layers":2},"body":{"collides":true}}}]`), second},
	"a layer's class":           {tmx(strings.Replace(oneTile, "name", `class="Rock" name`, 1)), second},
	"a group's class in JSON":   {tmj(`"layers":[{"type":"group","class":"Rock",` + jsonOneTile + `}]`), second},
	"a hidden, shifted layer":   {tmx(`<group visible="0" offsetx="15" offsety="16">` + collides + oneTile + `</group>`), "..../..#."},
	"a collision shape":         {withTile("", fullBox), second},
	"a shape in JSON":           {withJSONTile(`"objectgroup":{"objects":[{"x":4,"y":4,"width":2,"height":2,"ellipse":true}]}`), second},
	"a shape on an open tile":   {withTile("", passable+fullBox), none},
	"a shape that is a sensor":  {withTile("", `<objectgroup><object width="16" height="16">`+passable+`</object></objectgroup>`), none},
	"a point on a tile":         {withTile("", `<objectgroup><object x="8" y="8"><point/></object></objectgroup>`), none},
	"a shape from a template":   {withTile("", `<objectgroup><object template="parts/crate.tx" x="16"/></objectgroup>`), "..#./...."},
	"a shape beyond its tile":   {withTile("", `<objectgroup><object x="-8" y="8" width="32" height="16"/></objectgroup>`), "###./###."},
	"an object":                 {withObject(`x="16" width="32" height="16"`, collides), ".##./...."},
	"an object dragged too far": {withObject(`x="14.5" y="-1" width="19" height="18.4"`, collides), second},
	"a slope drawn too large":   {withTile("", `<objectgroup><object x="-0.2" y="16.1"><polygon points="0,0 16.4,-16.2 16.3,0.1"/></object></objectgroup>`), second},
	"a circle drawn too large":  {withTile("", `<objectgroup><object x="-1" y="-1" width="18" height="18"><ellipse/></object></objectgroup>`), second},
	"a thin arm past a border":  {withObject("", collides+`<polygon points="15,0 48,0 48,16 15.5,16 15.5,32 15,32"/>`), ".##./.#.."},
	"a thin object on a border": {withObject(`x="31" width="1" height="32"`, collides), ".#../.#.."},
	"a turned object":           {withObject(`x="32" width="32" height="16" rotation="90"`, collides), ".#../.#.."},
	"an object's class":         {withObject(`type="Door" x="16" width="16" height="16"`, ""), second},
	"an object with a cost":     {withObject(`type="Bush" x="16" width="32" height="32"`, ""), ".44./.44."},
	"a group with a cost": {tmx(`<group><properties><property name="mud" value="3"/></properties>` + oneTile +
		`<objectgroup><object y="16" width="16" height="16"/></objectgroup></group>`), ".3../3..."},
	"an unmarked object":    {withObject(`width="32" height="32"`, ""), none},
	"a text":                {withObject(`width="32" height="32"`, collides+"<text>Hi</text>"), none},
	"a concave polygon":     {withObject("", collides+`<polygon points="0,0 48,0 48,32 32,32 32,16 16,16 16,32 0,32"/>`), "###./#.#."},
	"a line along a border": {withObject(`y="16"`, collides+`<polyline points="0,0 48,0"/>`), "..../###."},
	"a polygon in JSON": {tmj(`"layers":[{"type":"objectgroup",` + jsonCollides +
		`,"objects":[{"x":16,"y":0,"polygon":[{"x":0,"y":0},{"x":32,"y":32},{"x":0,"y":32}]}]}]`), ".#../.##."},
	"a template":               {withObject(`template="parts/crate.tx" x="16"`, ""), second},
	"a template, made larger":  {withObject(`template="parts/crate.tx" x="16" width="48"`, ""), ".###/...."},
	"a template of a tile":     {withObject(`template="parts\tree.tj" x="16" y="32"`, ""), "..../.#.."},
	"a template that is open":  {withObject(`template="parts/crate.tx"`, passable), none},
	"a tall tile, from a file": {tmx(`<tileset firstgid="1" source="sets/trees.tsx"/><layer><data encoding="csv">0,0,0,0,0,1,2147483649,0</data></layer>`), "..../.#.#"},
	"a grown tileset": {tmx(`<tileset firstgid="1"><tile id="1">` + collides + `</tile><tile id="2">` + collides + `</tile></tileset>
		<tileset firstgid="3"/><layer><data encoding="csv">1,2,3,4,0,0,0,0</data></layer>`), second},
	"Tiled's own tileset": {tmx(`<tileset firstgid="1" source=":/automap-tiles.tsx"/>` + oneTile), none},
}

var neededFiles = map[string]string{
	"game.tiled-project":  project,
	"maps/parts/crate.tx": `<template><object name="crate" type="Door" width="16" height="16"/></template>`,
	"maps/parts/tree.tj":  `{"type":"template","tileset":{"firstgid":5,"source":"../sets/trees.tsx"},"object":{"gid":5,"width":32,"height":32}}`,
	"maps/sets/trees.tsx": `<tileset tilewidth="64" tileheight="64"><tile id="0"><image width="32" height="32"/>
		<objectgroup><object y="16" width="16" height="16"/></objectgroup></tile></tileset>`,
}

func TestEachWayOfDrawingAWallIsReadAndReachesThePeers(t *testing.T) {
	path := filepath.Join(folderOf(t, neededFiles), "maps", "level")
	options := Options{CostProperty: "mud", AllowMissing: true}
	for name, level := range drawnLevels {
		must(0, os.WriteFile(path, []byte(level.text), 0o666))
		loaded, err := LoadMap(path, options)
		if err != nil {
			t.Errorf("%s: %v", name, err)
			continue
		}
		walls := must(loaded.Walls())
		if got := picture(&loaded.Grid); got != level.want || strings.Contains(got, "#") != (len(walls.Chains) > 0) {
			t.Errorf("%s: got %s and %d chains, want %s", name, got, len(walls.Chains), level.want)
		}
		pack := must(Pack(path, options))
		atPeer := must(ParseMap(pack, options))
		if picture(&atPeer.Grid) != level.want || !reflect.DeepEqual(must(atPeer.Walls()), walls) || !reflect.DeepEqual(must(atPeer.Objects()), must(loaded.Objects())) {
			t.Errorf("%s: a peer gets another level", name)
		}
		if strings.Contains(string(pack), "author") {
			t.Errorf("%s: the pack holds the project's commands", name)
		}
	}
}

func TestWhatMayHideAWallIsReported(t *testing.T) {
	wall := withTile("", collides)
	besideWall := func(more string) string { return strings.Replace(wall, "</map>", more+"</map>", 1) }
	const needsProject = `class "Rock" may give it properties, which Tiled keeps in the project file`
	for _, c := range []struct {
		text    string
		options Options
		want    string // empty if it loads
	}{
		{withTile(`type="Rock"`, ""), Options{}, `layer "Ground": cell 1,0: tileset 1: tile 0: its ` + needsProject},
		{withJSONTile(`"type":"Rock"`), Options{AllowMissing: true}, needsProject},
		{besideWall(`<objectgroup><object type="Rock" width="9" height="9"/></objectgroup>`), Options{}, needsProject},
		{besideWall(`<group class="Rock"/>`), Options{}, needsProject},
		{withTile("", `<properties><property name="a" type="class" propertytype="Rock"/></properties>`), Options{}, needsProject},
		{withTile("", `<properties><property name="a" type="class" propertytype="Gone"/></properties>`), Options{Project: []byte(project)}, `does not define its property's class "Gone"`},
		{withTile(`type="Rock"`, ""), Options{Project: []byte("{")}, "the Tiled project: line 1: the JSON is malformed"},
		{withTile(`type="Loop"`, ""), Options{Project: []byte(project)}, "nested beyond the limit"},
		{withTile(`type="Rock"`, collides), Options{}, ""},
		{withTile(`type="Rock"`, ""), Options{WallLayers: []string{"Ground"}}, ""},
		{withTile(`type="Rock"`, fullBox), Options{IgnoreClasses: true}, ""},
		{strings.Replace(withTile(`type="Rock"`, fullBox), "1.10", "1.5", 1), Options{}, ""},
		{besideWall(`<tileset firstgid="9"><tile id="0" type="Rock"/></tileset><objectgroup><object type="Spawn"><point/></object></objectgroup>`), Options{}, ""},
		{wall, Options{WallProperty: "colides"}, `has a property "colides" (they have ["collides"])`},
		{wall, Options{CostProperty: "mud"}, `has a property "mud"`},
		{withTile("", passable), Options{}, "the level has no wall"},
		{withTile("", strings.Replace(collides, "collides", "solid", 1)), Options{}, `(they have ["solid"])`},
		{tmx(`<objectgroup name="Walls"/>`), Options{WallLayers: []string{"walls"}}, "the level has no wall"},
		{withObject(`template="a.tx"`, ""), Options{}, `object 7: template "a.tx": it is a separate file`},
		{withObject(`width="1,5"`, ""), Options{}, `"width" is "1,5", but must be a number`},
		{withObject(`x="9000000" width="9" height="9"`, collides), Options{}, "cells from the map's corner"},
	} {
		_, err := Parse([]byte(c.text), c.options)
		if (err == nil) != (c.want == "") || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s\ngot %v\nwant %s", c.text, err, c.want)
		}
	}
}

func TestOnlyTheMapsOwnProjectIsTaken(t *testing.T) {
	for want, files := range map[string]map[string]string{
		"":                {"maps/a.tiled-project": "{}", "maps/cave.tiled-project": project},
		"could be any of": {"maps/a.tiled-project": "{}", "maps/b.tiled-project": project},
		"project file":    {"a.tiled-project": strings.Replace(project, `["."]`, `["art"]`, 1), "maps/._a.tiled-project": "\x00"},
	} {
		files["maps/cave.tmx"] = withTile(`type="Rock"`, "")
		_, err := Load(filepath.Join(folderOf(t, files), "maps", "cave.tmx"), Options{})
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestWallsByLayerNeedATilesetOnlyForTheirShapes(t *testing.T) {
	text, options := tmx(`<tileset firstgid="1" source="notes.txt"/>`+oneTile), Options{WallLayers: []string{"Ground"}}
	m := must(ParseMap([]byte(text), options))
	if _, err := m.Walls(); picture(&m.Grid) != second || err == nil || !strings.Contains(err.Error(), "notes.txt") {
		t.Errorf("got %s, %v", picture(&m.Grid), err)
	}
	folder := folderOf(t, map[string]string{"a.tmx": text, "notes.txt": `{"private":1}`})
	if pack := must(Pack(filepath.Join(folder, "a.tmx"), options)); string(pack) != text {
		t.Errorf("a file that is no tileset was packed: %q", pack)
	}
}

func cellsAt(x, y float64) fixed.Vec2 {
	return fixed.Vec2{X: fixed.FromFloat(x), Y: fixed.FromFloat(y)}
}

func sameCorners(shape geom.Shape, want ...fixed.Vec2) bool {
	for i := range shape.Len() {
		if !slices.ContainsFunc(want, func(point fixed.Vec2) bool { return point.Within(shape.Point(i), fixed.One/10_000) }) {
			return false
		}
	}
	return shape.Len() == len(want)
}

func TestCollisionShapesFlipAndTurnWithTheirTiles(t *testing.T) {
	// The tile is twice as tall as a cell, and its triangle has no symmetry.
	const tileset = `<tileset firstgid="1" tilewidth="16" tileheight="32"><tileoffset x="16" y="0"/>
		<tile id="0"><objectgroup><object x="0" y="0"><polygon points="0,0 8,0 0,24"/></object></objectgroup></tile></tileset>`
	onLayer := func(flips uint32) string {
		return fmt.Sprintf(`<layer><data encoding="csv">0,0,0,0,%d,0,0,0</data></layer>`, flips<<29|1)
	}
	for contents, want := range map[string][6]float64{
		onLayer(0): {1, 0, 1.5, 0, 1, 1.5},
		onLayer(4): {2, 0, 1.5, 0, 2, 1.5},
		onLayer(2): {1, 2, 1.5, 2, 1, 0.5},
		onLayer(6): {2, 2, 1.5, 2, 2, 0.5},
		onLayer(1): {1, 1, 1, 1.5, 2.5, 1},
		onLayer(5): {3, 1, 3, 1.5, 1.5, 1},
		onLayer(3): {1, 2, 1, 1.5, 2.5, 2},
		onLayer(7): {3, 2, 3, 1.5, 1.5, 2},
		`<objectgroup><object gid="2147483649" y="32" width="32" height="32"/></objectgroup>`: {4, 0, 3, 0, 4, 1.5},
		`<objectgroup offsetx="8"><object gid="1" rotation="90"/></objectgroup>`:              {2.5, 1, 2.5, 1.5, 1, 1},
	} {
		shapes := must(must(ParseMap([]byte(tmx(tileset+contents)), Options{})).Walls()).Shapes
		if len(shapes) != 1 || !sameCorners(shapes[0], cellsAt(want[0], want[1]), cellsAt(want[2], want[3]), cellsAt(want[4], want[5])) {
			t.Errorf("%s: got %v, want %v", contents, shapes, want)
		}
	}
}

func TestIsometricShapesLieOnTheCellsThatTheyAreDrawnOver(t *testing.T) {
	for _, contents := range []string{
		`<objectgroup><object x="16" width="16" height="16">` + collides + `</object></objectgroup>`,
		`<tileset firstgid="1" tilewidth="32" tileheight="48"><tile id="0">` + collides + `</tile></tileset><objectgroup><object gid="1" x="32" y="16"/></objectgroup>`,
		`<tileset firstgid="1" tilewidth="32" tileheight="48"><grid orientation="isometric" width="32" height="16"/><tile id="0">` + fullBox + `</tile></tileset>` + oneTile,
		`<tileset firstgid="1" tilewidth="32" tileheight="48"><tile id="0"><objectgroup><object y="40"><polygon points="0,0 16,-8 32,0 16,8"/></object></objectgroup></tile></tileset>` + oneTile,
	} {
		m := must(ParseMap([]byte(strings.NewReplacer("orthogonal", "isometric", `tilewidth="16"`, `tilewidth="32"`).Replace(tmx(contents))), Options{}))
		if shapes := must(m.Walls()).Shapes; picture(&m.Grid) != second || !sameCorners(shapes[0], fixed.V2(1, 0), fixed.V2(2, 0), fixed.V2(2, 1), fixed.V2(1, 1)) {
			t.Errorf("%s: got %s and %v", contents, picture(&m.Grid), shapes)
		}
	}
}

func TestCurvesAreExactWhereGeomHasThem(t *testing.T) {
	for contents, want := range map[string]geom.Shape{
		withObject(`x="16" width="32" height="32"`, collides+"<ellipse/>"): geom.Circle(fixed.V2(2, 1), fixed.One),
		withObject(`width="64" height="32"`, collides+"<capsule/>"):        geom.Capsule(fixed.V2(1, 1), fixed.V2(3, 1), fixed.One),
	} {
		walls := must(must(ParseMap([]byte(contents), Options{})).Walls())
		if !slices.Equal(walls.Shapes, []geom.Shape{want}) || len(walls.Chains) != 1 {
			t.Fatalf("got %v, want %v", walls, want)
		}
		for _, point := range walls.Chains[0] {
			if off := geom.Distance(geom.Circle(point, 0), want).Distance.Abs(); off > fixed.One/10_000 {
				t.Errorf("the chain's point %v is %v off the curve", point, off)
			}
		}
	}
}

func TestObjectsComeWithWhatTheyInherit(t *testing.T) {
	text := withObject(`name="hedge" type="Bush" x="8" y="16" width="16" height="8"`, `<properties><property name="note">a
b</property></properties>`)
	got := must(must(ParseMap([]byte(text), Options{Project: []byte(project), AllowMissing: true})).Objects())
	want := Object{
		ID: 7, Name: "hedge", Class: "Bush", Layer: "Things", Position: cellsAt(0.5, 1), Bounds: geom.BoxBetween(cellsAt(0.5, 1), cellsAt(1.5, 1.5)),
		Properties: map[string]string{"body.collides": "false", "body.mud": "4", "note": "a\nb"},
	}
	if !reflect.DeepEqual(got, []Object{want}) {
		t.Errorf("got %+v", got)
	}
}

func TestAnInfiniteMapHasItsWallsWhereTiledShowsThem(t *testing.T) {
	dice := rng.New(1, "infinite")
	for round := range 60 {
		side, far := 1+dice.IntN(16), round%3/2*100_000
		var walls []nav.Cell
		var asXML, asJSON []string
		for i := range 1 + dice.IntN(5) {
			x, y := far+side*(i-round%4), side*dice.IntRange(-2, 3)-far
			var ids []string
			for cell := range side * side {
				id := 1 + dice.IntN(2)*min(cell, 1)
				ids = append(ids, fmt.Sprint(id))
				if id == 1 {
					walls = append(walls, nav.Cell{X: x + cell%side, Y: y + cell/side})
				}
			}
			asXML = append(asXML, fmt.Sprintf(`<chunk x="%d" y="%d" width="%d" height="%[3]d">%s</chunk>`, x, y, side, strings.Join(ids, ",")))
			asJSON = append(asJSON, fmt.Sprintf(`{"x":%d,"y":%d,"width":%d,"height":%[3]d,"data":[%s]}`, x, y, side, strings.Join(ids, ",")))
		}
		for _, text := range []string{
			strings.Replace(tmx(`<tileset firstgid="1"><tile id="0">`+collides+`</tile></tileset><layer><data encoding="csv">`+strings.Join(asXML, "\n")+
				`</data></layer><layer><data encoding="csv"/></layer>`), "width", `infinite="1" width`, 1),
			tmj(`"infinite":true,"tilesets":[{"firstgid":1,"tiles":[{"id":0,` + jsonCollides + `}]}],"layers":[{"type":"tilelayer","chunks":[` + strings.Join(asJSON, ",") + `]}]`),
		} {
			m := must(ParseMap([]byte(text), Options{}))
			for _, wall := range walls {
				if cell := (nav.Cell{X: wall.X - m.Origin.X, Y: wall.Y - m.Origin.Y}); !m.Grid.Contains(cell) || m.Grid.Passable(cell) {
					t.Fatalf("round %d: the wall at %v is missing from the grid at %v", round, wall, m.Origin)
				}
			}
			if count := strings.Count(picture(&m.Grid), "#"); count != len(walls) || far == 0 && (m.Origin.X > 0 || m.Origin.Y > 0) {
				t.Fatalf("round %d: %d walls for %d, from %v", round, count, len(walls), m.Origin)
			}
		}
	}
}
