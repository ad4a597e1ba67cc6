// What web/bundle.py puts into the page beside its script.

/** @import {Job} from "./engine/messages.js" */

/**
 * @typedef {object} Example
 * @property {string} id
 * @property {string} title
 * @property {string} blurb
 * @property {Job} job
 * @property {Record<string, string>} files In base 64, by their names.
 */

/** @type {{wasm: string, worker: string, relay: string, examples: Example[], licences: string}} */
const data = JSON.parse(document.getElementById("embedded")?.textContent ?? "");

/** @param {string} base64 */
export function blobOf(base64) {
  const letters = atob(base64);
  const bytes = new Uint8Array(letters.length);
  for (let k = 0; k < bytes.length; k++) bytes[k] = letters.charCodeAt(k);
  return new Blob([bytes]);
}

export const embedded = {
  wasm: blobOf(data.wasm),
  worker: data.worker,
  relayUrl: `data:text/javascript,${encodeURIComponent(data.relay)}`,
  examples: data.examples,
  licences: data.licences,
};
