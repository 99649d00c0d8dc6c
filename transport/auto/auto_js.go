package auto

import "github.com/lockstep/lockstep/internal/wtlink"

var connectUDP = wtlink.Connect
