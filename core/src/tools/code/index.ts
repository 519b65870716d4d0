// Clips as code for the Cocos engines.
export { type KeptCode, keptCode } from "./kept.js";
export { type Caution, CodeError } from "./write/job.js";
export { type Engine, writeCode } from "./write/write.js";
