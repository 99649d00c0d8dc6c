// The WebGL2 side of a stage: one draw call for the backdrop, one for all the
// shapes, and one for the particles.

import { Field, INSTANCE_BYTES, channels } from "./picture.js";
import { backdropFragment, backdropVertex, shapeFragment, shapeVertex, specialize } from "./shaders.js";

/** @import { Picture, Tiles } from "./picture.js" */
/** @import { Lens } from "./lens.js" */

const DEFAULT_SKY = 0x111a2bff;
const DEFAULT_GROUND = 0x0a0e17ff;

/** A linked shader program. */
class Program {
  /** @type {Map<string, WebGLUniformLocation | null>} */
  #uniforms = new Map();

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {string} vertexSource
   * @param {string} fragmentSource
   * @param {Parameters<typeof specialize>[1]} variant
   */
  constructor(gl, vertexSource, fragmentSource, variant) {
    this.gl = gl;
    this.program = gl.createProgram();
    const logs = [
      this.#attach(gl.VERTEX_SHADER, specialize(vertexSource, variant)),
      this.#attach(gl.FRAGMENT_SHADER, specialize(fragmentSource, variant)),
    ];
    gl.linkProgram(this.program);
    if (!gl.getProgramParameter(this.program, gl.LINK_STATUS) && !gl.isContextLost()) {
      throw new Error(`a shader did not compile: ${logs.join(" ")} ${gl.getProgramInfoLog(this.program)}`);
    }
  }

  /**
   * @param {number} type
   * @param {string} source
   */
  #attach(type, source) {
    const shader = this.gl.createShader(type);
    if (!shader) return "no shader could be created";
    this.gl.shaderSource(shader, source);
    this.gl.compileShader(shader);
    this.gl.attachShader(this.program, shader);
    return this.gl.getShaderInfoLog(shader);
  }

  /** @param {string} name */
  uniform(name) {
    if (!this.#uniforms.has(name)) this.#uniforms.set(name, this.gl.getUniformLocation(this.program, name));
    return this.#uniforms.get(name) ?? null;
  }

  /** @param {Lens} lens */
  use(lens) {
    const { gl } = this;
    gl.useProgram(this.program);
    gl.uniform2f(this.uniform("uCenter"), lens.center.X, lens.center.Y);
    gl.uniform2f(this.uniform("uScale"), (2 * lens.scale) / lens.width, (-2 * lens.down * lens.scale) / lens.height);
    gl.uniform1f(this.uniform("uPixel"), lens.width / gl.drawingBufferWidth / lens.scale);
    gl.uniform1f(this.uniform("uPoint"), 1 / lens.scale);
    return this;
  }
}

/** A buffer of instances. */
class Batch {
  #count = 0;

  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.gl = gl;
    this.buffer = gl.createBuffer();
    this.layout = gl.createVertexArray();
    gl.bindVertexArray(this.layout);
    gl.bindBuffer(gl.ARRAY_BUFFER, this.buffer);
    gl.vertexAttribPointer(0, 4, gl.FLOAT, false, INSTANCE_BYTES, Field.from);
    gl.vertexAttribPointer(1, 2, gl.FLOAT, false, INSTANCE_BYTES, Field.size);
    gl.vertexAttribPointer(2, 2, gl.SHORT, true, INSTANCE_BYTES, Field.angles);
    gl.vertexAttribPointer(3, 4, gl.UNSIGNED_BYTE, true, INSTANCE_BYTES, Field.color);
    gl.vertexAttribIPointer(4, 4, gl.UNSIGNED_BYTE, INSTANCE_BYTES, Field.health);
    for (let attribute = 0; attribute <= 4; attribute++) {
      gl.enableVertexAttribArray(attribute);
      gl.vertexAttribDivisor(attribute, 1);
    }
  }

  /** @param {Uint8Array} instances */
  upload(instances) {
    this.#count = instances.length / INSTANCE_BYTES;
    if (this.#count === 0) return;
    this.gl.bindBuffer(this.gl.ARRAY_BUFFER, this.buffer);
    this.gl.bufferData(this.gl.ARRAY_BUFFER, instances, this.gl.STREAM_DRAW);
  }

  draw() {
    if (this.#count === 0) return;
    this.gl.bindVertexArray(this.layout);
    this.gl.drawArraysInstanced(this.gl.TRIANGLE_STRIP, 0, 4, this.#count);
  }
}

/** @typedef {{tiles: Tiles, pixels: ImageData}} TileImage */

/**
 * Looks up every cell's color. The lowest bit of alpha says whether it is raised.
 * @param {Tiles} tiles
 * @param {Uint8Array} cells
 * @returns {TileImage}
 */
export function paintTiles(tiles, cells) {
  const palette = new Uint8Array(256 * 4);
  (tiles.Palette ?? []).slice(0, 256).forEach(({ Color, Raised }, index) => {
    palette.set(channels((Color & ~1) | Number(Raised)), index * 4);
  });
  const colors = new Uint32Array(palette.buffer);
  const pixels = new ImageData(tiles.Width, tiles.Height);
  const words = new Uint32Array(pixels.data.buffer);
  for (let i = 0; i < words.length; i++) words[i] = colors[cells[i]];
  return { tiles, pixels };
}

/** Draws pictures. It does not outlive its context: make another after a loss. */
export class Renderer {
  /** @type {Picture | undefined} */
  #uploaded;
  /** @type {TileImage | undefined} */
  #uploadedTiles;
  /** @type {{backdrop: Program, shapes: Program}[]} without and with detail, compiled when first needed */
  #programs = [];
  /** @type {WebGLSync | null} */
  #fence = null;

  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.gl = gl;
    const info = gl.getExtension("WEBGL_debug_renderer_info");
    /** Whether the CPU is standing in for a GPU. */
    this.software = /swiftshader|llvmpipe|basic render/i.test(gl.getParameter(info?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER));
    this.particleProgram = new Program(gl, shapeVertex, shapeFragment, { detail: false, particles: true });
    this.shapes = new Batch(gl);
    this.particles = new Batch(gl);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
    this.#uploadTexture(new ImageData(1, 1));
  }

  /**
   * Whether a software renderer is still at work on the last frame. Giving it
   * another would queue up seconds of drawing, and block the page behind them.
   */
  get busy() {
    const { gl } = this;
    if (this.#fence && gl.getSyncParameter(this.#fence, gl.SYNC_STATUS) === gl.UNSIGNALED) return true;
    gl.deleteSync(this.#fence);
    this.#fence = null;
    return false;
  }

  /**
   * @param {object} frame
   * @param {Picture} frame.picture
   * @param {number} frame.alpha how far from the previous picture to this one
   * @param {Lens} frame.lens
   * @param {TileImage | undefined} frame.tileImage
   * @param {Uint8Array} frame.particles
   * @param {boolean} frame.detail
   */
  draw({ picture, alpha, lens, tileImage, particles, detail }) {
    const { gl } = this;
    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    const programs = (this.#programs[Number(detail)] ??= {
      backdrop: new Program(gl, backdropVertex, backdropFragment, { detail }),
      shapes: new Program(gl, shapeVertex, shapeFragment, { detail }),
    });
    this.#drawBackdrop(programs.backdrop.use(lens), picture, tileImage);

    if (picture !== this.#uploaded) this.shapes.upload(picture.instances.subarray(0, picture.Visible * INSTANCE_BYTES));
    this.#uploaded = picture;
    this.particles.upload(particles);
    gl.enable(gl.BLEND);
    gl.uniform1f(programs.shapes.use(lens).uniform("uAlpha"), alpha);
    this.shapes.draw();
    this.particleProgram.use(lens);
    this.particles.draw();
    if (this.software) this.#fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
  }

  /**
   * @param {Program} program
   * @param {Picture} picture
   * @param {TileImage | undefined} tileImage
   */
  #drawBackdrop(program, picture, tileImage) {
    const { gl } = this;
    if (tileImage && tileImage !== this.#uploadedTiles) this.#uploadTexture(tileImage.pixels);
    this.#uploadedTiles = tileImage;
    const rgb = (/** @type {number} */ color) => channels(color).slice(0, 3).map((c) => c / 255);
    const tiles = tileImage?.tiles;
    gl.uniform3fv(program.uniform("uSky"), rgb(picture.Sky || DEFAULT_SKY));
    gl.uniform3fv(program.uniform("uGround"), rgb(picture.Ground || picture.Sky || DEFAULT_GROUND));
    gl.uniform3fv(program.uniform("uGrid"), tiles ? [tiles.Origin.X, tiles.Origin.Y, tiles.CellSize] : [0, 0, 0]);
    gl.disable(gl.BLEND);
    gl.bindVertexArray(null);
    gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
  }

  /** @param {ImageData} pixels */
  #uploadTexture({ width, height, data }) {
    const { gl } = this;
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, data);
  }
}
