// A browser may end a page that takes too much memory. A reload must not then do the same again.

/** @import {Project} from "./project/project.js" */

const WORKS = /** @type {const} */ (["reading", "planning"]);

/** Storage may be forbidden, and the page works without. @param {(storage: Storage) => unknown} use */
function inStorage(use) {
  try {
    return use(sessionStorage);
  } catch {
    return null;
  }
}

/** @param {string} work */
const clear = (work) => inStorage((storage) => storage.removeItem(`gridtour-${work}`));

// A page that is left in good order gets this event, and one that crashes does not.
addEventListener("pagehide", () => WORKS.forEach(clear));

/** @template Value @param {typeof WORKS[number]} work @param {Project} project
 * @param {() => Promise<Value>} run */
export function guarded(work, project, run) {
  inStorage((storage) => storage.setItem(`gridtour-${work}`, project.id));
  return run().finally(() => clear(work));
}

/** What the page was doing with this project when it was last ended by force. @param {Project} project */
export const crashedWhile = (project) =>
  WORKS.find((work) => inStorage((storage) => storage.getItem(`gridtour-${work}`)) === project.id);
