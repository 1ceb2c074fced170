import { descriptionOf } from "./lookup.js";

/** @param {string} id */
export const agentName = (id) => descriptionOf(id).name;
