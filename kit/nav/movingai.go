package nav

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/lockstep/lockstep/internal/platform/textfile"
)

// maxMapBytes fits the largest map saved as UTF-16, with room for blank space.
const maxMapBytes = 3 * MaxSide * MaxSide

// ParseMovingAI reads a map in the format of the Moving AI benchmarks:
//
//	type octile
//	height 2
//	width 3
//	map
//	..@
//	T..
//
// The characters . G and S are Open, and @ O T and W are Wall. Letter case,
// blank lines, line endings, a byte-order mark and UTF-16 make no difference.
// An error names the line.
func ParseMovingAI(data []byte) (Grid, error) {
	// Parsing what fits finds the line at which an oversized file goes wrong.
	text, err := textfile.Clean(data[:min(len(data), maxMapBytes)])
	if err != nil {
		return Grid{}, err
	}
	var parser mapParser
	last := 1
	for number, line := range textfile.Lines(text) {
		if parser.inRows {
			err = parser.row(line)
		} else {
			err = parser.header(line)
		}
		if err != nil {
			return Grid{}, fmt.Errorf("line %d: %w", number, err)
		}
		last = number
	}
	switch {
	case len(data) > maxMapBytes:
		return Grid{}, fmt.Errorf("line %d: the file goes on beyond the limit of %d bytes", last, maxMapBytes)
	case !parser.inRows:
		return Grid{}, fmt.Errorf(`line %d: the file ends before the line "map"`, last)
	case parser.rows < parser.height:
		return Grid{}, fmt.Errorf("line %d: the file ends after %d of %d rows", last, parser.rows, parser.height)
	}
	return adoptCosts(parser.width, parser.height, parser.costs), nil
}

type mapParser struct {
	width, height int
	inRows        bool
	rows          int
	costs         []uint8
}

func (p *mapParser) header(line []byte) error {
	const longestHeader = 200
	words := strings.Fields(strings.ToLower(string(line[:min(len(line), longestHeader)])))
	switch {
	case len(words) == 2 && words[0] == "type":
		if words[1] != "octile" {
			return fmt.Errorf("the map type %.40q is not supported, only octile", words[1])
		}
		return nil
	case len(words) == 2 && words[0] == "width":
		return parseSide(&p.width, words[0], words[1])
	case len(words) == 2 && words[0] == "height":
		return parseSide(&p.height, words[0], words[1])
	case len(words) == 1 && words[0] == "map":
		if p.width == 0 || p.height == 0 {
			return fmt.Errorf("the width and the height must both come before %q", line)
		}
		p.inRows = true
		return nil
	}
	return fmt.Errorf(`expected "type octile", "height N", "width N" or "map", found %.40q`, line)
}

func parseSide(side *int, name, value string) error {
	cells, err := strconv.Atoi(value)
	switch {
	case err != nil || cells < 1 || cells > MaxSide:
		return fmt.Errorf("the %s is %.40q, but must be a whole number from 1 to %d", name, value, MaxSide)
	case *side != 0 && *side != cells:
		return fmt.Errorf("the %s is %d here, but was %d above", name, cells, *side)
	}
	*side = cells
	return nil
}

func (p *mapParser) row(line []byte) error {
	if p.rows == p.height {
		return fmt.Errorf("the map has more rows than its height of %d", p.height)
	}
	for column, char := range line[:min(len(line), p.width)] {
		switch char {
		case '.', 'G', 'g', 'S', 's':
			p.costs = append(p.costs, Open)
		case '@', 'O', 'o', 'T', 't', 'W', 'w':
			p.costs = append(p.costs, Wall)
		default:
			unknown, _ := utf8.DecodeRune(line[column:])
			return fmt.Errorf("cell %d of the row is %q; use one of . G S for ground or @ O T W for walls", column+1, unknown)
		}
	}
	if len(line) != p.width {
		return fmt.Errorf("the row has %d cells, but the width is %d", utf8.RuneCount(line), p.width)
	}
	p.rows++
	return nil
}
