// A page talks to Go through a link: JSON text both ways, and binary pictures
// from Go. Fields keep their Go names.

import { connect } from "./rtc/page.js";

/**
 * @typedef {object} Receiver
 * @property {(message: any) => void} onMessage
 * @property {(bytes: ArrayBuffer) => void} [onPicture]
 * @property {(reason: string) => void} onClose
 */

/** Bounds what waits for a slow download. */
const MAX_EARLY = 500;

/** @typedef {(message: object) => void} Send */

/**
 * Links to the program that served the page.
 * @param {string} path
 * @param {Receiver} receiver
 * @returns {Send}
 */
export function linkToServer(path, receiver) {
  const url = new URL(path, location.href);
  url.protocol = url.protocol.replace("http", "ws");
  url.search = location.search;
  const socket = new WebSocket(url);
  socket.binaryType = "arraybuffer";

  /** @type {string[]} */
  const early = [];
  socket.addEventListener("open", () => early.splice(0).forEach((text) => socket.send(text)));
  socket.addEventListener("message", ({ data }) => {
    if (typeof data === "string") receiver.onMessage(JSON.parse(data));
    else receiver.onPicture?.(data);
  });
  socket.addEventListener("close", ({ reason }) => receiver.onClose(reason || "The program behind this page has stopped."));

  return (message) => {
    if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
    else if (socket.readyState === WebSocket.CONNECTING) early.push(JSON.stringify(message));
  };
}

/**
 * Links to a peer that runs in the browser, compiled to WebAssembly.
 * @param {Receiver} receiver
 * @returns {Send}
 */
export function linkToWasm(receiver) {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  /** @type {string[] | undefined} until Go is listening */
  let early = [];
  worker.addEventListener("error", (event) => receiver.onClose(event.message || "The game could not start."));
  worker.addEventListener("message", ({ data }) => {
    if (typeof data === "string") {
      receiver.onMessage(JSON.parse(data));
    } else if (data instanceof ArrayBuffer) {
      receiver.onPicture?.(data);
    } else if (data.rtc) {
      connect(data.rtc);
    } else if (data.ready) {
      early?.forEach((text) => worker.postMessage(text));
      early = undefined;
    } else {
      worker.terminate();
      receiver.onClose(data.closed);
    }
  });

  return (message) => {
    if (!early) worker.postMessage(JSON.stringify(message));
    else if (early.length < MAX_EARLY || "Start" in message) early.push(JSON.stringify(message));
  };
}
