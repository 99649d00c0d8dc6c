// Package level reads navigation grids from files: Moving AI maps and their
// scenarios, PNG masks, and Tiled maps.
//
// It stands apart from package nav because it links decoders for PNG, XML, JSON
// and three kinds of compression. A game that needs only Moving AI maps can use
// [nav.ParseMovingAI] and link none of them.
//
// Use [Load] in tools and on servers. Inside a simulation, which may not open
// files, use [Parse] on the bytes of a file setting.
package level
