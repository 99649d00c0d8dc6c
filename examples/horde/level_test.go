package horde

import (
	"fmt"
	"image"
	"image/png"
	"os"
	"strings"
	"testing"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/kit/nav"
)

// twoRooms has a room that touches the larger one only at a corner.
const twoRooms = "type octile\nheight 5\nwidth 7\nmap\n..@@@@@\n..@@@@@\n@@.....\n@@..T..\n@@.....\n"

const twoRoomsTiled = `<map orientation="orthogonal" width="7" height="5">
<tileset firstgid="1"><tile id="0"><properties><property name="collides" value="true"/></properties></tile></tileset>
<layer><data encoding="csv">0,0,1,1,1,1,1, 0,0,1,1,1,1,1, 1,1,0,0,0,0,0, 1,1,0,0,1,0,0, 1,1,0,0,0,0,0</data></layer></map>`

func twoRoomsMask() string {
	mask := image.NewGray(image.Rect(0, 0, 7, 5))
	grid := must(nav.ParseMovingAI([]byte(twoRooms)))
	for index, cost := range grid.Costs() {
		mask.Pix[index] = 255 * cost
	}
	var file strings.Builder
	must(0, png.Encode(&file, mask))
	return file.String()
}

func onMap(text string, agents int) (*lockstep.Simulation[World, Input], error) {
	m := matchOf(2, fmt.Sprint("agents=", agents), "prefill=true")
	m.Files = map[string][]byte{"map": []byte(text)}
	setup, err := lockstep.NewSetup(Game, m)
	if err != nil {
		return nil, err
	}
	return lockstep.NewSimulation(Game, setup)
}

// requireAllReachable holds for a world that has not yet stepped, whose field leads to the start.
func requireAllReachable(t *testing.T, w *World) {
	t.Helper()
	for index, cost := range w.Grid.Costs() {
		if cell := cellAt(&w.Grid, index); cost != nav.Wall && w.Field.At(cell) == nav.None {
			t.Fatalf("cell %v is cut off", cell)
		}
	}
	for row := range w.Zombies.Len() {
		if at := w.Zombies.Position(row); !w.passable(at) {
			t.Fatalf("a zombie is in the wall at %v", at)
		}
	}
}

func TestGeneratedArenaIsConnectedAndSizedToTheCap(t *testing.T) {
	for _, agents := range []int{1, 10_000, 60_000} {
		w := start(t, Game, matchOf(1, fmt.Sprint("agents=", agents), "prefill=true")).State()
		requireAllReachable(t, w)
		area := len(w.Grid.Costs()) * arenaCellSize * arenaCellSize
		if area < 2*agents || area > 3*agents+8100 || w.Zombies.Alive() != agents {
			t.Errorf("%d of %d zombies on %d square units", w.Zombies.Alive(), agents, area)
		}
	}
}

func TestMapKeepsItsLargestRegionAndGrowsToFit(t *testing.T) {
	for agents, cellSize := range map[int]int{5: 1, 30: 2, 1700: 8} {
		m := match{must(onMap(twoRooms, agents)), t}
		w := m.State()
		requireAllReachable(t, w)
		if w.cellSize().Int() != cellSize || w.Grid.Passable(nav.Cell{}) {
			t.Errorf("%d zombies: cells of %v; the small room is open: %v", agents, w.cellSize(), w.Grid.Passable(nav.Cell{}))
		}
		m.SetPilot(Game.Bot)
		m.run(200)
	}
}

func TestMapGivesTheSameMatchHoweverItWasSaved(t *testing.T) {
	want := must(onMap(twoRooms, 30)).Hash()
	for _, text := range []string{
		"\ufeff" + strings.ReplaceAll(twoRooms, "\n", "\r\n"), twoRooms + "\n\n", strings.TrimSpace(twoRooms),
		twoRoomsMask(), twoRoomsTiled, string(must(convertMap([]byte(twoRoomsTiled)))),
	} {
		if got := must(onMap(text, 30)).Hash(); got != want {
			t.Errorf("%q gives %v, want %v", text, got, want)
		}
	}
}

func TestBadMapNamesItsFault(t *testing.T) {
	for want, text := range map[string]string{
		"line 7":                     strings.Replace(twoRooms, "@@.....", "@@....", 1),
		"no open cell":               strings.ReplaceAll(twoRooms, ".", "@"),
		"embed it in the map":        strings.Replace(twoRoomsTiled, `firstgid="1"`, `firstgid="1" source="walls.tsx"`, 1),
		"a PNG image or a Tiled map": "GIF89a",
		"room for 1792 zombies, ":    twoRooms,
	} {
		if _, err := onMap(text, 10_000); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestHordeFindsThePlayersOnARealMap(t *testing.T) {
	file, err := os.ReadFile("../../../shared/data/maps/BigGameHunters.map")
	if err != nil {
		t.Skip("needs the public maps in ../shared")
	}
	rules := matchOf(2, "prefill=true", "agents=3000")
	rules.Files = map[string][]byte{"map": file}
	m := start(t, Game, rules)
	m.SetPilot(Game.Bot)
	requireAllReachable(t, m.State())
	m.run(400)
	if Game.Stats(m.State())["kills"] < 20 {
		t.Errorf("stats %v", Game.Stats(m.State()))
	}
}
