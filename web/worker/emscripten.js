// The part of Emscripten's module that the worker uses. Its script comes before the worker's own.

/**
 * @typedef {object} FileSystem
 * @property {(path: string) => void} mkdir
 * @property {(path: string) => void} chdir
 * @property {(path: string) => void} unlink
 * @property {(path: string, bytes: Uint8Array, options?: {canOwn: boolean}) => void} writeFile
 * @property {(path: string) => Uint8Array<ArrayBuffer>} readFile
 * @property {(path: string, ...rest: unknown[]) => unknown} open
 * @property {(path: string, ...rest: unknown[]) => unknown} stat
 *
 * @typedef {object} Engine
 * @property {FileSystem} FS
 * @property {(text: string) => number} stringToNewUTF8
 * @property {(address: number) => string} UTF8ToString
 * @property {(address: number) => void} _free
 * @property {(request: number) => number} _gridtour_answer
 *
 * @typedef {{wasmBinary: ArrayBuffer, showProgress: (progress: string) => boolean}} Settings
 */

export const { createEngine } =
  /** @type {{createEngine: (settings: Settings) => Promise<Engine>}} */ (
    /** @type {unknown} */ (globalThis)
  );
