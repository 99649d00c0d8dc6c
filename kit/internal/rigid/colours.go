package rigid

import "math/bits"

// Lanes is the number of contacts in a batch, which one vector holds: AVX2
// multiplies four pairs of 32-bit numbers into 64 bits each.
const Lanes = 4

const (
	colours    = 64
	lastColour = colours - 1
)

// Colouring sorts contacts into batches in which none share a dynamic body.
// Contacts of one colour share none. Those of a body with too many take the last
// colour, and get a batch each.
//
// Call Reset, Choose for each contact, Batches, and then Place for each contact.
type Colouring struct {
	taken []uint64       // for each body, the colours of its contacts
	next  [colours]int32 // the count of each colour, and after Batches its next place
}

// Reset starts over, for so many bodies.
func (c *Colouring) Reset(bodies int) {
	c.taken, c.next = Resize(c.taken, bodies), [colours]int32{}
	clear(c.taken)
}

// Choose returns the colour of a contact between two bodies.
func (c *Colouring) Choose(a, b int32, dynamicA, dynamicB bool) int32 {
	colour := min(bits.TrailingZeros64(^(c.taken[a] | c.taken[b])), lastColour)
	if dynamicA {
		c.taken[a] |= 1 << colour
	}
	if dynamicB {
		c.taken[b] |= 1 << colour
	}
	c.next[colour]++
	return int32(colour)
}

// Batches returns how many batches the contacts need.
func (c *Colouring) Batches() int {
	c.next[lastColour] *= Lanes
	total := int32(0)
	for colour, count := range c.next {
		c.next[colour] = total
		total += (count + Lanes - 1) / Lanes * Lanes
	}
	return int(total / Lanes)
}

// Place returns the batch×Lanes + lane of the next contact of a colour.
func (c *Colouring) Place(colour int32) int32 {
	place := c.next[colour]
	c.next[colour]++
	if colour == lastColour {
		c.next[colour] += Lanes - 1
	}
	return place
}
