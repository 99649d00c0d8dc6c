// What the 2D and 3D renderers share.

/** A linked shader program. */
export class Program {
  /** @type {Map<string, WebGLUniformLocation | null>} */
  #uniforms = new Map();

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {string} variant constants that leave out code: a software renderer pays for every branch, taken or not
   * @param {string} vertexSource
   * @param {string} fragmentSource
   */
  constructor(gl, variant, vertexSource, fragmentSource) {
    this.gl = gl;
    this.program = gl.createProgram();
    const logs = [this.#attach(gl.VERTEX_SHADER, variant + vertexSource), this.#attach(gl.FRAGMENT_SHADER, variant + fragmentSource)];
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
    this.gl.shaderSource(shader, `#version 300 es\n${source}`);
    this.gl.compileShader(shader);
    this.gl.attachShader(this.program, shader);
    return this.gl.getShaderInfoLog(shader);
  }

  /** @param {string} name */
  uniform(name) {
    if (!this.#uniforms.has(name)) this.#uniforms.set(name, this.gl.getUniformLocation(this.program, name));
    return this.#uniforms.get(name) ?? null;
  }

  use() {
    this.gl.useProgram(this.program);
    return this;
  }
}

/**
 * Knows whether a software renderer is still at work on the last frame. Giving
 * it another would queue up seconds of drawing, and block the page behind them.
 */
export class Pacer {
  /** @type {WebGLSync | null} */
  #fence = null;

  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.gl = gl;
    const info = gl.getExtension("WEBGL_debug_renderer_info");
    /** Whether the CPU is standing in for a GPU. */
    this.software = /swiftshader|llvmpipe|basic render/i.test(gl.getParameter(info?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER));
  }

  get busy() {
    const { gl } = this;
    if (this.#fence && gl.getSyncParameter(this.#fence, gl.SYNC_STATUS) === gl.UNSIGNALED) return true;
    gl.deleteSync(this.#fence);
    this.#fence = null;
    return false;
  }

  frameSent() {
    if (this.software) this.#fence = this.gl.fenceSync(this.gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
  }
}
