// The editor's typeface, in Latin letters, as a `data:` URI. It is a chunk of its own, which only games with text load.
export { default } from "@fontsource-variable/inter/files/inter-latin-wght-normal.woff2?inline";
