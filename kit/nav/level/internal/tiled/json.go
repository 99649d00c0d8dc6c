package tiled

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
)

// elementOf gives the XML's name for the members of a JSON array.
var elementOf = map[string]string{
	"tilesets": "tileset", "tiles": "tile", "objects": "object", "chunks": "chunk", "properties": "property",
}

func parseJSON(text []byte, count *items) (*node, error) {
	if err := json.Unmarshal(text, new(skipped)); err != nil {
		line := 1
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			line += countLines(text[:max(0, syntax.Offset-1)])
		}
		return nil, atLine(line, fmt.Errorf("the JSON is malformed: %w", err))
	}
	t := jsonTree{decoder: json.NewDecoder(bytes.NewReader(text)), text: text, line: 1, count: count}
	t.decoder.UseNumber()
	var file node
	if err := t.value(&file, "", 0, false); err != nil {
		return nil, atLine(t.line, err)
	}
	if len(file.children) != 1 {
		return nil, atLine(1, errors.New("the JSON is not one of Tiled's files"))
	}
	root := file.children[0]
	root.name = root.get("type")
	return root, nil
}

// skipped is the length of a JSON value that was passed over.
type skipped int

func (s *skipped) UnmarshalJSON(value []byte) error {
	*s = skipped(len(value))
	return nil
}

// A jsonTree builds nodes from valid JSON. An object becomes a child, and any
// other value an attribute, once for each member of an array.
type jsonTree struct {
	decoder *json.Decoder
	text    []byte
	count   *items
	layers  layers

	line, counted int // the line of the offset counted
}

func (t *jsonTree) advance() {
	offset := int(t.decoder.InputOffset())
	t.line, t.counted = t.line+countLines(t.text[t.counted:offset]), offset
}

// value reads the value of a key into parent. In the members of a custom
// property, the keys are the user's and mean nothing here.
func (t *jsonTree) value(parent *node, key string, depth int, custom bool) error {
	if depth > maxDepth {
		return errTooDeep
	}
	if err := t.count.add(1); err != nil {
		return err
	}
	if key == "data" && !custom {
		return t.tiles(parent)
	}
	token, err := t.decoder.Token()
	if err != nil {
		return err
	}
	t.advance()
	switch token {
	case nil:
		return nil
	case json.Delim('['):
		return t.array(parent, key, depth, custom)
	case json.Delim('{'):
		if !custom && (elementOf[key] != "" || key == "tileproperties") {
			return fmt.Errorf("%q is in an old form; save the file with Tiled 1.2 or later", key)
		}
		return t.object(parent, key, depth, custom || key == "value")
	}
	_, quoted := token.(string)
	parent.attrs = append(parent.attrs, attr{key, fmt.Sprint(token), int32(t.line), quoted})
	return nil
}

func (t *jsonTree) array(parent *node, key string, depth int, custom bool) error {
	if custom || key == "value" {
		parent, custom = new(node), true // the items of a list have no names, so they are no properties
	} else if name := elementOf[key]; name != "" {
		key = name
	}
	for t.decoder.More() {
		if err := t.value(parent, key, depth+1, custom); err != nil {
			return err
		}
	}
	_, err := t.decoder.Token()
	return err
}

func (t *jsonTree) object(parent *node, name string, depth int, custom bool) error {
	n := &node{name: name, line: t.line}
	parent.children = append(parent.children, n)
	for {
		token, err := t.decoder.Token()
		if err != nil {
			return err
		}
		key, isKey := token.(string)
		if !isKey {
			break
		}
		if err := t.value(n, key, depth+1, custom); err != nil {
			return err
		}
	}
	if name == "layers" && !custom {
		n.name = n.get("type")
		if n.name == "tilelayer" {
			n.name = "layer"
		}
	}
	if custom {
		return nil
	}
	return t.layers.note(n, parent)
}

// tiles leaves a layer's or a chunk's tiles as text, since there may be millions.
func (t *jsonTree) tiles(parent *node) error {
	var length skipped
	if err := t.decoder.Decode(&length); err != nil {
		return err
	}
	t.advance()
	text := t.text[t.counted-int(length) : t.counted]
	data := &node{name: "data", line: t.line - countLines(text), text: text}
	switch text[0] {
	case '[':
		data.text, data.attrs = text[1:len(text)-1], []attr{{name: "encoding", value: "csv"}}
	case '"':
		var unquoted string
		if err := json.Unmarshal(text, &unquoted); err != nil {
			return err
		}
		data.text = []byte(unquoted)
	case 'n':
		return nil
	}
	parent.children = append(parent.children, data)
	return nil
}
