package auto

import "github.com/lockstep/lockstep/transport/webtransport"

var udpDialer = webtransport.Dialer
