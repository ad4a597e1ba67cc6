// Stands between the page and the worker that runs the library, so that a search can be stopped.
//
// A busy worker gets no messages, and a page from a disk may share no memory with it. But it can
// keep trying to read a blob's URL, the permit, which this idle worker revokes. The page cannot do
// that itself, since Chromium lets no worker read the blobs of a page from a disk.

/** @import {Envelope} from "../app/engine/messages.js" */

const newUrl = () => URL.createObjectURL(new Blob(["go on"], { type: "text/plain" }));

/** It is never revoked, and so tells a browser that forbids such reading from a wish to stop. */
const control = newUrl();
let permit = "";
/** @type {Worker | undefined} */
let worker;

/** @param {string} script */
function start(script) {
  const own = new Worker(URL.createObjectURL(new Blob([script], { type: "text/javascript" })));
  own.onmessage = ({ data }) => postMessage(data);
  return own;
}

/** @param {MessageEvent<{script: string} | {stop: true} | Envelope>} event */
function relay({ data }) {
  URL.revokeObjectURL(permit);
  if ("script" in data) {
    worker = start(data.script);
  } else if ("request" in data) {
    permit = newUrl();
    worker?.postMessage({ ...data, permit, control });
  }
}

addEventListener("message", relay);
