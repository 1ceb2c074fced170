// Looking things up in what the build knows.

/** @import { Catalog } from "./types.js" */

/**
 * @param {Pick<Catalog, "agents">} catalog
 * @param {string} id
 */
export const agentName = ({ agents }, id) => agents.find((agent) => agent.id === id)?.name ?? id;
