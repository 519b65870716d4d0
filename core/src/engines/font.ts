import inter from "@fontsource-variable/inter/files/inter-latin-wght-normal.woff2?inline";

/** The editor's typeface, in Latin letters. As bytes it loads under any content security policy. */
export const editorFont = (): FontFace =>
  new FontFace(
    "Inter Variable",
    Uint8Array.from(atob(inter.slice(inter.indexOf(",") + 1)), (letter) => letter.charCodeAt(0)),
    { weight: "100 900" },
  );
