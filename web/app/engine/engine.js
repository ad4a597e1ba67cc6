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

/**
 * Under Firefox, a worker now and then stalls as it starts another, so it is given up and replaced.
 * @param {number} patience In milliseconds. @returns {Promise<Worker>}
 */
const startWorker = (patience = 2000) =>
  new Promise((resolve, reject) => {
    const worker = new Worker(embedded.relayUrl);
    const timer = setTimeout(() => {
      worker.terminate();
      resolve(startWorker(2 * patience));
    }, patience);
    worker.onmessage = () => {
      clearTimeout(timer);
      resolve(worker);
    };
    worker.onerror = ({ message }) => {
      clearTimeout(timer);
      reject(new Failure({ kind: "internal", text: message }));
    };
    worker.postMessage({ script: embedded.worker });
  });

/** @typedef {{onProgress?: (progress: Progress) => void, stop?: AbortSignal}} Hooks */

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
   * @param {Hooks} [hooks] After `stop`, a search still gives its best plan so far.
   * @returns {Promise<Asks[Ask][1]>}
   */
  ask(ask, members, files, hooks = {}) {
    const answered = this.#queue.then(async () => {
      this.#worker ??= await startWorker();
      return this.#send(this.#worker, { ...members, ask }, files, hooks);
    });
    this.#queue = answered.catch(() => {});
    return answered;
  }

  /** Gives up the request that is under way, with all that the worker holds. */
  abandon() {
    this.#end(new Failure({ kind: "abandoned" }));
  }

  /** @param {Worker} worker @param {{ask: string}} request @param {NamedBlob[]} files
   * @param {Hooks} hooks */
  #send(worker, request, files, { onProgress, stop }) {
    const sendStop = () => worker.postMessage({ stop: true });
    return new Promise((resolve, reject) => {
      this.#fail = reject;
      worker.onerror = ({ message }) => this.#end(new Failure({ kind: "internal", text: message }));
      worker.onmessage = ({ data: { progress, reply } }) => {
        if (progress) onProgress?.(progress);
        else if (!reply.failure) resolve(reply);
        else if (isSurvived(request.ask, reply.failure)) reject(new Failure(reply.failure));
        else this.#end(new Failure(reply.failure));
      };
      const named = files.map(({ id, name, blob }) => ({ id, name, blob }));
      worker.postMessage({ wasm: embedded.wasm, files: named, request });
      if (stop?.aborted) sendStop();
      stop?.addEventListener("abort", sendStop);
    }).finally(() => stop?.removeEventListener("abort", sendStop));
  }

  /** Only a new worker gives memory back. @param {Failure} failure */
  #end(failure) {
    this.#worker?.terminate();
    this.#worker = null;
    failure.endedWorker = true;
    this.#fail(failure);
  }
}
