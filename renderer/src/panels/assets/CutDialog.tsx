import type { Asset } from "@actionline/core";
import { drawnCanvas } from "@actionline/core/scene";
import { type FormEvent, type ReactElement, useMemo, useState } from "react";
import { assetsOf } from "../../edits/assets/assets";
import { type Cut, cutImage, gridOf, isCuttable, nodesShowing } from "../../edits/assets/cut";
import { type Size, sizeText } from "../../edits/assets/fit";
import {
  type Grid,
  gridFault,
  Ink,
  keptCells,
  leftOver,
  withCellsFitted,
  withCountsFitted,
} from "../../edits/assets/grid";
import { guessGrid } from "../../edits/assets/guess-grid";
import { quotedList } from "../../edits/tell";
import { faultOf, fileNameOf, imageOf, useArt } from "../../state/art";
import { showCutDialog, useCutting } from "../../state/cutting";
import { commit, useDocument } from "../../state/document";
import { showImported } from "../../state/view";
import { FormChoices, Modal } from "../../ui/Modal";
import { FramePlayer, GridView } from "./GridView";
import "./cut.css";

const NUMBERS = {
  columns: { label: "Columns", least: 1, fit: withCellsFitted },
  rows: { label: "Rows", least: 1, fit: withCellsFitted },
  width: { label: "Cell width", least: 1, fit: withCountsFitted },
  height: { label: "Cell height", least: 1, fit: withCountsFitted },
  margin: { label: "Margin", least: 0, fit: undefined },
  spacing: { label: "Spacing", least: 0, fit: undefined },
};

type NumberKey = keyof typeof NUMBERS;

const close = (): void => showCutDialog(undefined);

function inkOf(image: HTMLImageElement): Ink {
  const { width, height } = image;
  const canvas = drawnCanvas(width, height, (context) => context.drawImage(image, 0, 0, width, height));
  return new Ink(canvas.getContext("2d")!.getImageData(0, 0, width, height));
}

/** The last grid, with the cells that an image has gained or lost since. Else a guess. */
function firstGrid(asset: Asset, ink: Ink): Grid {
  const last = gridOf(asset);
  const grid = last && withCountsFitted(last, ink.image);
  return grid && !gridFault(grid, ink.image) ? grid : guessGrid(ink, fileNameOf(asset));
}

function summaryOf({ grid, cells, image }: Cut): string {
  const skipped = grid.columns * grid.rows - cells.length;
  const { width, height } = leftOver(grid, image);
  const parts = [
    `${cells.length} ${cells.length === 1 ? "frame" : "frames"} of ${sizeText(grid)}`,
    skipped > 0 && `${skipped} empty ${skipped > 1 ? "cells" : "cell"} skipped`,
    width > grid.margin && `${width - grid.margin} px left over on the right`,
    height > grid.margin && `${height - grid.margin} px left over at the bottom`,
  ];
  return parts.filter(Boolean).join(" · ");
}

/** The grid as it is typed. A count sets the cell's size, and a size the count. A gap keeps whichever was typed last. */
function useGrid(first: () => Grid, image: Size) {
  const [grid, setGrid] = useState(first);
  const [fit, setFit] = useState(() => withCellsFitted);
  const [typed, setTyped] = useState<{ key: NumberKey; text: string; isWrong: boolean }>();
  function type(key: NumberKey, text: string): void {
    const { least, fit: own = fit } = NUMBERS[key];
    const isWrong = !/^\d+$/.test(text) || Number(text) < least;
    setTyped({ key, text, isWrong });
    if (isWrong) return;
    const fitted = own({ ...grid, [key]: Number(text) }, image);
    // What is typed for one axis leaves the other as it is.
    const { columns, width, rows, height } = grid;
    const other = {
      columns: { rows, height },
      width: { rows, height },
      rows: { columns, width },
      height: { columns, width },
    };
    setGrid({ ...fitted, ...other[key as keyof typeof other] });
    setFit(() => own);
  }
  const wrong = typed?.isWrong ? NUMBERS[typed.key] : undefined;
  const fault = wrong ? `${wrong.label} must be a whole number, ${wrong.least} or more.` : gridFault(grid, image);
  return { grid, setGrid, typed, type, fault };
}

function CutForm({ asset, image }: { asset: Asset; image: HTMLImageElement }): ReactElement {
  const { id } = asset;
  const doc = useDocument(({ committed }) => committed);
  const ink = useMemo(() => inkOf(image), [image]);
  const { grid, setGrid, typed, type, fault: gridsFault } = useGrid(() => firstGrid(asset, ink), image);
  // Nodes that show the whole of an image that is cut already were left so on purpose.
  const [keepsWhole, setKeepsWhole] = useState(!!asset.frames);
  const cells = useMemo(() => (gridFault(grid, image) ? [] : keptCells(grid, ink)), [grid, image, ink]);
  const cut: Cut = { grid, cells, image: { width: image.width, height: image.height }, keepsWhole };
  const fault = gridsFault ?? (cells.length ? undefined : "Every cell is empty.");
  const lost = fault || !asset.frames ? [] : cutImage(doc, id, cut)[1];
  const whole = nodesShowing(doc, new Set([id])).map((node) => node.id);

  function submit(event: FormEvent): void {
    event.preventDefault();
    if (fault || !commit("Cut into frames", (old) => cutImage(old, id, cut)[0])) return;
    close();
    showImported(id);
  }

  return (
    <form onSubmit={submit}>
      <div className="cut-columns">
        <figure>
          <GridView image={image} grid={grid} cells={cells} />
          <figcaption role="status">{fault ? `The image is ${sizeText(image)}` : summaryOf(cut)}</figcaption>
        </figure>
        <div>
          {(Object.keys(NUMBERS) as NumberKey[]).map((key) => (
            <label key={key} className="cut-number">
              {NUMBERS[key].label}
              <input
                type="number"
                min={NUMBERS[key].least}
                aria-invalid={typed?.key === key && typed.isWrong}
                value={typed?.key === key ? typed.text : Math.max(0, grid[key])}
                onChange={({ target }) => type(key, target.value)}
                onFocus={({ target }) => target.select()}
              />
            </label>
          ))}
          <label className="cut-choice">
            <input
              type="checkbox"
              checked={!!grid.skipsEmpty}
              onChange={({ target }) => setGrid({ ...grid, skipsEmpty: target.checked })}
            />
            Skip empty cells
          </label>
          <FramePlayer image={image} grid={grid} cells={cells} />
        </div>
      </div>
      {whole.length > 0 && (
        <label className="cut-choice">
          <input type="checkbox" checked={!keepsWhole} onChange={({ target }) => setKeepsWhole(!target.checked)} />
          Show the first frame on {quotedList(whole)}, in place of the whole image
        </label>
      )}
      {lost.length > 0 && <p className="cut-caution">Blocks still play {quotedList(lost)}, which this cut removes.</p>}
      <FormChoices action="Cut" fault={fault} onCancel={close} />
    </form>
  );
}

function CutModal({ id }: { id: string }): ReactElement | null {
  const images = assetsOf(useDocument(({ committed }) => committed)).filter(isCuttable);
  const { faults } = useArt();
  const asset = images.find((each) => each.id === id);
  if (!asset) return null;
  const image = imageOf(asset.uri);
  return (
    <Modal title={`Cut “${fileNameOf(asset)}” into frames`} className="cut" onClose={close}>
      {image ? (
        <CutForm key={`${id} ${sizeText(image)}`} asset={asset} image={image} />
      ) : (
        <p className="modal-detail">{faults.has(id) ? `${faultOf(asset, faults.get(id)!)}.` : "Loading…"}</p>
      )}
      {images.length > 1 && (
        <select aria-label="Image" value={id} onChange={({ target }) => showCutDialog(target.value)}>
          {images.map((each) => (
            <option key={each.id} value={each.id}>
              {fileNameOf(each)}
            </option>
          ))}
        </select>
      )}
    </Modal>
  );
}

export function CutDialog(): ReactElement | null {
  const id = useCutting(({ image }) => image);
  return id === undefined ? null : <CutModal id={id} />;
}
