package wire

// Bit returns 1 for true and 0 for false.
func Bit(b bool) uint32 {
	if b {
		return 1
	}
	return 0
}
