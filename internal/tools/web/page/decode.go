//go:build !js

package page

import "encoding/json"

var unmarshal = json.Unmarshal
