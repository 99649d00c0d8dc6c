// What the play page gains where a command runs the game: the profiler, and the bar of demo --watch.
// A site leaves this folder out.

import { showProfile } from "./profile.js";
import { showWatch } from "./watch.js";

/** @import { Send } from "../link.js" */

document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href: "develop/develop.css" }));

/**
 * @param {object} message any that Go has sent
 * @param {Send} send
 */
export function onMessage(message, send) {
  if ("Profile" in message) showProfile(/** @type {any} */ (message.Profile), send);
  if ("Watch" in message) showWatch(/** @type {any} */ (message.Watch), send);
}
