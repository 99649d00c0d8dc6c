package level

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
)

// Tiled's XML and JSON files describe the same things, so one set of types
// reads both. They hold only what a grid needs.

type tiledMap struct {
	XMLName     xml.Name  `json:"-"`
	Orientation string    `xml:"orientation,attr" json:"orientation"`
	Infinite    bool      `xml:"infinite,attr" json:"infinite"`
	Width       int       `xml:"width,attr" json:"width"`
	Height      int       `xml:"height,attr" json:"height"`
	Tilesets    []tileset `xml:"tileset" json:"tilesets"`
	Layers      []layer   `xml:",any" json:"layers"`

	text []byte // the whole file, for placing errors
}

type layer struct {
	XMLName     xml.Name   `json:"-"`
	Type        string     `xml:"-" json:"type"`
	Name        string     `xml:"name,attr" json:"name"`
	Properties  []property `xml:"properties>property" json:"properties"`
	Layers      []layer    `xml:",any" json:"layers"`
	XMLData     xmlData    `xml:"data" json:"-"`
	Encoding    string     `xml:"-" json:"encoding"`
	Compression string     `xml:"-" json:"compression"`

	JSONData json.RawMessage `xml:"-" json:"data"`
}

type xmlData struct {
	Encoding    string `xml:"encoding,attr"`
	Compression string `xml:"compression,attr"`
	Text        []byte `xml:",chardata"`
	Tiles       []struct {
		ID uint32 `xml:"gid,attr"`
	} `xml:"tile"`

	line int
}

type tileset struct {
	XMLName xml.Name `json:"-"`
	Type    string   `xml:"-" json:"type"`
	FirstID uint32   `xml:"firstgid,attr" json:"firstgid"`
	Source  string   `xml:"source,attr" json:"source"`
	Tiles   []struct {
		ID         uint32     `xml:"id,attr" json:"id"`
		Properties []property `xml:"properties>property" json:"properties"`
	} `xml:"tile" json:"tiles"`

	// Tiled 1.1 and earlier kept properties here in JSON.
	OldProperties json.RawMessage `xml:"-" json:"tileproperties"`
}

type property struct {
	Name  string        `xml:"name,attr" json:"name"`
	Value propertyValue `xml:"value,attr" json:"value"`
}

// A propertyValue is a value of any type, as XML spells it.
type propertyValue string

func (v *propertyValue) UnmarshalJSON(data []byte) error {
	*v = propertyValue(strings.Trim(string(data), `"`))
	return nil
}

func (d *xmlData) UnmarshalXML(decoder *xml.Decoder, start xml.StartElement) error {
	type plain xmlData
	d.line, _ = decoder.InputPos()
	return decoder.DecodeElement((*plain)(d), &start)
}

func (l *layer) holdsTiles() bool { return l.XMLName.Local == "layer" || l.Type == "tilelayer" }
func (l *layer) isGroup() bool    { return l.XMLName.Local == "group" || l.Type == "group" }

func parseTiled(text []byte) (*tiledMap, error) {
	m := &tiledMap{text: text}
	if err := unmarshal(text, m); err != nil {
		return nil, err
	}
	switch orientation := strings.ToLower(m.Orientation); {
	case orientation == "" || m.XMLName.Local != "" && m.XMLName.Local != "map":
		return nil, atLine(1, errors.New("the file is not a Tiled map; if it is a tileset, give the map that uses it"))
	case orientation != "orthogonal" && orientation != "isometric":
		return nil, atLine(m.lineOfField("orientation", ""),
			fmt.Errorf("the %.40q orientation is not supported, only orthogonal and isometric", m.Orientation))
	case m.Infinite:
		return nil, atLine(m.lineOfField("infinite", ""),
			errors.New("infinite maps are not supported; turn off Infinite in the map's properties"))
	}
	return m, nil
}

// lineOfField finds the first attribute or key with a name, whose value starts
// as given. Neither decoder tells where it found a field.
func (m *tiledMap) lineOfField(name, value string) int {
	field := regexp.MustCompile(`\b` + name + `"?\s*[:=]\s*["']?` + regexp.QuoteMeta(value))
	if span := field.FindIndex(m.text); span != nil {
		return lineOf(m.text, span[0])
	}
	return 1
}

// unmarshal decodes cleaned text as XML or JSON, and gives any error its line.
func unmarshal(text []byte, into any) error {
	if firstByte(text) == '<' {
		return unmarshalXML(text, into)
	}
	err := json.Unmarshal(text, into)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return atLine(lineOf(text, int(syntax.Offset)-1), fmt.Errorf("the JSON is malformed: %w", err))
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return atLine(lineOf(text, int(mismatch.Offset)-1),
			fmt.Errorf("%q cannot be a JSON %.40s; save the file with Tiled 1.2 or later", mismatch.Field, mismatch.Value))
	}
	return err
}

func unmarshalXML(text []byte, into any) error {
	decoder := xml.NewDecoder(bytes.NewReader(text))
	// The text is already UTF-8, whatever its declaration says.
	decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	err := decoder.Decode(into)
	if err == nil {
		return nil
	}
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
		err = errors.New(syntax.Msg)
	}
	line, _ := decoder.InputPos()
	return atLine(line, fmt.Errorf("the XML is malformed: %w", err))
}
