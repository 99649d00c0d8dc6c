package harness

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/lockstep/lockstep/internal/platform/textfile"
)

// Inputs are recorded controls, to be played in place of bots. A player holds
// each input until their next row, and the recording repeats when it ends.
type Inputs struct {
	players [][]inputRow
	ticks   int
}

type inputRow struct {
	tick, line int
	input      reflect.Value
}

// Players returns the number of seats that the recording plays.
func (r *Inputs) Players() int { return len(r.players) }

// Get sets what input points to, to a player's controls at a tick.
func (r *Inputs) Get(player, tick int, input any) {
	rows := r.players[player]
	after, _ := slices.BinarySearchFunc(rows, tick%r.ticks+1, func(row inputRow, tick int) int { return cmp.Compare(row.tick, tick) })
	if value := reflect.ValueOf(input).Elem(); after > 0 {
		value.Set(rows[after-1].input)
	} else {
		value.SetZero()
	}
}

// ParseInputs reads a table of ticks, players and the fields of the input type.
// Package locksteptest documents the format.
func ParseInputs(inputType reflect.Type, file []byte) (*Inputs, error) {
	text, err := textfile.Clean(file)
	if err != nil {
		return nil, err
	}
	table, header, err := findHeader(text)
	if err != nil {
		return nil, err
	}
	var place struct {
		Tick   uint32
		Player uint8
	}
	input := reflect.New(inputType).Elem()
	columns := slices.Concat(columnsOf(reflect.ValueOf(&place).Elem(), ""), columnsOf(input, ""))
	if err := locate(columns, header); err != nil {
		return nil, fmt.Errorf("line %d: %w", table.line(), err)
	}
	recording := new(Inputs)
	for {
		cells, err := table.next()
		if errors.Is(err, io.EOF) {
			return recording, recording.arrange()
		}
		if err != nil {
			return nil, err
		}
		if slices.Equal(cells, header) {
			continue
		}
		for _, c := range columns {
			if err := c.read(cells); err != nil {
				return nil, fmt.Errorf("line %d, column %s: %w", table.line(), c.name, err)
			}
		}
		if place.Tick >= 1<<30 {
			return nil, fmt.Errorf("line %d: tick %d is too large", table.line(), place.Tick)
		}
		for int(place.Player) >= len(recording.players) {
			recording.players = append(recording.players, nil)
		}
		rows := &recording.players[place.Player]
		kept := reflect.New(inputType).Elem()
		kept.Set(input)
		*rows = append(*rows, inputRow{int(place.Tick), table.line(), kept})
		recording.ticks = max(recording.ticks, int(place.Tick)+1)
	}
}

// arrange puts each player's rows in order, and checks that they make sense.
func (r *Inputs) arrange() error {
	if len(r.players) == 0 {
		return errors.New("there are no rows below the header")
	}
	for player, rows := range r.players {
		if len(rows) == 0 {
			return fmt.Errorf("player %d has no rows; players count from 0", player)
		}
		slices.SortStableFunc(rows, func(a, b inputRow) int { return cmp.Compare(a.tick, b.tick) })
		for i, row := range rows[1:] {
			if before := rows[i]; before.tick == row.tick && !before.input.Equal(row.input) {
				return fmt.Errorf("line %d: line %d already gives player %d another input for tick %d", row.line, before.line, player, row.tick)
			}
		}
	}
	return nil
}

// A table yields the rows of a CSV file that are not blank, in lower case.
type table struct {
	reader       *csv.Reader
	skippedLines int
}

func newTable(text []byte, separator rune, skippedLines int) table {
	reader := csv.NewReader(bytes.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes = separator, -1, true
	return table{reader, skippedLines}
}

func (t table) next() ([]string, error) {
	for {
		cells, err := t.reader.Read()
		if err != nil {
			return nil, err
		}
		for i, cell := range cells {
			cells[i] = strings.ToLower(strings.TrimSpace(strings.Trim(strings.TrimSpace(cell), `"`)))
		}
		// A comment needs its space: #N/A is a spreadsheet's error, and a bad cell.
		if slices.ContainsFunc(cells, func(cell string) bool { return cell != "" }) && !strings.HasPrefix(cells[0], "# ") {
			return cells, nil
		}
	}
}

func (t table) line() int {
	line, _ := t.reader.FieldPos(0)
	return t.skippedLines + line
}

// findHeader returns the first row that names tick and player, which also shows
// the separator, and the table below it.
func findHeader(text []byte) (table, []string, error) {
	skipped := 0
	for line := range bytes.Lines(text) {
		if bytes.Contains(bytes.ToLower(line), []byte("tick")) {
			for _, separator := range ",;\t|" {
				header, _ := newTable(line, separator, 0).next()
				if slices.Contains(header, "tick") && slices.Contains(header, "player") {
					t := newTable(text, separator, skipped)
					_, err := t.next()
					return t, header, err
				}
			}
		}
		text = text[len(line):]
		skipped++
	}
	return table{}, nil, errors.New(`no row names the columns "tick" and "player"`)
}

// A column fills one field from one cell of each row.
type column struct {
	name  string
	field reflect.Value
	cell  int
}

func columnsOf(v reflect.Value, path string) (columns []column) {
	switch v.Kind() {
	case reflect.Struct:
		for field, value := range v.Fields() {
			if field.Name != "_" {
				columns = append(columns, columnsOf(value, path+"."+field.Name)...)
			}
		}
	case reflect.Array:
		for i := range v.Len() {
			columns = append(columns, columnsOf(v.Index(i), fmt.Sprintf("%s[%d]", cmp.Or(path, "input"), i))...)
		}
	default:
		name := cmp.Or(strings.ToLower(strings.TrimPrefix(path, ".")), "input")
		columns = append(columns, column{name: name, field: writable(v)})
	}
	return columns
}

// writable returns v such that it can be set even if it is unexported.
func writable(v reflect.Value) reflect.Value {
	return reflect.NewAt(v.Type(), v.Addr().UnsafePointer()).Elem()
}

func locate(columns []column, header []string) error {
	for i, c := range columns {
		cell := slices.Index(header, c.name)
		if cell < 0 {
			return fmt.Errorf("the game's input needs a column %q", c.name)
		}
		if slices.Contains(header[cell+1:], c.name) {
			return fmt.Errorf("two columns are named %q", c.name)
		}
		columns[i].cell = cell
	}
	return nil
}

func (c column) read(cells []string) error {
	if c.cell >= len(cells) || cells[c.cell] == "" {
		return errors.New("the cell is empty")
	}
	cell, v := strings.Replace(cells[c.cell], "−", "-", 1), c.field
	digits, base := wholeNumber(cell)
	switch {
	case v.CanInt():
		bits := v.Type().Bits()
		n, err := strconv.ParseInt(digits, base, bits)
		if err != nil {
			return fmt.Errorf("%.40q is not a whole number from %d to %d", cell, int64(-1)<<(bits-1), ^(int64(-1) << (bits - 1)))
		}
		v.SetInt(n)
	case v.CanUint():
		bits := v.Type().Bits()
		n, err := strconv.ParseUint(strings.TrimPrefix(digits, "+"), base, bits)
		if err != nil {
			return fmt.Errorf("%.40q is not a whole number from 0 to %d", cell, ^uint64(0)>>(64-bits))
		}
		v.SetUint(n)
	case v.CanFloat():
		n, err := strconv.ParseFloat(cell, v.Type().Bits())
		if err != nil {
			return fmt.Errorf("%.40q is not a number such as 0.5", cell)
		}
		v.SetFloat(n)
	case v.Kind() == reflect.Bool:
		b, err := strconv.ParseBool(cell)
		if err != nil {
			return fmt.Errorf("%.40q is not 0, 1, true or false", cell)
		}
		v.SetBool(b)
	default:
		return fmt.Errorf("a table cannot hold a %v", v.Type())
	}
	return nil
}

// wholeNumber strips what spreadsheets and programmers add to an integer: one or
// two zero decimals, or 0x. Three zeros could be a thousand, and are left to be
// refused. A leading zero does not mean octal.
func wholeNumber(cell string) (digits string, base int) {
	if hex, ok := strings.CutPrefix(cell, "0x"); ok {
		return hex, 16
	}
	for _, decimals := range []string{".0", ".00", ",0", ",00"} {
		if whole, ok := strings.CutSuffix(cell, decimals); ok {
			return whole, 10
		}
	}
	return cell, 10
}
