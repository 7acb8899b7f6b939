export { agents, orders } from "./many-agents.js";
export { features } from "./features.js";
