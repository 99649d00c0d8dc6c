package auto

import "github.com/lockstep/lockstep/transport/internal/wtlink"

var connectUDP = wtlink.Connect
