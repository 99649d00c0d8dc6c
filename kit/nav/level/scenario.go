package level

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/lockstep/lockstep/internal/platform/textfile"
	"github.com/lockstep/lockstep/kit/nav"
	"github.com/lockstep/lockstep/kit/nav/level/internal/tiled"
)

// A Scenario is one row of a Moving AI scenario file: a search and its answer.
type Scenario struct {
	Line     int // in the file, from 1
	From, To nav.Cell
	Length   float64 // as published, so rounded
}

// The columns of a row that follow the bucket and the map's path.
var scenarioColumns = [...]string{"width", "height", "start x", "start y", "goal x", "goal y", "length"}

// LoadScenarios reads the scenarios in a file, as [ParseScenarios] does.
// Errors start with the path.
func LoadScenarios(path string, grid *nav.Grid) ([]Scenario, error) {
	data, err := readFile(path, tiled.MaxBytes)
	if err != nil {
		return nil, err
	}
	scenarios, err := ParseScenarios(data, grid)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return scenarios, nil
}

// ParseScenarios reads a Moving AI scenario file: an optional line "version 1",
// then rows of bucket, map path, width, height, start x, start y, goal x, goal y
// and length, split by tabs or spaces. The bucket and the path are ignored. A
// row that does not fit grid is an error; one that starts or ends in a wall is not.
func ParseScenarios(data []byte, grid *nav.Grid) ([]Scenario, error) {
	text, err := cleanText(data)
	if err != nil {
		return nil, err
	}
	if firstByte(text) == 0 {
		return nil, atLine(1, errors.New("the file is empty"))
	}
	var scenarios []Scenario
	for number, line := range textfile.Lines(text) {
		const longestRow = 8192
		if len(line) > longestRow {
			return nil, atLine(number, fmt.Errorf("the row is longer than the limit of %d bytes", longestRow))
		}
		fields := strings.Fields(string(line))
		if strings.EqualFold(fields[0], "version") {
			if version := strings.Join(fields[1:], " "); version != "1" && version != "1.0" {
				return nil, atLine(number, fmt.Errorf("version %.40q is not supported, only 1", version))
			}
			continue
		}
		scenario, err := parseScenario(fields, grid)
		if err != nil {
			return nil, atLine(number, err)
		}
		scenario.Line = number
		scenarios = append(scenarios, scenario)
	}
	return scenarios, nil
}

func parseScenario(fields []string, grid *nav.Grid) (Scenario, error) {
	// The map's path may hold spaces, so the numbers are counted from the end. If
	// a number stands just before them, the row has too many.
	first := len(fields) - len(scenarioColumns)
	if first < 2 || first > 2 && strings.Trim(fields[first-1], "0123456789") == "" {
		return Scenario{}, fmt.Errorf("the row has %d fields, but needs 9: bucket, map, %s", len(fields), strings.Join(scenarioColumns[:], ", "))
	}
	fields = fields[first:]
	var numbers [len(scenarioColumns) - 1]int
	for column := range numbers {
		var err error
		numbers[column], err = strconv.Atoi(fields[column])
		if err != nil {
			return Scenario{}, fmt.Errorf("the %s is %.40q, but must be a whole number", scenarioColumns[column], fields[column])
		}
	}
	published := fields[len(numbers)]
	length, err := strconv.ParseFloat(published, 64)
	if err != nil || math.IsNaN(length) {
		return Scenario{}, fmt.Errorf("the length is %.40q, but must be a number such as 4.41421", published)
	}
	if size := []int{grid.Width(), grid.Height()}; !slices.Equal(numbers[:2], size) {
		return Scenario{}, fmt.Errorf("the row is for a map of %d × %d cells, but this one has %d × %d", numbers[0], numbers[1], size[0], size[1])
	}
	scenario := Scenario{From: nav.Cell{X: numbers[2], Y: numbers[3]}, To: nav.Cell{X: numbers[4], Y: numbers[5]}, Length: length}
	for _, end := range []nav.Cell{scenario.From, scenario.To} {
		if !grid.Contains(end) {
			return Scenario{}, fmt.Errorf("the cell %d,%d is outside the map of %d × %d", end.X, end.Y, grid.Width(), grid.Height())
		}
	}
	return scenario, nil
}

func atLine(line int, err error) error { return fmt.Errorf("line %d: %w", line, err) }
