import { Refusal } from "../../edits/doc";
import { channelOfProperty } from "../../edits/poses/channels";
import type { CopiedPose } from "./transfer";

// Poses on the clipboard.

export const POSE_FORMAT = "actionline-poses";

export const posesAsText = (poses: CopiedPose[]): string => JSON.stringify({ format: POSE_FORMAT, poses });

function areValues(values: unknown): boolean {
  const fits = ([property, value]: [string, unknown]): boolean => {
    const channel = channelOfProperty(property);
    return !!channel && (channel.stepped ? typeof value !== "object" || value === null : Number.isFinite(value));
  };
  return typeof values === "object" && !!values && Object.entries(values).every(fits);
}

export function posesIn(data: object): CopiedPose[] {
  const { poses } = data as { poses?: (Partial<CopiedPose> | null)[] };
  if (!Array.isArray(poses)) throw new Refusal("Cannot paste: the text has no list of poses");
  const damaged = poses.findIndex(
    (pose) =>
      !(
        typeof pose?.node === "string" &&
        Number.isFinite(pose.after) &&
        pose.after! >= 0 &&
        areValues(pose.values) &&
        areValues(pose.rest)
      ),
  );
  if (damaged >= 0) throw new Refusal(`Cannot paste: pose ${damaged + 1} of the text is damaged`);
  return poses as CopiedPose[];
}
