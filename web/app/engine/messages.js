// The types of what passes between the page and the library: see web/engine/requests.hpp.
// Any text that the library words may hold mentions of keys, as \u0001name=value\u0002.

/**
 * @typedef {Record<string, unknown>} Job The keys of a job file.
 * @typedef {{id: string, name: string, blob: Blob}} NamedBlob
 * @typedef {{wasm: Blob, files: NamedBlob[], request: object}} Envelope
 * @typedef {Uint8Array<ArrayBuffer>} Bytes
 *
 * @typedef {object} Description
 * @property {string} version
 * @property {Record<string, string>} options The command's, for each key of a job.
 * @property {string[]} roles What a table's columns may be read as.
 *
 * @typedef {"workbook" | "archive" | "job" | "level" | "tileset" | "picture" | "ros" | "waypoints"
 *   | "map" | "layout" | "tiles" | "table" | "bins" | "other"} Use
 *
 * @typedef {object} Survey
 * @property {Use} use
 * @property {number} [weight] Of several with one use, the heaviest is the likeliest.
 * @property {boolean} [isSure] Its headers are the usual ones for places.
 * @property {{name: string, use: Use, weight?: number, isSure?: boolean}[]} [sheets]
 * @property {{name: string, tiles: [tile: number, count: number][]}[]} [layers]
 * @property {string[]} [objects]
 * @property {Job} [job]
 * @property {Record<string, Bytes>} [attachments] What an archive holds.
 *
 * @typedef {{line: number, cells: string[]}} Row
 *
 * @typedef {object} Table
 * @property {Row} header
 * @property {Row[]} rows The first few, and those that were asked for.
 * @property {Record<string, string>} read The header that each role is read from.
 * @property {Record<string, string>} likely
 * @property {boolean} needsLevels Its locations are bins' names with more after them.
 *
 * @typedef {object} FloorFacts
 * @property {number} width
 * @property {number} height
 * @property {[number, number]} origin The position of the map's top left corner.
 * @property {[number, number]} step How a position changes from cell to cell.
 * @property {boolean} inMetres
 * @property {string} moves
 * @property {[x: number, y: number, name: string][]} bins
 * @property {?Job} places Those that the map's own file gives; null if they are very many.
 *
 * @typedef {[x: number, y: number, kind: "start" | "end" | "depot" | "target"]} Mark
 * @typedef {{targets: number, marks: Mark[], warnings: string[], redirected: string[],
 *   fault?: string}} Preview
 * @typedef {{cost?: string, bound?: string, done: number, groups: number}} Progress
 *
 * @typedef {object} Headline
 * @property {string} cost
 * @property {number} value
 * @property {string} quality
 * @property {boolean} isOptimal
 * @property {{name: string, cost: string, value: number}[]} baselines
 *
 * @typedef {object} Unserved
 * @property {number} target
 * @property {string} group
 * @property {number} line In the table; 0 if there is none.
 * @property {string} name
 * @property {string} reason
 * @property {string} hint
 *
 * @typedef {{line: number[], jumps: number[]}} Route
 *
 * @typedef {object} Outcome
 * @property {number} stops
 * @property {number} plans
 * @property {number} infeasible
 * @property {number} unknown
 * @property {boolean} mayLeaveOut
 * @property {boolean} isJammed
 * @property {boolean} wasStopped
 * @property {Headline} [headline] Absent, like the summary, if nothing has a plan.
 * @property {[label: string, text: string][]} [summary]
 * @property {{count: number, listed: Unserved[]}} unserved
 * @property {string[]} warnings
 * @property {Route[]} routes
 * @property {[x: number, y: number][]} failed Where the stops that are at fault lie.
 * @property {Record<string, string>} withheld Outputs that cannot be had, and why.
 *
 * @typedef {object} Asks For each request, its members and its reply.
 * @property {[{}, Description]} describe
 * @property {[{file: string}, Survey]} survey
 * @property {[{job: Job, floor: Job, key: string, lines: number[]}, Table]} table
 * @property {[{job: Job, travel: Job},
 *   {floor: ?FloorFacts, attachments: {cells: Bytes, letters?: Bytes}}]} floor
 * @property {[{job: Job}, Preview]} job
 * @property {[{job: Job}, Outcome]} plan
 * @property {[{output: string, name: string}, {attachments: {file: Bytes}}]} write
 * @property {[{names: string[]}, {attachments: {file: Bytes}}]} pack
 */

export {};
