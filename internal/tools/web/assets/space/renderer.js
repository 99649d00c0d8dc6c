// The WebGL2 side of a 3D scene: shadow maps, solids, the sky, and then what is translucent.

import { channels } from "../stage/picture.js";
import { Pacer, Program } from "../stage/gl.js";
import { KIND_FORMS } from "./forms.js";
import { ZERO, add, anglesOf, basis, dot, length, matrix, normalize, scale, vec3, xyz } from "./math.js";
import { PARTICLE_WORDS } from "./particles.js";
import * as shaders from "./shaders.js";
import { INSTANCE_WORDS, LINE_BYTES } from "./tracker.js";

/** @import { Picture } from "../stage/picture.js" */
/** @import { Form } from "./forms.js" */
/** @import { SpaceLens } from "./lens.js" */
/** @import { Vec3 } from "./math.js" */
/** @import { Space } from "./tracker.js" */

/** @typedef {{picture: Picture, space: Space, alpha: number, lens: SpaceLens, particles: Float32Array}} Frame */

const DEFAULTS = { zenith: 0x4a86d8ff, horizon: 0xc9dcecff, sunColor: 0xfff1dcff, sun: vec3(-0.45, 0.8, 0.55) };

/** The shadow maps' radii, as multiples of the distance from the eye to its target. */
const [FINE_SHADOWS, COARSE_SHADOWS] = [1.5, 12];

/** The attributes of an instance by their number of components. A color is 0. */
const SOLID_LAYOUT = [3, 3, 3, 4, 4, 0, 0];

/** @param {number} color */
const linear = (color) => channels(color).slice(0, 3).map((channel) => (channel / 255) ** 2);

/** Draws at one level of detail. It does not outlive its context: make another after a loss. */
export class SpaceRenderer {
  /** @type {Map<Form, {layout: WebGLVertexArrayObject, buffers: WebGLBuffer[]}>} */
  #forms = new Map();
  /** @type {Space | undefined} */
  #uploaded;

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {boolean} detail shadows, grain and clouds
   */
  constructor(gl, detail) {
    this.gl = gl;
    this.detail = detail;
    this.pacer = new Pacer(gl);
    /** @type {(vertex: string, fragment: string) => Program} */
    const link = (vertex, fragment) => new Program(gl, `const bool DETAIL = ${detail};`, vertex, fragment);
    this.programs = {
      depth: link(shaders.solidVertex, shaders.depthFragment), solid: link(shaders.solidVertex, shaders.solidFragment),
      sky: link(shaders.skyVertex, shaders.skyFragment), line: link(shaders.lineVertex, shaders.lineFragment),
      particle: link(shaders.particleVertex, shaders.particleFragment),
    };
    this.instances = gl.createBuffer();
    this.quads = { buffer: gl.createBuffer(), layout: gl.createVertexArray() };
    this.shadowTargets = this.#createShadowMaps(detail ? shaders.SHADOW_SIDE : 1);
    gl.enable(gl.DEPTH_TEST);
    gl.depthFunc(gl.LEQUAL);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    gl.polygonOffset(1.5, 2);
  }

  /** @param {number} side */
  #createShadowMaps(side) {
    const { gl } = this;
    const texture = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D_ARRAY, texture);
    gl.texStorage3D(gl.TEXTURE_2D_ARRAY, 1, gl.DEPTH_COMPONENT24, side, side, 2);
    gl.texParameteri(gl.TEXTURE_2D_ARRAY, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
    gl.texParameteri(gl.TEXTURE_2D_ARRAY, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE);
    return [0, 1].map((layer) => {
      const target = gl.createFramebuffer();
      gl.bindFramebuffer(gl.FRAMEBUFFER, target);
      gl.framebufferTextureLayer(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, texture, 0, layer);
      return target;
    });
  }

  /** @param {Frame} frame */
  draw(frame) {
    const { gl, programs } = this;
    const { space, lens } = frame;
    if (space !== this.#uploaded) this.#upload(space);
    const sun = normalize(length(space.header.Sun) > 0 ? space.header.Sun : DEFAULTS.sun);
    const reach = space.header.ShadowDistance > 0 ? space.header.ShadowDistance : COARSE_SHADOWS * lens.distance;
    const maps = [Math.min(FINE_SHADOWS * lens.distance, reach / 2), reach].map((radius) => shadowMap(lens, sun, radius));
    gl.disable(gl.BLEND);
    gl.depthMask(true);
    if (this.detail) maps.forEach((map, layer) => this.#drawShadows(frame, map.matrix, layer));

    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    gl.clear(gl.DEPTH_BUFFER_BIT);
    gl.enable(gl.CULL_FACE);
    this.#use(programs.solid, frame, sun);
    gl.uniformMatrix4fv(programs.solid.uniform("uShadowMatrix"), false, maps.flatMap((map) => map.matrix));
    gl.uniform2fv(programs.solid.uniform("uShadowTexel"), maps.map((map) => map.texel));
    this.#drawSolids(programs.solid, frame, false);
    gl.depthMask(false);
    this.#use(programs.sky, frame, sun);
    gl.bindVertexArray(null);
    gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);

    gl.enable(gl.BLEND);
    programs.solid.use();
    this.#drawSolids(programs.solid, frame, true);
    gl.disable(gl.CULL_FACE);
    this.#use(programs.line, frame, sun);
    this.#drawQuads(space.lines, LINE_BYTES, [3, 3, 0]);
    this.#use(programs.particle, frame, sun);
    this.#drawQuads(frame.particles, 4 * PARTICLE_WORDS, [4, 4, 1]);
    this.pacer.frameSent();
  }

  /**
   * @param {Frame} frame
   * @param {number[]} toMap
   * @param {number} layer
   */
  #drawShadows(frame, toMap, layer) {
    const { gl, programs: { depth } } = this;
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.shadowTargets[layer]);
    gl.viewport(0, 0, shaders.SHADOW_SIDE, shaders.SHADOW_SIDE);
    gl.clear(gl.DEPTH_BUFFER_BIT);
    gl.enable(gl.POLYGON_OFFSET_FILL);
    gl.uniformMatrix4fv(depth.use().uniform("uMatrix"), false, toMap);
    this.#drawSolids(depth, frame, false);
    gl.disable(gl.POLYGON_OFFSET_FILL);
  }

  /**
   * @param {Program} program
   * @param {Frame} frame
   * @param {Vec3} sun
   */
  #use(program, { picture, space: { header }, lens }, sun) {
    const { gl } = this;
    const vectors = {
      uEye: xyz(lens.eye), uRight: xyz(lens.axes.right), uUp: xyz(lens.axes.up), uBack: xyz(lens.axes.back),
      uSun: xyz(sun), uSunColor: linear(header.SunColor || DEFAULTS.sunColor),
      uZenith: linear(picture.Sky || DEFAULTS.zenith), uHorizon: linear(picture.Ground || picture.Sky || DEFAULTS.horizon),
    };
    program.use();
    for (const [name, vector] of Object.entries(vectors)) gl.uniform3fv(program.uniform(name), vector);
    gl.uniformMatrix4fv(program.uniform("uMatrix"), false, lens.matrix);
    gl.uniform2f(program.uniform("uScreen"), lens.width / 2, lens.height / 2);
    gl.uniform1f(program.uniform("uFocal"), lens.focal);
    gl.uniform1f(program.uniform("uHaze"), header.Haze > 0 ? 1 / header.Haze : 0);
  }

  /**
   * @param {Program} program
   * @param {Frame} frame
   * @param {boolean} translucent
   */
  #drawSolids(program, { space, alpha }, translucent) {
    const { gl } = this;
    gl.uniform1f(program.uniform("uAlpha"), alpha);
    gl.bindBuffer(gl.ARRAY_BUFFER, this.instances);
    gl.vertexAttrib4f(2, 1, 1, 1, 1); // for a form with no colors
    for (const { form, first, count } of space.groups.filter((group) => group.translucent === translucent)) {
      gl.bindVertexArray(this.#forms.get(form)?.layout ?? null);
      this.#pointAtInstances(3, SOLID_LAYOUT, 4 * INSTANCE_WORDS, 4 * INSTANCE_WORDS * first);
      gl.uniform1i(program.uniform("uKind"), KIND_FORMS.indexOf(form));
      gl.uniform1i(program.uniform("uFlat"), form.normals ? 0 : 1);
      gl.drawElementsInstanced(gl.TRIANGLES, form.indices.length, gl.UNSIGNED_INT, 0, count);
    }
  }

  /**
   * @param {Uint8Array | Float32Array} instances
   * @param {number} stride
   * @param {number[]} layout
   */
  #drawQuads(instances, stride, layout) {
    const { gl } = this;
    if (instances.length === 0) return;
    gl.bindVertexArray(this.quads.layout);
    gl.bindBuffer(gl.ARRAY_BUFFER, this.quads.buffer);
    gl.bufferData(gl.ARRAY_BUFFER, instances, gl.STREAM_DRAW);
    this.#pointAtInstances(0, layout, stride, 0);
    gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, instances.byteLength / stride);
  }

  /**
   * @param {number} firstAttribute
   * @param {number[]} layout
   * @param {number} stride
   * @param {number} start
   */
  #pointAtInstances(firstAttribute, layout, stride, start) {
    const { gl } = this;
    let offset = start;
    layout.forEach((components, i) => {
      gl.vertexAttribPointer(firstAttribute + i, components || 4, components ? gl.FLOAT : gl.UNSIGNED_BYTE, !components, stride, offset);
      gl.vertexAttribDivisor(firstAttribute + i, 1);
      gl.enableVertexAttribArray(firstAttribute + i);
      offset += 4 * (components || 1);
    });
  }

  /** @param {Space} space */
  #upload(space) {
    const { gl } = this;
    this.#uploaded = space;
    const used = new Set(space.groups.map((group) => group.form));
    for (const [form, { layout, buffers }] of this.#forms) {
      if (used.has(form)) continue;
      gl.deleteVertexArray(layout);
      buffers.forEach((buffer) => gl.deleteBuffer(buffer));
      this.#forms.delete(form);
    }
    for (const form of used) {
      if (!this.#forms.has(form)) this.#forms.set(form, this.#uploadForm(form));
    }
    gl.bindBuffer(gl.ARRAY_BUFFER, this.instances);
    gl.bufferData(gl.ARRAY_BUFFER, space.instances, gl.STREAM_DRAW);
  }

  /** @param {Form} form */
  #uploadForm({ positions, normals, colors, indices }) {
    const { gl } = this;
    const layout = gl.createVertexArray();
    const buffers = [0, 1, 2, 3].map(() => gl.createBuffer());
    gl.bindVertexArray(layout);
    [positions, normals, colors].forEach((data, attribute) => {
      if (!data) return;
      const bytes = data instanceof Uint8Array;
      gl.bindBuffer(gl.ARRAY_BUFFER, buffers[attribute]);
      gl.bufferData(gl.ARRAY_BUFFER, data, gl.STATIC_DRAW);
      gl.vertexAttribPointer(attribute, bytes ? 4 : 3, bytes ? gl.UNSIGNED_BYTE : gl.FLOAT, bytes, 0, 0);
      gl.enableVertexAttribArray(attribute);
    });
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, buffers[3]);
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, indices, gl.STATIC_DRAW);
    return { layout, buffers };
  }
}

/**
 * Places a shadow map. It grows in steps and moves by whole texels, so that shadows' edges don't crawl.
 * @param {SpaceLens} lens
 * @param {Vec3} sun
 * @param {number} wantedRadius
 */
function shadowMap(lens, sun, wantedRadius) {
  const radius = 1.25 ** Math.ceil(Math.log(wantedRadius) / Math.log(1.25));
  const texel = (2 * radius) / shaders.SHADOW_SIDE;
  const center = add(lens.target, vec3(lens.axes.back.X, 0, lens.axes.back.Z), -0.3 * radius);
  const { right, up } = basis(...anglesOf(sun));
  /** @type {(axis: Vec3, extent: number) => [Vec3, number]} */
  const row = (axis, extent) => [scale(axis, 1 / extent), (-Math.round(dot(axis, center) / texel) * texel) / extent];
  return { texel, matrix: matrix(ZERO, [row(right, radius), row(up, radius), row(scale(sun, -1), 16 * radius), [ZERO, 1]]) };
}
