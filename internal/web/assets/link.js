// A page talks to Go through a link: JSON text both ways, and binary pictures
// from Go. Fields keep their Go names.

/**
 * @typedef {object} Receiver
 * @property {(message: any) => void} onMessage
 * @property {(bytes: ArrayBuffer) => void} [onPicture]
 * @property {(reason: string) => void} onClose
 */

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
 * Links to a peer that runs in the page, compiled to WebAssembly. The other
 * half is Go's internal/web/page.Host.
 * @param {Receiver} receiver
 * @returns {Send}
 */
export function linkToWasm(receiver) {
  /** @type {string[]} */
  const early = [];
  /** @type {((text: string) => void) | undefined} */
  let deliver;
  const scope = /** @type {any} */ (globalThis);

  // Go is running while it calls these, and must not be re-entered.
  scope.lockstepPage = {
    listen: (/** @type {(text: string) => void} */ listener) => queueMicrotask(() => {
      deliver = listener;
      early.splice(0).forEach((text) => listener(text));
    }),
    text: (/** @type {string} */ text) => queueMicrotask(() => receiver.onMessage(JSON.parse(text))),
    picture: (/** @type {Uint8Array<ArrayBuffer>} */ bytes) => queueMicrotask(() => receiver.onPicture?.(bytes.buffer)),
  };

  const run = async () => {
    await import(new URL("wasm_exec.js", location.href).href);
    const go = new scope.Go();
    const { instance } = await WebAssembly.instantiate(await fetchGame(), go.importObject);
    await go.run(instance);
  };
  run()
    .then(() => receiver.onClose("The game has stopped."), (error) => receiver.onClose(`The game could not start: ${error.message}`))
    .finally(() => (deliver = () => {}));

  return (message) => {
    if (deliver) deliver(JSON.stringify(message));
    else if (early.length < 256) early.push(JSON.stringify(message));
  };
}

/**
 * Downloads the game. It is stored compressed, so that the download is small
 * on any static host; some hosts have the browser unpack it on the way.
 */
async function fetchGame() {
  const response = await fetch("game.wasm.gz");
  if (!response.ok) throw new Error(`game.wasm.gz: ${response.status} ${response.statusText}`);
  const body = await response.blob();
  const [first, second] = new Uint8Array(await body.slice(0, 2).arrayBuffer());
  const stillPacked = first === 0x1f && second === 0x8b;
  return new Response(stillPacked ? body.stream().pipeThrough(new DecompressionStream("gzip")) : body).arrayBuffer();
}
