package webrtc

// TURNOnly leaves a peer no path but through a TURN server.
var TURNOnly = Options{turnOnly: true}
