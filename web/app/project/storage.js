// Projects are kept in the browser's own database, so that a reload or a crash loses nothing.

/** @import {Project, SourceFile} from "./project.js" */

/** @typedef {Omit<Project, "files"> & {files: Omit<SourceFile, "blob">[], savedAt: number}} Kept */

/** @template Value @param {IDBRequest<Value>} request @returns {Promise<Value>} */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @type {Promise<IDBDatabase> | undefined} */
let opened;

function open() {
  const opening = indexedDB.open("gridtour", 1);
  opening.onupgradeneeded = () => {
    opening.result.createObjectStore("projects", { keyPath: "id" });
    // Apart, so that a keystroke does not write the files again.
    opening.result.createObjectStore("blobs");
  };
  return resultOf(opening);
}

/**
 * @template Value @param {IDBTransactionMode} mode
 * @param {(projects: IDBObjectStore, blobs: IDBObjectStore) => Promise<Value>} work
 */
async function transact(mode, work) {
  opened ??= open();
  const transaction = (await opened).transaction(["projects", "blobs"], mode);
  const ended = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  const working = work(transaction.objectStore("projects"), transaction.objectStore("blobs"));
  return (await Promise.all([working, ended]))[0];
}

/** @param {IDBObjectStore} projects @returns {Promise<Kept[]>} */
const allIn = (projects) => resultOf(projects.getAll());

/** @param {IDBObjectStore} projects @param {IDBObjectStore} blobs */
async function dropUnusedBlobs(projects, blobs) {
  const used = new Set((await allIn(projects)).flatMap(({ files }) => files.map(({ id }) => id)));
  for (const id of await resultOf(blobs.getAllKeys())) {
    if (!used.has(String(id))) blobs.delete(id);
  }
}

/** @param {Project} project */
export const keep = (project) =>
  transact("readwrite", async (projects, blobs) => {
    const files = project.files.map(({ id, name, survey }) => ({ id, name, survey }));
    projects.put({ ...project, files, savedAt: Date.now() });
    const held = new Set(await resultOf(blobs.getAllKeys()));
    const added = project.files.filter(({ id }) => !held.has(id));
    for (const { id, blob } of added) blobs.put(blob, id);
    if (added.length > 0) await dropUnusedBlobs(projects, blobs);
  });

/** @param {string} id */
export const forget = (id) =>
  transact("readwrite", (projects, blobs) => {
    projects.delete(id);
    return dropUnusedBlobs(projects, blobs);
  });

/** The latest first. */
export const keptProjects = async () =>
  (await transact("readonly", allIn)).sort((a, b) => b.savedAt - a.savedAt);

/** @param {string} id @returns {Promise<?Project>} */
export const recall = (id) =>
  transact("readonly", async (projects, blobs) => {
    /** @type {Kept | undefined} */
    const kept = await resultOf(projects.get(id));
    if (!kept) return null;
    const files = kept.files.map(async (it) => ({ ...it, blob: await resultOf(blobs.get(it.id)) }));
    return { ...kept, files: await Promise.all(files) };
  });
