// Files that are dropped or chosen become part of a project, each in its likeliest place.

/** @import {Job, Use} from "../engine/messages.js" */
/** @import {Project, SourceFile} from "./project.js" */
/** @import {Source} from "./sources.js" */

import { reader } from "../engine/reader.js";
import { notify } from "../store.js";
import { plainTextOf } from "../wording.js";
import { newId, newProject, withKeys } from "./project.js";
import { sourcesIn, withColumnsMatched, withMap, withTable } from "./sources.js";

const MOST_BYTES = 500e6;
const FILE_KEYS = ["map", "targets", "bins", "keep_out", "speed_mask"];
const MASK_NAMES = { keep_out: /keep.?out/i, speed_mask: /speed/i };

/** @param {string} path */
const lastPartOf = (path) => path.split(/[/\\]/).at(-1) ?? path;

/** Archives are unpacked. What cannot be read is left out, with a notice.
 * @param {File[]} given @returns {Promise<SourceFile[]>} */
export async function surveyed(given) {
  /** @type {Map<string, SourceFile>} */
  const files = new Map();
  const waiting = given.map((file) => ({ file, isPacked: false }));
  for (const { file, isPacked } of waiting) {
    const name = lastPartOf(file.name);
    try {
      if (file.size > MOST_BYTES) {
        throw new Error(`${name} is past this page's limit of ${MOST_BYTES / 1e6} MB for a file.`);
      }
      if (files.has(name)) throw new Error(`Two files are named ${name}; the second is left out.`);
      // A copy, since a browser refuses to read a file that has been saved again meanwhile.
      const own = { id: newId(), name, blob: new Blob([await file.arrayBuffer()]) };
      const { attachments, ...survey } = await reader.ask("survey", { file: name }, [own]);
      if (!attachments) files.set(name, { ...own, survey });
      for (const [part, bytes] of Object.entries(isPacked ? {} : (attachments ?? {}))) {
        waiting.push({ file: new File([bytes], part), isPacked: true });
      }
    } catch (error) {
      notify(error instanceof DOMException ? `${name} cannot be read.` : plainTextOf(error));
    }
  }
  return [...files.values()];
}

/** @param {Source} a @param {Source} b */
const byWeight = (a, b) => (b.weight ?? 0) - (a.weight ?? 0);

/** @param {Source[]} sources @param {Use[]} uses In order of preference. */
const firstOf = (sources, uses) =>
  uses.flatMap((use) => sources.filter((source) => source.use === use).sort(byWeight)).at(0);

/** @param {Source} source */
const maskKeyOf = ({ use, file }) =>
  use === "ros" && Object.entries(MASK_NAMES).find(([, name]) => name.test(file.name))?.[0];

/** @param {Source[]} added @param {SourceFile[]} all */
function likelyMap(added, all) {
  const hasOwner = all.some(({ survey }) => survey.use === "ros" || survey.use === "level");
  const maps = added.filter((source) => !maskKeyOf(source));
  const map = firstOf(maps, ["ros", "level", "map", "layout", "tiles"]);
  return map ?? (hasOwner ? undefined : firstOf(maps, ["picture"]));
}

/** @param {Project} project It has the files already. @param {Source[]} added */
async function withSources(project, added) {
  let { job } = project;
  const isInUse = (/** @type {Source} */ { file }) =>
    FILE_KEYS.some((key) => project.job[key] === file.name);
  // A newer copy of a file takes the old one's place, and nothing else changes.
  const fresh = added.filter((source) => !isInUse(source));
  const unknown = fresh.filter(({ use, sheet }) => use === "other" && !sheet);
  const map = likelyMap(fresh, project.files) ?? (job.map ? undefined : unknown.at(0));
  const bins = firstOf(fresh, ["bins"]);
  const table = firstOf(fresh, ["table", "waypoints"]);
  const isStray = table?.use === "table" && !table.isSure && typeof job.targets === "string";
  const targets = isStray ? undefined : table;
  if (isStray)
    notify(`${table.file.name} is not in use yet. If it holds stops, choose it under “Stops”.`);
  // A table of bins that came first was taken for the stops.
  const isTheStops = (/** @type {Source} */ { file, sheet, use }) =>
    use === "bins" && file.name === job.targets && sheet === job.targets_sheet;
  const early = sourcesIn(project.files).find(isTheStops);
  if (early && targets?.use === "table" && !job.bins) job = withTable(job, "bins", early);
  if (targets) job = withTable(job, "targets", targets);
  if (bins) job = withTable(job, typeof job.targets === "string" ? "bins" : "targets", bins);
  if (map) job = withMap(job, map);
  for (const source of fresh) {
    const key = maskKeyOf(source);
    if (key) job = withKeys(job, { [key]: source.file.name });
  }
  const isChanged = map || targets || bins;
  return { ...project, job: isChanged ? await withColumnsMatched({ ...project, job }) : job };
}

/** @param {Job} job */
function withoutFolders(job) {
  const named = FILE_KEYS.filter((key) => typeof job[key] === "string");
  return withKeys(job, Object.fromEntries(named.map((key) => [key, lastPartOf(String(job[key]))])));
}

/**
 * A job file begins a new project, and so does a new floor for an example.
 * @param {?Project} current @param {SourceFile[]} files At least one. @returns {Promise<Project>}
 */
export function withFiles(current, files) {
  const jobFile = files.find(({ survey }) => survey.job);
  const added = files.filter(({ survey }) => !survey.job);
  const sources = sourcesIn(added);
  const map = likelyMap(sources, added);
  const isNew = !current || (current.isExample && map !== undefined);
  const others = (isNew ? [] : current.files).filter(
    (old) => !added.some(({ name }) => name === old.name),
  );
  const all = [...others, ...added];
  if (jobFile) {
    const job = withoutFolders(jobFile.survey.job ?? {});
    const title =
      typeof job.map === "string" && jobFile.name === "job.json" ? job.map : jobFile.name;
    return Promise.resolve({ ...newProject(title, job), files: all });
  }
  const project = isNew ? newProject((map?.file ?? files[0]).name) : current;
  return withSources({ ...project, files: all }, sources);
}
