import { spawn, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { installFromDebian } from "./debian.mjs";
import { fromRoot } from "./tools.mjs";

/** @param {string} command */
const runs = (command) => spawnSync(command, ["--version"]).status === 0;

const RAPIDJSON_FOLDERS = ["/usr/include", "/usr/local/include", "/opt/homebrew/include"];

/** What the C++ runtime needs, each with its Debian package. @type {[name: string, debian: string, isThere: () => boolean][]} */
const NEEDS = [
  ["a C++ compiler (or CXX set to one)", "g++", () => runs(process.env.CXX ?? "c++")],
  ["CMake", "cmake", () => runs("cmake")],
  ["make or Ninja", "make", () => runs("ninja") || runs("make")],
  [
    "RapidJSON (or ACTIONLINE_RAPIDJSON set to the folder that holds its folder)",
    "rapidjson-dev",
    () => !!process.env.ACTIONLINE_RAPIDJSON || RAPIDJSON_FOLDERS.some((folder) => existsSync(`${folder}/rapidjson`)),
  ],
];

/** Installs what the C++ runtime needs, where it can. Returns a sentence on what is still missing, or "". */
export function setUpNativeTools() {
  for (const [, debian, isThere] of NEEDS) installFromDebian([debian], isThere);
  const missing = NEEDS.filter(([, , isThere]) => !isThere()).map(([name]) => name);
  return missing.length ? `The C++ runtime needs ${missing.join(", and ")}.` : "";
}

/**
 * Runs CMake, and holds its output back unless it fails.
 * @param {string[]} args
 * @returns {Promise<void>}
 */
function cmake(...args) {
  const child = spawn("cmake", args, { cwd: fromRoot("") });
  const stop = () => child.kill();
  process.once("exit", stop);
  let output = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (output += text));
  return new Promise((resolve, reject) => {
    child.on("error", reject);
    child.on("close", (status) => {
      process.off("exit", stop);
      if (status === 0) resolve();
      else reject(new Error(`cmake ${args.join(" ")} failed:\n${output}`));
    });
  });
}

/**
 * Configures a CMake project at once, and resolves when it is built.
 * @param {string} source
 * @param {string} folder
 * @param {string[]} settings
 * @param {number} jobs
 */
export function buildWithCmake(source, folder, settings, jobs) {
  const { ACTIONLINE_RAPIDJSON: rapidjson } = process.env;
  const isNew = !existsSync(fromRoot(`${folder}/CMakeCache.txt`));
  const args = [
    ...["-S", source, "-B", folder, ...settings],
    ...(isNew && runs("ninja") ? ["-G", "Ninja"] : []),
    ...(rapidjson ? [`-DACTIONLINE_RAPIDJSON=${rapidjson}`] : []),
  ];
  // The build must be under way before the caller blocks on other tools.
  const { status, stdout, stderr } = spawnSync("cmake", args, { cwd: fromRoot(""), encoding: "utf8" });
  if (status !== 0) return Promise.reject(new Error(`cmake ${args.join(" ")} failed:\n${stdout}${stderr}`));
  return cmake("--build", folder, "--config", "Release", "--parallel", `${jobs}`);
}

export const NATIVE_TESTS = "dist/native-tests";

/** The runtime and its test programs, under the sanitizers. */
export const buildNativeTests = () =>
  buildWithCmake("tests/native", NATIVE_TESTS, [], Number(process.env.CMAKE_BUILD_PARALLEL_LEVEL ?? 2));
