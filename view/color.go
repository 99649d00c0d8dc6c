package view

// A Color is 0xRRGGBBAA, not premultiplied. The zero Color is invisible.
type Color uint32

// A palette that reads well on the default background.
const (
	White  Color = 0xf4f7fbff
	Gray   Color = 0x8b97abff
	Black  Color = 0x0b0f17ff
	Red    Color = 0xff5d6cff
	Orange Color = 0xff9f43ff
	Yellow Color = 0xffd95aff
	Green  Color = 0x5fe08bff
	Cyan   Color = 0x4fd8e8ff
	Blue   Color = 0x5aa2ffff
	Purple Color = 0xb48cffff
	Pink   Color = 0xff8ad1ff
)

// RGB returns the opaque Color 0xRRGGBB.
func RGB(rgb uint32) Color { return Color(rgb<<8 | 0xff) }

// SeatColor returns the color by which every page shows a seat.
func SeatColor(seat int) Color {
	colors := [...]Color{Blue, Red, Yellow, Purple, Cyan, Orange, Pink, Green}
	base := colors[uint(seat)%uint(len(colors))]
	if uint(seat)/uint(len(colors))%2 == 1 {
		return base.Mix(White, 0.5)
	}
	return base
}

// Alpha returns c with the given opacity, from 0 to 1.
func (c Color) Alpha(opacity float64) Color {
	return c&^0xff | Color(clamp01(opacity)*255+0.5)
}

// Mix returns the Color a fraction t of the way from c to other.
func (c Color) Mix(other Color, t float64) Color {
	t = clamp01(t)
	var mixed Color
	for shift := 0; shift < 32; shift += 8 {
		from, to := float64(c>>shift&0xff), float64(other>>shift&0xff)
		mixed |= Color(from+(to-from)*t+0.5) << shift
	}
	return mixed
}

// clamp01 limits t to [0, 1], and turns a NaN into 0.
func clamp01(t float64) float64 {
	if t > 0 {
		return min(t, 1)
	}
	return 0
}
