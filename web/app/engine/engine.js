// A worker with the library in it, and the queue of requests to it.

/** @import {Asks, NamedBlob, Progress} from "./messages.js" */

import { embedded } from "../embedded.js";

export class Failure extends Error {
  /** @param {{kind: "input" | "memory" | "internal" | "abandoned", text?: string,
   *   missed?: string[]}} failure */
  constructor({ kind, text = "", missed = [] }) {
    super(text);
    /** With it has gone any plan that it held. */
    this.endedWorker = false;
    this.kind = kind;
    /** The files that were looked for, and not found. */
    this.missed = missed;
  }
}

/** A file that is too large to write must not cost the plan.
 * @param {string} ask @param {{kind: string, isFatal?: boolean}} failure */
const isSurvived = (ask, { kind, isFatal }) => kind === "input" || (ask === "write" && !isFatal);

export class Engine {
  /** @type {?Worker} */
  #worker = null;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  /** Fails the request that is under way. @type {(failure: Failure) => void} */
  #fail = () => {};

  /**
   * @template {keyof Asks} Ask
   * @param {Ask} ask @param {Asks[Ask][0]} members @param {NamedBlob[]} files
   * @param {{onProgress?: (progress: Progress) => void, stop?: AbortSignal}} [hooks] After `stop`,
   *   a search still gives its best plan so far.
   * @returns {Promise<Asks[Ask][1]>}
   */
  ask(ask, members, files, { onProgress, stop } = {}) {
    const sendStop = () => this.#worker?.postMessage("stop");
    const send = () =>
      new Promise((resolve, reject) => {
        this.#fail = reject;
        this.#worker ??= new Worker(embedded.relayUrl);
        this.#worker.onerror = ({ message }) =>
          this.#end(new Failure({ kind: "internal", text: message }));
        this.#worker.onmessage = ({ data: { progress, reply } }) => {
          if (progress) onProgress?.(progress);
          else if (!reply.failure) resolve(reply);
          else if (isSurvived(ask, reply.failure)) reject(new Failure(reply.failure));
          else this.#end(new Failure(reply.failure));
        };
        this.#worker.postMessage({
          script: embedded.worker,
          wasm: embedded.wasm,
          files: files.map(({ id, name, blob }) => ({ id, name, blob })),
          request: { ...members, ask },
        });
        if (stop?.aborted) sendStop();
        stop?.addEventListener("abort", sendStop);
      });
    const answered = this.#queue
      .then(send)
      .finally(() => stop?.removeEventListener("abort", sendStop));
    this.#queue = answered.catch(() => {});
    return answered;
  }

  /** Gives up the request that is under way, with all that the worker holds. */
  abandon() {
    this.#end(new Failure({ kind: "abandoned" }));
  }

  /** Only a new worker gives memory back. @param {Failure} failure */
  #end(failure) {
    this.#worker?.terminate();
    this.#worker = null;
    failure.endedWorker = true;
    this.#fail(failure);
  }
}
