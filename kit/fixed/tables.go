package fixed

// A name that ends in Qn holds its value times 2ⁿ, rounded to nearest.
// TestTablesHoldTheirDefinitions derives every number in this file again.
const (
	piQ62  = 0xc90fdaa22168c235
	ln2Q64 = 0xb17217f7d1cf79ac

	turnsPerRadianQ128 = 0x28be60db9391054a7f09d5f47d4d3770 // 1/2π
	log2EQ126          = 0x5c551d94ae0bf85ddf43ff68348e9f44 // 1/ln 2
)

// atanQ62[k] is atan(k/16).
var atanQ62 = [17]uint64{
	0x0000000000000000, 0x03feab76e59fbd39, 0x07f56ea6ab0bdb72, 0x0bdcbda5e72d8113,
	0x0fadbafc96406eb1, 0x1362773707ebcbcd, 0x16f61941e4def08e, 0x1a64eec3cc23fcb7,
	0x1dac670561bb4f69, 0x20cafd29b6619f8b, 0x23c01757bdfd67e7, 0x268be0399c6f7688,
	0x292f1f464d3dc249, 0x2bab130e2d363020, 0x2e014f8af08c679d, 0x3033a16e2b149990,
	0x3243f6a8885a308d,
}

// logQ64[k] is ln(1 + k/16).
var logQ64 = [16]uint64{
	0x0000000000000000, 0x0f85186008b15331, 0x1e27076e2af2e5ea, 0x2bfe60e14f27a791,
	0x391fef8f35344358, 0x459d72aeae98380e, 0x51862f08717b09f4, 0x5ce75fdaef401a74,
	0x67cc8fb2fe612fcb, 0x723fdf1e6a6886b1, 0x7c4a3d7ebc1bb2cd, 0x85f39721295415b5,
	0x8f42faf3820681ef, 0x983eb99a7885f0fe, 0xa0ec7f4233957323, 0xa9516932de2d5774,
}
