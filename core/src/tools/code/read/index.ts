// Code for the Cocos engines as clips. Each language's parser loads when it is first needed.
export { decodeSource } from "./decode.js";
export type { ReadOptions, SourceFile } from "./options.js";
export { type CodeReading, readCode } from "./read.js";
export type { Finding } from "./report.js";
export { gameSources } from "./source-files.js";
