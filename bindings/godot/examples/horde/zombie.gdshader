shader_type canvas_item;

// INSTANCE_CUSTOM holds a zombie's kind, its debuff's element, and the time left of that.
const vec3 KIND_COLORS[4] = {vec3(0.44, 0.68, 0.36), vec3(0.82, 0.38, 0.35), vec3(0.55, 0.42, 0.77), vec3(0.79, 0.83, 0.31)};
const float KIND_WIDTHS[4] = {0.72, 0.6, 1.2, 0.92};
const vec3 ELEMENT_COLORS[3] = {vec3(1.0, 0.6, 0.1), vec3(0.2, 0.9, 1.0), vec3(1.0, 1.0, 0.3)};

void vertex() {
	int kind = int(INSTANCE_CUSTOM.r) % 4;
	VERTEX *= KIND_WIDTHS[kind];
	COLOR.rgb = mix(KIND_COLORS[kind], ELEMENT_COLORS[int(INSTANCE_CUSTOM.g) % 3], INSTANCE_CUSTOM.b > 0.0 ? 0.7 : 0.0);
}

// A disc, lighter toward where it walks.
void fragment() {
	COLOR = vec4(COLOR.rgb * (0.6 + 0.6 * UV.x), step(length(UV - 0.5), 0.5));
}
