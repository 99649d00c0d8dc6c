shader_type canvas_item;

// The texture holds the cost of each cell, and a wall's is 0.
void fragment() {
	COLOR = texture(TEXTURE, UV).r == 0.0 ? vec4(0.29, 0.34, 0.42, 1.0) : vec4(0.10, 0.13, 0.17, 1.0);
}
