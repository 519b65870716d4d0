// Builds dist/native/actionline-sample.
import { availableParallelism } from "node:os";
import { buildWithCmake, setUpNativeTools } from "./cmake.mjs";
import { fail } from "./launch.mjs";
import { fromRoot } from "./tools.mjs";

const missing = setUpNativeTools();
if (missing) fail(missing);
const settings = [
  "-DCMAKE_BUILD_TYPE=Release",
  "-DACTIONLINE_TOOLS=ON",
  `-DCMAKE_RUNTIME_OUTPUT_DIRECTORY_RELEASE=${fromRoot("dist/native")}`,
];
await buildWithCmake("core/cpp", "dist/native/build", settings, availableParallelism()).catch(({ message }) =>
  fail(message),
);
console.log("Built dist/native/actionline-sample");
