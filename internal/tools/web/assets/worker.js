// Runs the wasm peer on a thread of its own, so that a slow frame never delays
// a tick and a slow tick never delays a frame.
//
// It posts JSON text and pictures as a socket would deliver them, {ready} once
// Go is listening, {rtc} to ask for a WebRTC connection, and {closed} with the
// reason when Go has stopped.

import { PeerConnection } from "./rtc/worker.js";
import { unabridge } from "./unabridge.js";

const scope = /** @type {any} */ (globalThis);
scope.RTCPeerConnection ??= PeerConnection;

// The other half is Go's internal/tools/web/page.Host.
scope.lockstepPage = {
  listen(/** @type {(text: string) => void} */ listener) {
    addEventListener("message", ({ data }) => listener(data));
    postMessage({ ready: true });
  },
  text: (/** @type {string} */ text) => postMessage(text),
  picture: (/** @type {Uint8Array<ArrayBuffer>} */ { buffer }) => postMessage(buffer, { transfer: [buffer] }),
};

/**
 * Downloads the game. It is stored compressed, so that the download is small
 * on any static host; some hosts have the browser unpack it on the way.
 */
async function fetchGame() {
  const response = await fetch(new URL("game.wasm.gz", import.meta.url));
  if (!response.ok) throw new Error(`game.wasm.gz: ${response.status} ${response.statusText}`);
  const body = await response.blob();
  const [first, second] = new Uint8Array(await body.slice(0, 2).arrayBuffer());
  const stillPacked = first === 0x1f && second === 0x8b;
  return new Response(stillPacked ? body.stream().pipeThrough(new DecompressionStream("gzip")) : body).arrayBuffer();
}

async function run() {
  await import(new URL("wasm_exec.js", import.meta.url).href);
  const go = new scope.Go();
  const { instance } = await WebAssembly.instantiate(unabridge(await fetchGame()), go.importObject);
  await go.run(instance);
}

run().then(
  () => postMessage({ closed: "The game has stopped. The browser's console may say why." }),
  (error) => postMessage({ closed: `The game could not start: ${error.message}` }),
);
