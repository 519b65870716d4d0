import type { Asset } from "@actionline/core";
import { layoutText, textArt, textImage, textStyleOf } from "@actionline/core/scene";
import { type ReactElement, useEffect, useRef } from "react";
import { addText } from "../../edits/create";
import { editNode } from "../../edits/nodes/rest-pose";
import { carryFont } from "../../gestures/carry-art";
import { useArt } from "../../state/art";
import { commit, commitNode } from "../../state/document";
import type { LoadedFont } from "../../state/fonts";
import { selectedNodes } from "../../state/scene";
import { carrier } from "../common/carrier";
import { AssetHeading } from "./AssetHeading";

const [WIDTH, HEIGHT, DETAIL] = [170, 34, 2];

/** Words that the font can show. A bitmap font may have only digits or capitals. */
function sampleOf(font: LoadedFont, pages: Asset[]): string {
  const canShow = (text: string): boolean =>
    [...text].every((letter) => letter === " " || font.has(letter.codePointAt(0)!));
  const codes = pages[0]!.font!.glyphs?.slice(0, 10).map(({ code }) => code) ?? [];
  return (
    ["Level 123", "LEVEL 123", "Level", "LEVEL", "0123456789"].find(canShow) ??
    (String.fromCodePoint(...codes).trim() || "Text")
  );
}

function Sample({ font, text }: { font: LoadedFont; text: string }): ReactElement {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const node = { id: "", fontSize: 24, shrink: true, width: WIDTH - 12, height: HEIGHT };
    const art = textArt(node, layoutText(text, textStyleOf(node), font));
    const context = canvas.current!.getContext("2d")!;
    context.reset();
    context.drawImage(textImage(art, DETAIL).canvas, DETAIL * (6 + art.x - art.margin), DETAIL * (art.y - art.margin));
  }, [font, text]);
  return <canvas ref={canvas} width={DETAIL * WIDTH} height={DETAIL * HEIGHT} />;
}

/** A font. A bitmap font's further pages have a heading only while they need relinking. */
export function FontItem({ name, pages }: { name: string; pages: Asset[] }): ReactElement {
  const font = useArt(({ fonts }) => fonts.get(name));
  const faults = useArt((art) => art.faults);
  const text = font && sampleOf(font, pages);
  const look = { font: name, text, ...(pages[0]!.font!.size && { fontSize: pages[0]!.font!.size }) };
  function use(): void {
    const texts = selectedNodes().filter(({ kind }) => kind === "text");
    if (!texts.length) return void commitNode("Add text", (doc) => addText(doc, look));
    commit("Change Font", (doc) =>
      texts.reduce((each, { node }) => editNode(each, node.id, (old) => ({ ...old, font: name })), doc),
    );
  }
  return (
    <>
      <AssetHeading asset={pages[0]!} title={name} />
      {pages.slice(1).map((page) => faults.has(page.id) && <AssetHeading key={page.id} asset={page} />)}
      {font && (
        <button
          type="button"
          className="asset-font"
          aria-label={`The font ${name}`}
          title={`${name}. Click to give it to the selected texts, or drag it to the stage for a new one.`}
          {...carrier(() => carryFont(look), use)}
        >
          <Sample font={font} text={text!} />
        </button>
      )}
    </>
  );
}
