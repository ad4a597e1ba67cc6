// Every setting, in plain words. A field's name is its key in a job file.

/**
 * @typedef {object} Field
 * @property {string} label
 * @property {"number" | "time" | "text" | "place" | "places" | "end" | "shift" | "tiles"
 *   | "costs" | "flag" | "choice" | "own"} kind What is typed or chosen. `own`: a view of its own.
 * @property {string} [hint]
 * @property {string} [blank] What holds if nothing is given.
 * @property {Record<string, string>} [choices] By the job file's words.
 * @property {boolean} [isWide]
 */

const ENCODINGS = {
  "windows-1252": "Western",
  "windows-1250": "Central European",
  "windows-1251": "Cyrillic",
  "utf-16": "UTF-16 (Excel's Unicode text)",
  shift_jis: "Japanese",
  gb18030: "Chinese",
  "euc-kr": "Korean",
};

/** @type {Record<string, Field>} */
const FIELDS = {
  map: { label: "Floor", kind: "own" },
  targets: { label: "Stops", kind: "own" },
  bins: { label: "Table of bins", kind: "own", hint: "It gives each location an x and a y" },
  columns: { label: "Columns", kind: "own" },
  keep_out: { label: "Keep-out mask", kind: "own" },
  speed_mask: { label: "Speed mask", kind: "own" },
  links: { label: "Lifts, stairs and teleports", kind: "own" },
  layer: { label: "Tile layer", kind: "own" },
  objects: { label: "Objects to visit", kind: "text", blank: "a layer or class" },
  wall_tiles: { label: "Wall tiles", kind: "tiles", blank: "such as 2-9,12" },
  floor_tiles: { label: "Floor tiles", kind: "tiles", blank: "all the others" },
  tile_costs: { label: "Slow tiles", kind: "costs", blank: "such as 7=5; 8=2" },
  format: {
    label: "Read the floor as",
    kind: "choice",
    blank: "What its name suggests",
    isWide: true,
    choices: {
      layout: "A spreadsheet of bins and aisles",
      tiles: "A table of tile numbers",
      text: "A text map",
      tiled: "A Tiled level",
      ros: "A ROS map",
      image: "A picture",
      movingai: "A MovingAI map",
      tsplib: "A TSPLIB instance",
    },
  },
  encoding: { label: "Text encoding", kind: "choice", blank: "UTF-8", choices: ENCODINGS },
  targets_encoding: {
    label: "Encoding of the stops",
    kind: "choice",
    blank: "The same",
    choices: { "utf-8": "UTF-8", ...ENCODINGS },
  },

  start: { label: "Start at", kind: "place", blank: "the best place" },
  end: { label: "Finish", kind: "end" },
  depots: {
    label: "Depots",
    kind: "places",
    blank: "none",
    hint: "Where loads are taken. A place is a name on the floor, or x,y; put ; between several",
    isWide: true,
  },
  agents: {
    label: "Pickers or robots",
    kind: "number",
    blank: "1",
    hint: "Plans call them agents",
  },
  orders_per_trip: { label: "Orders on a cart", kind: "number", blank: "no limit" },
  capacity: { label: "Most load on a cart", kind: "number", blank: "no limit" },
  cell_size: { label: "Side of a cell", kind: "number", blank: "in metres" },
  speed: { label: "Speed", kind: "number", blank: "metres a second" },
  time_limit: { label: "Seconds to search", kind: "number", blank: "to suit the job" },
  objective: {
    label: "Aim for",
    kind: "choice",
    isWide: true,
    choices: {
      total: "The least distance in all",
      longest: "The shortest longest route",
      finish: "The earliest finish",
      agents: "The fewest pickers or robots",
      prize: "The most in prizes",
    },
  },

  shift: { label: "Shift", kind: "shift", blank: "such as 06:00-14:00", isWide: true },
  service: { label: "Seconds at each stop", kind: "time", blank: "0" },
  depot_time: { label: "Seconds at a depot", kind: "time", blank: "0" },

  group_by: { label: "One plan for each", kind: "own" },
  range: { label: "Longest trip", kind: "number", blank: "no limit", hint: "As a battery allows" },
  prize: {
    label: "Prize at each stop",
    kind: "number",
    blank: "none",
    hint: "Stops become optional",
  },
  snap: { label: "Move stops off walls, by up to", kind: "number", blank: "0", isWide: true },
  levels: { label: "Locations have levels", kind: "flag", hint: "12-034-B is at the bin 12-034" },
  beside: { label: "Serve a stop on a wall from beside it", kind: "flag" },
  allow_unserved: { label: "Leave out stops that cannot be served", kind: "flag" },
  list_unserved: { label: "End the stop list with those left out", kind: "flag" },

  moves: {
    label: "Steps",
    kind: "choice",
    blank: "As suits the floor",
    isWide: true,
    choices: {
      four: "Four ways",
      eight: "Eight ways",
      king: "Eight ways, all of one length",
      "diagonal-only": "Only diagonally",
      knight: "As a knight",
    },
  },
  path: {
    label: "Path",
    kind: "choice",
    choices: { cells: "Cell by cell", corners: "Corners only", smooth: "Smooth", none: "None" },
  },
  metric: {
    label: "Distance, with no floor",
    kind: "choice",
    blank: "Straight",
    choices: { manhattan: "City blocks", chebyshev: "As a king" },
  },
  cut_corners: { label: "Diagonal steps may brush a wall", kind: "flag" },
  avoid: {
    label: "Keep out of each other's way",
    kind: "flag",
    hint: "For robots the size of a cell",
  },

  clearance: {
    label: "Clearance from walls",
    kind: "number",
    blank: "0",
    hint: "The robot's radius",
  },
  inflation: { label: "Prefer to keep this far", kind: "number", blank: "0" },
  unknown: {
    label: "Unknown cells are",
    kind: "choice",
    choices: { wall: "Walls", floor: "Floor" },
    isWide: true,
  },

  strategy: {
    label: "Order of the stops",
    kind: "choice",
    choices: {
      auto: "The best that is found",
      exact: "The best, with a proof",
      nearest: "Nearest first",
      given: "As they are given",
    },
  },
  seed: { label: "Seed", kind: "number", blank: "1" },
  compare: { label: "Compare with simple methods", kind: "flag" },
};

/** @param {string} key @returns {Field | undefined} */
export const fieldNamed = (key) => (Object.hasOwn(FIELDS, key) ? FIELDS[key] : undefined);

/** The same, for a key that is known to have one. @param {string} key */
export const fieldOf = (key) => FIELDS[key];

/** What a table's columns may be read as, in the order of their lists. @type {Record<string, string>} */
export const ROLES = {
  location: "Location",
  x: "x",
  y: "y",
  order: "Order",
  load: "Load",
  name: "Name",
  z: "z",
  due: "Back at a depot by",
  release: "Released at",
  earliest: "Not before",
  latest: "Not after",
  service: "Time at the stop",
  rank: "Rank in a trip",
  after: "Comes after",
  prize: "Prize",
  sequence: "Given sequence",
  yaw: "Heading",
  to: "Deliver to",
  to_x: "Deliver to x",
  to_y: "Deliver to y",
  to_z: "Deliver to z",
  to_service: "Time at the delivery",
  to_earliest: "Deliver not before",
  to_latest: "Deliver not after",
};
