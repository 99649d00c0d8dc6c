// The WebGL2 side of a stage: one draw call for the backdrop, one for all the
// shapes, and one for the particles.

import { Pacer, Program } from "./gl.js";
import { Field, INSTANCE_BYTES, channels } from "./picture.js";
import { backdropFragment, backdropVertex, shapeFragment, shapeVertex, variant } from "./shaders.js";

/** @import { Picture, Tiles } from "./picture.js" */
/** @import { Lens } from "./lens.js" */

const DEFAULT_SKY = 0x111a2bff;
const DEFAULT_GROUND = 0x0a0e17ff;

/**
 * @param {Program} program
 * @param {Lens} lens
 */
function use(program, lens) {
  const { gl } = program.use();
  gl.uniform2f(program.uniform("uCenter"), lens.center.X, lens.center.Y);
  gl.uniform2f(program.uniform("uScale"), (2 * lens.scale) / lens.width, (-2 * lens.down * lens.scale) / lens.height);
  gl.uniform1f(program.uniform("uPixel"), lens.width / gl.drawingBufferWidth / lens.scale);
  gl.uniform1f(program.uniform("uPoint"), 1 / lens.scale);
  return program;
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

  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.gl = gl;
    this.pacer = new Pacer(gl);
    this.particleProgram = new Program(gl, variant(false, true), shapeVertex, shapeFragment);
    this.shapes = new Batch(gl);
    this.particles = new Batch(gl);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
    this.#uploadTexture(new ImageData(1, 1));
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
      backdrop: new Program(gl, variant(detail), backdropVertex, backdropFragment),
      shapes: new Program(gl, variant(detail), shapeVertex, shapeFragment),
    });
    this.#drawBackdrop(use(programs.backdrop, lens), picture, tileImage);

    if (picture !== this.#uploaded) this.shapes.upload(picture.instances.subarray(0, picture.Visible * INSTANCE_BYTES));
    this.#uploaded = picture;
    this.particles.upload(particles);
    gl.enable(gl.BLEND);
    gl.uniform1f(use(programs.shapes, lens).uniform("uAlpha"), alpha);
    this.shapes.draw();
    use(this.particleProgram, lens);
    this.particles.draw();
    this.pacer.frameSent();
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
