// Runs the library off the page's thread. It is sent one request at a time.

/** @import {Envelope} from "../app/engine/messages.js" */
/** @import {Engine} from "./emscripten.js" */

import { createEngine } from "./emscripten.js";
import { Folder } from "./folder.js";

/** @type {{engine: Engine, folder: Folder} | undefined} */
let started;
let wantsStop = () => false;

/** @param {string} url */
function canRead(url) {
  try {
    const reading = new XMLHttpRequest();
    reading.open("GET", url, false);
    reading.send();
    return reading.status === 200;
  } catch {
    return false;
  }
}

/** @param {string} progress */
function showProgress(progress) {
  postMessage({ progress: JSON.parse(progress) });
  return wantsStop();
}

/** @param {Blob} zipped */
async function start(zipped) {
  const unzipped = zipped.stream().pipeThrough(new DecompressionStream("gzip"));
  const wasmBinary = await new Response(unzipped).arrayBuffer();
  const engine = await createEngine({ wasmBinary, showProgress });
  return { engine, folder: new Folder(engine.FS) };
}

/** @param {Envelope & {permit: string, control: string}} envelope See relay.js. */
async function answer(envelope) {
  started ??= await start(envelope.wasm);
  const { engine, folder } = started;
  await folder.hold(envelope.files);
  wantsStop = () => !canRead(envelope.permit) && canRead(envelope.control);
  // Addresses past 2 GB come back negative.
  const request = engine.stringToNewUTF8(JSON.stringify(envelope.request)) >>> 0;
  const reply = JSON.parse(engine.UTF8ToString(engine._gridtour_answer(request) >>> 0));
  engine._free(request);
  if (reply.failure) reply.failure.missed = [...folder.missed];
  reply.redirected = [...folder.redirected];
  for (const name of Object.keys(reply.attachments ?? {})) {
    reply.attachments[name] = folder.collect(reply.attachments[name]);
  }
  return reply;
}

addEventListener("message", async ({ data }) => {
  try {
    postMessage({ reply: await answer(data) });
  } catch (error) {
    const isMemory = error instanceof RangeError || /memory|OOM/i.test(String(error));
    const failure = { kind: isMemory ? "memory" : "internal", text: String(error), isFatal: true };
    postMessage({ reply: { failure } });
  }
});

postMessage("started");
