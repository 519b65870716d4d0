// Font files, for the editor and the command line. It is not a published entry.
export { type FontPage, readBitmapFont } from "./bmfont.js";
export { readFontFile } from "./font-file.js";
