// Every shape is one quad, whose fragments evaluate a signed distance. That
// gives smooth edges at any zoom, rims, shadows and glow with no textures.

import { Kind, Style } from "./picture.js";

const constants = [
  ...Object.entries(Kind).map(([name, value]) => `const uint ${name.toUpperCase()} = ${value}u;`),
  ...Object.entries(Style).map(([name, value]) => `const uint STYLE_${name.toUpperCase()} = ${value}u;`),
].join("\n");

/**
 * Returns the constants that choose a variant of a shader.
 * @param {boolean} detail shadows, shading and grain
 * @param {boolean} particles
 */
export function variant(detail, particles = false) {
  return `const bool DETAIL = ${detail}, PARTICLES = ${particles};`;
}

const prelude = `
precision highp float;
precision highp int;
precision highp usampler2D;
${constants}
const float PI = 3.14159265;
uniform vec2 uCenter; // of the camera, in the world
uniform vec2 uScale;  // from world units to clip space; y is negative when +Y is down
uniform float uPixel; // the side of a device pixel, in world units
uniform float uPoint; // the side of a CSS pixel, in world units
`;

export const shapeVertex = `${prelude}
uniform float uAlpha; // how far from the previous picture to this one
layout(location = 0) in vec4 aPath;
layout(location = 1) in vec2 aSize;
layout(location = 2) in vec2 aAngles;
layout(location = 3) in vec4 aColor;
layout(location = 4) in uvec4 aLook; // health, glow, kind, style
out vec2 vLocal;
flat out vec2 vSize;
flat out vec2 vLight; // toward the light, in the shape's frame
flat out vec4 vColor;
flat out uvec4 vLook;

void main() {
  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
  vec2 center = mix(aPath.xy, aPath.zw, uAlpha);
  float turn = aAngles.y - aAngles.x;
  float angle = (aAngles.x + (turn - 2.0 * round(turn / 2.0)) * uAlpha) * PI;
  float up = sign(uScale.y);
  vec2 size = max(abs(aSize), 0.6 * uPixel);
  float thickness = min(size.x, size.y);
  float margin = 2.0 * uPoint;

  if (aLook.z == HEALTHBAR) {
    float height = abs(size.x * sin(angle)) + abs(size.y * cos(angle));
    center.y += up * (min(height, max(size.x, size.y)) + 7.0 * uPoint);
    size = vec2(clamp(thickness * 1.2, 6.0 * uPoint, 36.0 * uPoint), 2.0 * uPoint);
    angle = 0.0;
    // From far away, bars would bury the units that they belong to.
    if (thickness < 2.0 * uPoint) corner = vec2(0.0);
  } else if (aLook.z < HEALTHBAR) {
    if (aLook.y > 0u) margin += thickness * 1.8;
    else if (DETAIL && (aLook.w & (STYLE_FLAT | STYLE_OUTLINE)) == 0u) margin += min(thickness * 0.45, 12.0 * uPoint);
    else if (aLook.z == CREATURE) margin += thickness * 0.3;
  }

  mat2 rotation = mat2(cos(angle), sin(angle), -sin(angle), cos(angle));
  vLocal = corner * (size + margin);
  vSize = size;
  vLight = vec2(-0.55, 0.83 * up) * rotation;
  vColor = aColor;
  vLook = aLook;
  gl_Position = vec4((center + rotation * vLocal - uCenter) * uScale, 0.0, 1.0);
}`;

export const shapeFragment = `${prelude}
in vec2 vLocal;
flat in vec2 vSize;
flat in vec2 vLight;
flat in vec4 vColor;
flat in uvec4 vLook;
out vec4 color;

float box(vec2 p, vec2 size, float radius) {
  vec2 q = abs(p) - size + radius;
  return length(max(q, 0.0)) + min(max(q.x, q.y), 0.0) - radius;
}

float ellipse(vec2 p, vec2 size) {
  float k = length(p / size);
  return k < 1e-4 ? -min(size.x, size.y) : k * (k - 1.0) / length(p / (size * size));
}

// The distance to the line through a and b, negative on the origin's side.
float edge(vec2 p, vec2 a, vec2 b) {
  return dot(p - a, normalize(vec2(b.y - a.y, a.x - b.x)));
}

float outline(vec2 p) {
  vec2 s = vSize;
  float t = min(s.x, s.y);
  vec2 folded = vec2(p.x, abs(p.y));
  uint kind = vLook.z;
  if (kind == CREATURE) return min(ellipse(p, s * vec2(0.85, 0.95)), box(folded - s * vec2(0.6, 0.62), s * vec2(0.6, 0.2), t * 0.2));
  if (kind == CIRCLE) return ellipse(p, s);
  if (kind == BOX) return box(p, s, (vLook.w & STYLE_FLAT) != 0u ? 0.0 : min(t * 0.2, 5.0 * uPoint));
  if (kind == CAPSULE) return box(p, s, t);
  if (kind == TRIANGLE) return max(edge(folded, vec2(s.x, 0.0), vec2(-s.x, s.y)), edge(folded, vec2(-s.x, s.y), vec2(-0.55 * s.x, 0.0)));
  if (kind == DIAMOND) return edge(abs(p), vec2(s.x, 0.0), vec2(0.0, s.y));
  if (kind == HEXAGON) return max(edge(abs(p), vec2(s.x, 0.0), s * vec2(0.5, 0.87)), folded.y - 0.87 * s.y);
  return min(box(p, s * vec2(1.0, 0.84), t * 0.45), box(abs(p) - s * vec2(0.58, 0.8), s * vec2(0.2, 0.2), t * 0.1));
}

float cover(float d) { return clamp(0.5 - d / uPixel, 0.0, 1.0); }

vec3 features(vec3 paint) {
  vec2 s = vSize;
  float t = min(s.x, s.y);
  vec2 folded = vec2(vLocal.x, abs(vLocal.y));
  if (vLook.z == CREATURE) {
    paint = mix(paint, paint * 1.25 + 0.06, cover(length(vLocal - vec2(0.2 * s.x, 0.0)) - t * 0.52));
    paint = mix(paint, vec3(0.04, 0.03, 0.06), cover(length(folded - s * vec2(0.45, 0.24)) - t * 0.13));
  } else if (vLook.z == CAR) {
    paint = mix(paint, vec3(0.95), 0.75 * cover(folded.y - s.y * 0.12));
    paint = mix(paint, vec3(0.07, 0.11, 0.18), cover(box(vLocal + vec2(0.08 * s.x, 0.0), s * vec2(0.46, 0.64), t * 0.3)));
    paint = mix(paint, vColor.rgb * 1.1, cover(box(vLocal + vec2(0.16 * s.x, 0.0), s * vec2(0.22, 0.56), t * 0.12)));
    paint = mix(paint, vec3(1.0, 0.97, 0.75), cover(length(folded - s * vec2(0.88, 0.5)) - t * 0.17));
    paint = mix(paint, vec3(0.07), cover(s.y * 0.84 - folded.y));
  }
  return paint;
}

vec4 healthBar() {
  float health = float(vLook.x) / 255.0;
  vec3 fill = health > 0.5 ? vec3(0.37, 0.88, 0.55) : health > 0.25 ? vec3(1.0, 0.85, 0.35) : vec3(1.0, 0.36, 0.42);
  float filled = cover(box(vLocal, vSize - 0.5 * uPoint, uPoint)) * cover(vLocal.x - vSize.x * (2.0 * health - 1.0));
  return vec4(mix(vec3(0.03, 0.04, 0.07), fill, filled), 1.0) * cover(box(vLocal, vSize + 0.5 * uPoint, 2.0 * uPoint)) * 0.92;
}

// Sparks and rings have no alpha, so that blending adds their light.
vec4 particle() {
  float r = length(vLocal / vSize);
  vec3 light = vColor.rgb * vColor.a;
  if (vLook.z == SPARK) return vec4((light + 0.35 * vColor.a) * (1.0 - smoothstep(0.2, 1.0, r)), 0.0);
  if (vLook.z == CLOUD) return vec4(light, vColor.a) * (1.0 - smoothstep(0.0, 1.0, r));
  float d = (r - 1.0) * vSize.x;
  return vec4(light * (cover(abs(d + uPoint) - 1.2 * uPoint) + 0.4 * pow(min(r, 1.0), 5.0) * cover(d)), 0.0);
}

vec4 shape() {
  uint style = vLook.w;
  float t = min(vSize.x, vSize.y);
  float d = outline(vLocal);
  float body = cover((style & STYLE_OUTLINE) != 0u ? abs(d) - 0.8 * uPoint : d);
  vec3 paint = vColor.rgb;
  vec4 behind = vec4(0.0);

  if ((style & (STYLE_FLAT | STYLE_OUTLINE)) == 0u) {
    if (DETAIL) {
      float lift = min(t * 0.22, 6.0 * uPoint);
      float towardLight = outline(vLocal + vLight * lift);
      behind.a = 0.42 * (1.0 - smoothstep(-lift, lift, towardLight));
      paint = features(paint) * (0.94 + 0.16 * dot(vLocal / vSize, vLight));
      paint += 0.13 * smoothstep(-lift, 0.0, towardLight);
    }
    paint = mix(paint, vColor.rgb * 0.3, 0.85 * cover(-d - min(t * 0.13, 1.3 * uPoint)));
  }
  if ((style & STYLE_FLASH) != 0u) paint = mix(paint, vec3(1.0), 0.75);
  if (vLook.y > 0u) {
    // Beyond a sharp corner d is too small, and the halo would have spikes.
    float away = vLook.z >= TRIANGLE && vLook.z <= HEXAGON ? ellipse(vLocal, vSize * 0.85) : d;
    float fade = 1.0 - clamp(((style & STYLE_OUTLINE) != 0u ? abs(away) : away) / (t * 1.7), 0.0, 1.0);
    behind.rgb = vColor.rgb * fade * fade * fade * float(vLook.y) / 320.0;
  }
  vec4 result = mix(behind, vec4(paint, 1.0), body) * vColor.a;
  if ((style & STYLE_SELECTED) != 0u) result = mix(result, vec4(1.0), cover(abs(d - 0.5 * uPoint) - 0.9 * uPoint));
  return result;
}

void main() {
  if (PARTICLES) color = particle();
  else color = vLook.z == HEALTHBAR ? healthBar() : shape();
}`;

export const backdropVertex = `${prelude}
out vec2 vWorld;
out float vHeight;

void main() {
  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
  vWorld = uCenter + corner / uScale;
  vHeight = corner.y * 0.5 + 0.5;
  gl_Position = vec4(corner, 0.0, 1.0);
}`;

export const backdropFragment = `${prelude}
uniform vec3 uSky;
uniform vec3 uGround;
uniform vec3 uGrid;        // origin and cell size; a size of 0 means no tiles
uniform sampler2D uTiles;  // color, with the lowest bit of alpha set on raised cells
in vec2 vWorld;
in float vHeight;
out vec4 color;

vec4 tile(vec2 at) {
  ivec2 cell = ivec2(floor(at));
  bool inside = all(greaterThanEqual(cell, ivec2(0))) && all(lessThan(cell, textureSize(uTiles, 0)));
  return inside ? texelFetch(uTiles, cell, 0) : vec4(0.0);
}

float raised(vec4 cell) { return float(int(cell.a * 255.0 + 0.5) & 1); }

void main() {
  vec3 paint = mix(uGround, uSky, vHeight);
  if (uGrid.z > 0.0) {
    vec2 at = (vWorld - uGrid.xy) / uGrid.z;
    vec4 cell = tile(at);
    vec3 surface = cell.rgb;
    if (DETAIL) {
      float pixel = uPixel / uGrid.z;
      vec2 toLight = vec2(-0.8, sign(uScale.y));
      if (raised(cell) > 0.5) {
        vec2 bevel = toLight * max(0.14, 1.5 * pixel);
        surface *= 1.0 + 0.5 * (1.0 - raised(tile(at + bevel))) - 0.35 * (1.0 - raised(tile(at - bevel)));
      } else {
        surface *= 1.0 - 0.22 * (raised(tile(at + toLight * 0.3)) + raised(tile(at + toLight * 0.65)));
      }
      // Seams and grain show the camera's motion, and fade out before they would shimmer.
      float close = 1.0 - smoothstep(0.06, 0.25, pixel);
      vec2 seam = 0.5 - abs(fract(at) - 0.5);
      float grain = fract(sin(dot(floor(at), vec2(12.9898, 78.233))) * 43758.5453) - 0.5;
      surface *= 1.0 + close * (0.07 * grain - 0.1 * (1.0 - smoothstep(0.0, pixel, min(seam.x, seam.y))));
    }
    paint = mix(paint, surface, cell.a);
  }
  color = vec4(paint, 1.0);
}`;
