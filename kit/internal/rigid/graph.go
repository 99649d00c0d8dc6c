package rigid

// Link is the index of a contact, or the number of contacts plus a joint's slot.
type Link int32

// Graph lists each body's links.
type Graph struct {
	first []End // by body
	next  []End // for each end of each link
}

// End is a place in a body's list of links. The zero End is past the last.
type End int32

// Link returns the link at a place.
func (e End) Link() Link { return Link((e - 1) / 2) }

// Reset empties the graph, and makes room for so many bodies and links.
func (g *Graph) Reset(bodies int, links Link) {
	g.first, g.next = Resize(g.first, bodies), Resize(g.next, 2*int(links))
	clear(g.first)
}

// Prepend puts a link at the front of both its bodies' lists.
func (g *Graph) Prepend(l Link, a, b int32) {
	at := 2 * End(l)
	g.next[at], g.first[a] = g.first[a], at+1
	g.next[at+1], g.first[b] = g.first[b], at+2
}

// First returns the start of a body's list.
func (g *Graph) First(body int32) End { return g.first[body] }

// Next returns the place after e.
func (g *Graph) Next(e End) End { return g.next[e-1] }
