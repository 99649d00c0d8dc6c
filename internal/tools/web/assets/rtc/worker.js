// A worker has no RTCPeerConnection. This stands in for the part of it that Go's
// transport/webrtc uses, and passes each call to a real one in page.js.

/** @import { Call, News } from "./page.js" */

/** @typedef {((event: object) => void) | null} Handler */

/** The one data channel of a connection. */
class Channel {
  readyState = "connecting";
  /** The page drops a datagram that would have to wait. */
  bufferedAmount = 0;
  /** @type {Handler} */
  onopen = null;
  /** @type {Handler} */
  onclose = null;
  /** @type {((event: {data: ArrayBuffer}) => void) | null} */
  onmessage = null;

  /**
   * @param {MessagePort} port
   * @param {() => void} close
   */
  constructor(port, close) {
    this.send = (/** @type {Uint8Array<ArrayBuffer>} */ { buffer }) => port.postMessage(buffer, [buffer]);
    this.close = close;
  }
}

export class PeerConnection {
  iceGatheringState = "new";
  connectionState = "new";
  localDescription = { sdp: "" };
  /** @type {Handler} */
  onicegatheringstatechange = null;
  /** @type {Handler} */
  onconnectionstatechange = null;

  #ports = new MessageChannel();
  #channel = new Channel(this.#ports.port1, () => this.close());
  /** @type {((error: string) => void)[]} the calls that await an answer, oldest first */
  #waiting = [];
  #config;

  /** @param {RTCConfiguration} config */
  constructor(config) {
    this.#config = config;
    this.#ports.port1.onmessage = ({ data }) => (data instanceof ArrayBuffer ? this.#channel.onmessage?.({ data }) : this.#hear(data));
  }

  /**
   * @param {string} label
   * @param {RTCDataChannelInit} init
   */
  createDataChannel(label, init) {
    const port = this.#ports.port2;
    postMessage({ rtc: { port, config: this.#config, label, init } }, { transfer: [port] });
    return this.#channel;
  }

  setLocalDescription() {
    return this.#ask({});
  }

  /** @param {RTCSessionDescriptionInit} remote */
  setRemoteDescription(remote) {
    return this.#ask({ remote });
  }

  close() {
    this.#channel.readyState = "closed";
    this.#ports.port1.postMessage({ close: true });
    this.#ports.port1.close();
    for (const settle of this.#waiting.splice(0)) settle("the connection is closed");
  }

  /** @param {Call} call */
  #ask(call) {
    if (this.#channel.readyState === "closed") return Promise.reject(new Error("the connection is closed"));
    this.#ports.port1.postMessage(call);
    return new Promise((resolve, reject) => this.#waiting.push((error) => (error ? reject(new Error(error)) : resolve(undefined))));
  }

  /** @param {News} news */
  #hear({ gathering, connection, channel, sdp, answer }) {
    const before = { gathering: this.iceGatheringState, connection: this.connectionState, channel: this.#channel.readyState };
    if (before.channel === "closed") return;
    Object.assign(this, { iceGatheringState: gathering, connectionState: connection, localDescription: { sdp } });
    this.#channel.readyState = channel;
    if (answer !== undefined) this.#waiting.shift()?.(answer);
    if (gathering !== before.gathering) this.onicegatheringstatechange?.({});
    if (connection !== before.connection) this.onconnectionstatechange?.({});
    if (channel !== before.channel && channel === "open") this.#channel.onopen?.({});
    if (channel === "closed") this.#channel.onclose?.({});
  }
}
