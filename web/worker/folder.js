// The job's files, as the library sees them.

/** @import {FileSystem} from "./emscripten.js" */
/** @import {NamedBlob} from "../app/engine/messages.js" */

const JOB_FOLDER = "/job";
const OWN_FOLDERS = /^\/(out|tmp|dev)(\/|$)/;

/** A browser gives files no folders, so whatever path a job or a map names, the last part counts. */
export class Folder {
  /** The id of each file that is here, by its name. @type {Map<string, string>} */
  #ids = new Map();
  /** The files that the library has looked for in vain. @type {Set<string>} */
  missed = new Set();
  /** The paths that found their file only by its last part. @type {Set<string>} */
  redirected = new Set();

  /** @param {FileSystem} system */
  constructor(system) {
    this.system = system;
    system.mkdir(JOB_FOLDER);
    system.mkdir("/out");
    system.chdir(JOB_FOLDER);
    for (const call of /** @type {const} */ (["open", "stat"])) {
      const original = system[call].bind(system);
      system[call] = (path, ...rest) => original(this.#find(path), ...rest);
    }
  }

  /** Holds just these from now on. @param {NamedBlob[]} files */
  async hold(files) {
    for (const [name, id] of this.#ids) {
      if (files.some((file) => file.name === name && file.id === id)) continue;
      this.system.unlink(`${JOB_FOLDER}/${name}`);
      this.#ids.delete(name);
    }
    for (const { name, id, blob } of files) {
      if (this.#ids.has(name)) continue;
      const bytes = new Uint8Array(await blob.arrayBuffer());
      this.#ids.set(name, id);
      this.system.writeFile(`${JOB_FOLDER}/${name}`, bytes, { canOwn: true });
    }
    this.missed.clear();
    this.redirected.clear();
  }

  /** Takes a file that the library has written. @param {string} path */
  collect(path) {
    const bytes = this.system.readFile(path);
    this.system.unlink(path);
    return bytes;
  }

  /** @param {string} path */
  #find(path) {
    if (OWN_FOLDERS.test(path)) return path;
    const wanted = path.split(/[/\\]/).at(-1) ?? "";
    const isAlike = (/** @type {string} */ name) => name.toLowerCase() === wanted.toLowerCase();
    const name = this.#ids.has(wanted) ? wanted : [...this.#ids.keys()].find(isAlike);
    if (name === undefined) this.missed.add(wanted);
    else if (![name, `./${name}`, `${JOB_FOLDER}/${name}`].includes(path))
      this.redirected.add(path);
    return `${JOB_FOLDER}/${name ?? wanted}`;
  }
}
