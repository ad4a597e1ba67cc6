import { Engine } from "./engine.js";

/** The planner has a worker of its own, so that files can be read during a search. */
export const reader = new Engine();
