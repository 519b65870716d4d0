import type { Command, MenuEntry } from "./command";

export const CODE_COMMANDS: Command[] = [];

export const CODE_FILE_MENU: MenuEntry[] = [];
export const CODE_BLOCK_MENU: MenuEntry[] = [];
