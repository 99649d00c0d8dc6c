// Holds the real RTCPeerConnection behind a stand-in of worker.js. Datagrams
// cross their port as ArrayBuffers.

/**
 * A Call sets the remote description, or closes, or else sets the local one.
 * @typedef {{remote?: RTCSessionDescriptionInit, close?: boolean}} Call
 */

/**
 * News is the whole state, sent whenever some of it may have changed.
 * @typedef {object} News
 * @property {string} gathering
 * @property {string} connection
 * @property {string} channel
 * @property {string} sdp
 * @property {string} [answer] to the oldest Call: its error, or ""
 */

/** Past this much unsent data, the path is blocked and more would go stale. */
const MAX_BUFFERED_BYTES = 8 << 10;

/** @param {{port: MessagePort, config: RTCConfiguration, label: string, init: RTCDataChannelInit}} request */
export function connect({ port, config, label, init }) {
  try {
    const connection = new RTCPeerConnection(config);
    serve(port, connection, connection.createDataChannel(label, init));
  } catch {
    // WebRTC is turned off, or a server's URL is bad. The relay carries the datagrams.
    port.postMessage({ gathering: "complete", connection: "failed", channel: "closed", sdp: "" });
  }
}

/**
 * @param {MessagePort} port
 * @param {RTCPeerConnection} connection
 * @param {RTCDataChannel} channel
 */
function serve(port, connection, channel) {
  const tell = (/** @type {string | undefined} */ answer) => port.postMessage({
    gathering: connection.iceGatheringState, connection: connection.connectionState, channel: channel.readyState,
    sdp: connection.localDescription?.sdp ?? "", answer,
  });
  for (const type of ["icecandidate", "icegatheringstatechange", "connectionstatechange"]) connection.addEventListener(type, () => tell(undefined));
  for (const type of ["open", "close"]) channel.addEventListener(type, () => tell(undefined));
  channel.binaryType = "arraybuffer";
  channel.onmessage = ({ data }) => data instanceof ArrayBuffer && port.postMessage(data, [data]);

  port.onmessage = (/** @type {MessageEvent<Call | ArrayBuffer>} */ { data }) => {
    if (data instanceof ArrayBuffer) {
      if (channel.readyState === "open" && channel.bufferedAmount <= MAX_BUFFERED_BYTES) channel.send(data);
    } else if (data.close) {
      connection.close();
      port.close();
    } else {
      const done = data.remote ? connection.setRemoteDescription(data.remote) : connection.setLocalDescription();
      done.then(() => tell(""), (error) => tell(String(error)));
    }
  };
}
