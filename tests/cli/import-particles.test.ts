import { expect, test } from "vitest";
import { emitterFile } from "../atlas/emitter-file";
import { png } from "../e2e/png";
import { workspace } from "./program";

const { run } = workspace({
  "fx/fire.plist": emitterFile({ textureFileName: "spark.png" }),
  "fx/spark.png": png(["R"], 2),
  "alone/fire.plist": emitterFile({ textureFileName: "spark.png" }),
});

test("a particle file becomes a project that plays, with the image that lies beside it", () => {
  expect(run("import", "fx/fire.plist", "-o", "fire.actionline")).toMatchObject({ status: 0, stderr: "" });
  expect(run("validate", "fire.actionline").status).toBe(0);
  const { assets, nodes } = JSON.parse(run("import", "fx/fire.plist").stdout);
  expect(assets).toEqual([{ id: nodes[1].frame, uri: `data:image/png;base64,${png(["R"], 2).toString("base64")}` }]);
});

test("an image that is not there is named", () => {
  expect(run("import", "alone/fire.plist").stderr).toContain('a soft dot stands in for its image "spark.png"');
});
