import { create } from "zustand";
import { host } from "../host/current";
import type { RecentFile } from "../host/host";

/** Newest first. */
export const useRecent = create<{ files: RecentFile[] }>(() => ({ files: [] }));

/** A browser that allows no storage has no recent files. */
export async function refreshRecent(): Promise<void> {
  useRecent.setState({ files: await host.recentFiles().catch(() => []) });
}
