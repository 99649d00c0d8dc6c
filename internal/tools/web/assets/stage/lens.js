import { lerp } from "./picture.js";

/** @import { Camera, Vec } from "./picture.js" */

const MIN_ZOOM = 0.1;
const MAX_ZOOM = 8;

/** Maps between the world and the stage's CSS pixels. */
export class Lens {
  center = { X: 0, Y: 0 };
  /** CSS pixels per world unit. */
  scale = 1;
  /** 1 when +Y points down the screen, else -1. */
  down = 1;
  width = 1;
  height = 1;
  /** How far the screen reaches round the game's camera, as a multiple of that camera's size. */
  reach = { X: 1, Y: 1 };
  #zoom = 1;
  #gameCenter = { X: 0, Y: 0 };
  /** The viewer's own move from the game's camera, in world units. */
  #shift = { X: 0, Y: 0 };

  /**
   * Aims between two cameras. A move of half a screen or more is a cut.
   * @param {Camera} from
   * @param {Camera} to
   * @param {number} alpha
   * @param {Vec} shake in CSS pixels
   */
  aim(from, to, alpha, shake) {
    const moved = Math.hypot(to.Center.X - from.Center.X, to.Center.Y - from.Center.Y);
    const t = moved < Math.min(to.Size.X, to.Size.Y) / 2 ? alpha : 1;
    const size = lerp(from.Size, to.Size, t);
    const center = lerp(from.Center, to.Center, t);
    const [across, along] = [this.width / size.X, this.height / size.Y];
    this.scale = this.#zoom * (to.Minimap ? Math.sqrt(across * along) : Math.min(across, along));
    this.down = to.YUp ? -1 : 1;
    const shift = this.#shift;
    this.#gameCenter = center;
    this.center = { X: center.X + shift.X + shake.X / this.scale, Y: center.Y + shift.Y + (this.down * shake.Y) / this.scale };
    this.reach = { X: across / this.scale + (2 * Math.abs(shift.X)) / size.X, Y: along / this.scale + (2 * Math.abs(shift.Y)) / size.Y };
  }

  get moved() {
    return this.#zoom !== 1 || this.#shift.X !== 0 || this.#shift.Y !== 0;
  }

  reset() {
    this.#zoom = 1;
    this.#shift = { X: 0, Y: 0 };
  }

  /** @param {number} factor */
  zoomBy(factor) {
    this.#zoom = Math.min(Math.max(this.#zoom * factor, MIN_ZOOM), MAX_ZOOM);
  }

  /** @param {Vec} drag in CSS pixels, which the world follows */
  panBy({ X, Y }) {
    this.#shift = { X: this.#shift.X - X / this.scale, Y: this.#shift.Y - (this.down * Y) / this.scale };
  }

  /** @param {Vec} world */
  lookAt({ X, Y }) {
    this.#shift = { X: X - this.#gameCenter.X, Y: Y - this.#gameCenter.Y };
  }

  /** @param {Vec} world */
  toScreen({ X, Y }) {
    return {
      X: (X - this.center.X) * this.scale + this.width / 2,
      Y: (Y - this.center.Y) * this.scale * this.down + this.height / 2,
    };
  }

  /** @param {Vec} screen */
  toWorld({ X, Y }) {
    return {
      X: (X - this.width / 2) / this.scale + this.center.X,
      Y: ((Y - this.height / 2) * this.down) / this.scale + this.center.Y,
    };
  }
}
