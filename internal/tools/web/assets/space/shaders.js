// Light is added up in linear color. Shadows come from two maps round the
// camera's target, a fine one inside a coarse one.

import { SolidKind } from "./forms.js";
import { Particle } from "./particles.js";

export const SHADOW_SIDE = 2048;

const prelude = `
precision highp float;
precision highp int;
uniform mat4 uMatrix;
uniform vec3 uEye, uRight, uUp, uBack, uSun, uSunColor, uZenith, uHorizon;
uniform vec2 uScreen; // half its size, in CSS pixels
uniform float uFocal, uHaze;
uniform int uKind; // -1 for a mesh
vec2 quadCorner(int vertex) { return vec2(vertex & 1, vertex >> 1) * 2. - 1.; }
vec3 linear(vec3 color) { return color * color; }
vec3 display(vec3 light) { return sqrt(min(light, .8) + .2 * (1. - exp(-5. * max(light - .8, 0.)))); }
vec3 sky(vec3 direction) {
  float low = 1. - max(direction.y, 0.);
  return mix(uZenith, uHorizon, low * low * low * low * low);
}
float clearness(vec3 point) {
  float far = distance(point, uEye) * uHaze;
  return exp2(-far * far);
}
float hash(vec2 cell) {
  uvec2 n = uvec2(ivec2(cell)) * uvec2(1597334673u, 3812015801u);
  return float((n.x ^ n.y) * 1597334673u >> 8) / 16777216.;
}
float noise(vec2 point) {
  vec2 cell = floor(point), t = smoothstep(0., 1., point - cell);
  return mix(mix(hash(cell), hash(cell + vec2(1, 0)), t.x), mix(hash(cell + vec2(0, 1)), hash(cell + 1.), t.x), t.y) - .5;
}
`;

export const solidVertex = `${prelude}
uniform float uAlpha; // how far from the previous picture to this one
layout(location = 0) in vec3 aPosition;
layout(location = 1) in vec3 aNormal;
layout(location = 2) in vec4 aPaint;
layout(location = 3) in vec3 aFrom;
layout(location = 4) in vec3 aTo;
layout(location = 5) in vec3 aSize;
layout(location = 6) in vec4 aFromTurn;
layout(location = 7) in vec4 aToTurn;
layout(location = 8) in vec4 aColor;
layout(location = 9) in vec4 aLook; // gloss, glow, grain
out vec3 vAway, vNormal, vLocal;
out vec4 vColor;
flat out vec3 vLook, vSize;
vec3 rotate(vec4 q, vec3 v) { return v + 2. * cross(q.xyz, cross(q.xyz, v) + q.w * v); }
void main() {
  vec4 turn = normalize(mix(dot(aFromTurn, aToTurn) < 0. ? -aFromTurn : aFromTurn, aToTurn, uAlpha));
  bool pill = uKind == ${SolidKind.pill};
  vLocal = pill ? aPosition * max(aSize.y - aSize.x, 0.) + aNormal * aSize.x : aPosition * aSize;
  vec3 point = mix(aFrom, aTo, uAlpha) + rotate(turn, vLocal);
  vAway = point - uEye;
  vNormal = rotate(turn, pill ? aNormal : aNormal / aSize);
  vColor = vec4(linear(aColor.rgb * aPaint.rgb), aColor.a);
  vLook = aLook.xyz;
  vSize = aSize;
  gl_Position = uMatrix * vec4(point, 1);
}`;

export const depthFragment = "\nvoid main() {}";

export const solidFragment = `${prelude}
uniform highp sampler2DArrayShadow uShadows;
uniform mat4 uShadowMatrix[2];
uniform vec2 uShadowTexel; // of each map, in world units
uniform bool uFlat;
in vec3 vAway, vNormal, vLocal;
in vec4 vColor;
flat in vec3 vLook, vSize;
out vec4 color;

float sunlit(vec3 point, vec3 normal) {
  vec3 fine = (uShadowMatrix[0] * vec4(point + normal * 2. * uShadowTexel.x, 1)).xyz;
  vec3 coarse = (uShadowMatrix[1] * vec4(point + normal * 2. * uShadowTexel.y, 1)).xyz;
  bool near = max(abs(fine.x), abs(fine.y)) < .99 && abs(fine.z) < 1.;
  vec3 at = (near ? fine : coarse) * .5 + .5;
  float lit = 0.;
  for (int tap = 0; tap < 4; tap++) lit += texture(uShadows, vec4(at.xy + quadCorner(tap) * .6 / ${SHADOW_SIDE}., near ? 0 : 1, at.z - 2e-5));
  vec3 edge = abs(coarse);
  return mix(lit / 4., 1., smoothstep(.85, 1., max(edge.x, max(edge.y, edge.z))));
}

void main() {
  vec3 point = vAway + uEye, view = -normalize(vAway);
  vec3 normal = normalize(uFlat ? cross(dFdx(vAway), dFdy(vAway)) : vNormal);
  vec3 paint = vColor.rgb;
  float pixel = length(fwidth(vLocal));
  if (uKind == ${SolidKind.cuboid}) {
    // Darker edges tell stacked boxes apart.
    vec3 inside = vSize - abs(vLocal);
    float toEdge = max(min(inside.x, inside.y), min(max(inside.x, inside.y), inside.z));
    float width = .07 * min(vSize.x, min(vSize.y, vSize.z));
    paint *= 1. - .4 * min(width / pixel, 1.) * (1. - smoothstep(0., width + pixel, toEdge));
  }
  if (DETAIL && vLook.z > 0.) {
    vec2 ground = vLocal.xz + vLocal.y * vec2(.7, .4);
    float grain = .6 * noise(ground * .23) + .6 * noise(ground * 1.7) / (1. + 2. * pixel) + noise(ground * 9.) / (1. + 14. * pixel);
    paint *= 1. + vLook.z * grain;
  }
  float facing = max(dot(normal, uSun), 0.);
  float sun = DETAIL && facing > 0. ? sunlit(point, normal) : 1.;
  vec3 ambient = mix(.24 * uHorizon + .14 * uSunColor, .28 * (uZenith + uHorizon) + .12, normal.y * .5 + .5);
  vec3 light = paint * (ambient + uSunColor * facing * sun);
  float gloss = vLook.x;
  if (gloss > 0.) {
    float grazing = 1. - max(dot(normal, view), 0.);
    vec3 mirrored = reflect(-view, normal);
    light = mix(light, sky(mirrored) * smoothstep(-.3, .1, mirrored.y), gloss * (.06 + .5 * grazing * grazing * grazing * grazing));
    light += uSunColor * sun * min(4. * facing, 1.) * gloss * pow(max(dot(normal, normalize(uSun + view)), 0.), 12. + 120. * gloss);
  }
  light = mix(light, vColor.rgb * 1.2, vLook.y);
  color = vec4(display(mix(uHorizon, light, clearness(point))), 1) * vColor.a;
}`;

export const skyVertex = `${prelude}
out vec3 vDirection;
void main() {
  vec2 corner = quadCorner(gl_VertexID);
  vDirection = uRight * corner.x * uScreen.x + uUp * corner.y * uScreen.y - uBack * uFocal;
  gl_Position = vec4(corner, 1, 1);
}`;

export const skyFragment = `${prelude}
in vec3 vDirection;
out vec4 color;
void main() {
  vec3 direction = normalize(vDirection), light = sky(direction);
  if (DETAIL && direction.y > 0.) {
    float toSun = max(dot(direction, uSun), 0.), aloft = smoothstep(0., .15, direction.y);
    light += uSunColor * aloft * (.25 * pow(toSun, 40.) + 2. * smoothstep(.9992, .9997, toSun));
    vec2 layer = direction.xz / (direction.y + .12) * 1.3;
    float cloud = noise(layer) + .5 * noise(layer * 2.3) + .25 * noise(layer * 5.1) + .12 * noise(layer * 11.7);
    light = mix(light, vec3(1.15 * max(uHorizon.r, uHorizon.b)), .8 * aloft * smoothstep(.05, .55, cloud));
  }
  color = vec4(display(light), 1);
}`;

export const lineVertex = `${prelude}
layout(location = 0) in vec3 aFrom;
layout(location = 1) in vec3 aTo;
layout(location = 2) in vec4 aColor;
out vec4 vColor;
// A line is drawn a little toward the eye, so that one on a surface shows.
vec4 project(vec3 point) { return uMatrix * vec4(mix(point, uEye, .005), 1); }
void main() {
  vec4 a = project(aFrom), b = project(aTo);
  float aInside = a.z + a.w, bInside = b.z + b.w;
  vec4 onNearPlane = mix(a, b, aInside / (aInside - bInside));
  if (aInside < 0. && bInside > 0.) a = onNearPlane;
  if (bInside < 0. && aInside > 0.) b = onNearPlane;
  vec2 along = normalize((b.xy / b.w - a.xy / a.w) * uScreen + 1e-9), corner = quadCorner(gl_VertexID);
  gl_Position = corner.x < 0. ? a : b;
  gl_Position.xy += vec2(-along.y, along.x) * corner.y / uScreen * gl_Position.w;
  vColor = aColor == vec4(0) ? vec4(1) : vec4(aColor.rgb, 1) * aColor.a;
}`;

export const lineFragment = `${prelude}
in vec4 vColor;
out vec4 color;
void main() { color = vColor; }`;

export const particleVertex = `${prelude}
layout(location = 0) in vec4 aPlace; // center and radius
layout(location = 1) in vec4 aColor;
layout(location = 2) in float aKind;
out vec2 vCorner;
flat out vec4 vColor;
flat out int vKind;
void main() {
  vCorner = quadCorner(gl_VertexID);
  vKind = int(aKind);
  bool ring = vKind == ${Particle.ring};
  // A cloud that drifts into the camera fades, and doesn't blind it.
  float room = vKind == ${Particle.cloud} ? smoothstep(1., 5., distance(aPlace.xyz, uEye) / aPlace.w) : 1.;
  vColor = vec4(aColor.rgb, aColor.a * room * clearness(aPlace.xyz));
  vec3 offset = ring ? vec3(vCorner.x, .01, vCorner.y) : uRight * vCorner.x + uUp * vCorner.y + uBack * .5;
  gl_Position = uMatrix * vec4(aPlace.xyz + offset * aPlace.w, 1);
}`;

export const particleFragment = `${prelude}
in vec2 vCorner;
flat in vec4 vColor;
flat in int vKind;
out vec4 color;
void main() {
  float radius = length(vCorner), soft = 1. - smoothstep(0., 1., radius);
  float cover = vKind == ${Particle.ring} ? smoothstep(.7, .95, radius) * (1. - smoothstep(.95, 1., radius)) : soft;
  color = (vKind == ${Particle.spark} ? vec4(vColor.rgb * 1.5 + soft * .4, .5) : vec4(vColor.rgb, 1)) * vColor.a * cover;
}`;
