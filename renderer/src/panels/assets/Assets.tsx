import type { Action, Asset } from "@actionline/core";
import { frameNamesOf, isSound } from "@actionline/core/authoring";
import {
  type KeyboardEvent,
  type MouseEvent,
  type PointerEvent,
  type ReactElement,
  useEffect,
  useRef,
  useState,
} from "react";
import { addAtPlayhead } from "../../commands/add";
import { animateOf, inNaturalOrder, removeAsset } from "../../edits/assets/assets";
import { fontsAmong } from "../../edits/assets/fonts";
import { withNewIds } from "../../edits/blocks/blocks";
import { addSprite } from "../../edits/create";
import { carryArt } from "../../gestures/carry-art";
import { followPress, type Gesture } from "../../gestures/drag";
import { useArt } from "../../state/art";
import { pickImage, showCutDialog } from "../../state/cutting";
import { commit, commitNode, useDocument } from "../../state/document";
import { notify } from "../../state/notices";
import { useSelection } from "../../state/selection";
import { toggled, useView } from "../../state/view";
import { CommandButton } from "../common/CommandButton";
import { carrier } from "../common/carrier";
import { Thumbnail } from "../common/Thumbnail";
import { AssetHeading } from "./AssetHeading";
import { FontItem } from "./FontItem";
import { SheetNotes } from "./SheetNotes";
import { SoundItem } from "./SoundItem";
import "./assets.css";

const MOST_SHOWN = 600;

interface Shelf {
  /** Undefined for the shelf of single images. */
  asset: Asset | undefined;
  frames: string[];
  tags: NonNullable<Asset["animations"]>;
}

const matching = (search: string) => (name: string) => name.toLowerCase().includes(search.trim().toLowerCase());

function shelvesOf(assets: Asset[], isBroken: (asset: Asset) => boolean, search: string): Shelf[] {
  const matches = matching(search);
  const apart = assets.filter((asset) => asset.frames || isBroken(asset));
  const singles = assets.filter((asset) => !apart.includes(asset)).map(({ id }) => id);
  return [
    { asset: undefined, frames: singles, tags: [] },
    ...apart.map((asset) => ({ asset, frames: frameNamesOf(asset), tags: asset.animations ?? [] })),
  ]
    .map((shelf) => ({
      ...shelf,
      frames: shelf.frames.filter(matches).sort(inNaturalOrder),
      tags: shelf.tags.filter(({ name }) => matches(name)),
    }))
    .filter(({ frames, tags }) => frames.length || tags.length);
}

function Tag({ tag }: { tag: Shelf["tags"][number] }): ReactElement {
  const animate: Action = { type: "Animate", ...tag };
  const [first = ""] = tag.frames;
  const add = (): void => addAtPlayhead("Animate", () => withNewIds(animate));
  return (
    <button
      type="button"
      className="asset-tag"
      data-tone="sprite"
      title={`Animate of ${tag.frames.length}. Drag it to the timeline, or click to add it at the playhead.`}
      {...carrier(() => carryArt(typeof first === "string" ? first : `${first.frame}`, animate), add)}
    >
      {tag.name}
    </button>
  );
}

const scrollTo = (shelf: HTMLElement | null): void => {
  if (shelf) shelf.parentElement!.scrollTop = shelf.offsetTop;
};

export function Assets(): ReactElement {
  const assets = useDocument(({ doc }) => doc.project.assets) ?? [];
  const { pictures, faults } = useArt();
  const imported = useView((view) => view.imported);
  const [search, setSearch] = useState("");
  const [picked, setPicked] = useState<ReadonlySet<string>>(new Set());
  const shelves = shelvesOf(
    assets.filter((asset) => !isSound(asset) && !asset.font),
    ({ id }) => faults.has(id),
    search,
  );
  const sounds = assets.filter((asset) => isSound(asset) && matching(search)(asset.id));
  const fonts = [...fontsAmong(assets)].filter(([name]) => matching(search)(name));
  const all = shelves.flatMap(({ frames }) => frames);
  const shown = new Set(all.slice(0, MOST_SHOWN));
  const chosen = all.filter((name) => picked.has(name));
  const single =
    chosen.length === 1 ? assets.find(({ id, frames }) => id === chosen[0] && !frames && !faults.has(id)) : undefined;

  const pickedImage = single?.id;
  useEffect(() => {
    pickImage(pickedImage);
    return () => pickImage(undefined);
  }, [pickedImage]);

  // The focus stays here after art is dragged out or added, but Delete is then about what was made of it.
  const ownsDelete = useRef(true);
  useEffect(
    () =>
      useSelection.subscribe(({ blocks, node }, before) => {
        if (blocks !== before.blocks || node !== before.node) ownsDelete.current = false;
      }),
    [],
  );

  function carry(name: string, frames: string[]): Gesture {
    ownsDelete.current = false;
    return carryArt(name, animateOf(frames, assets));
  }

  function choose(name: string, { ctrlKey, metaKey, shiftKey }: MouseEvent): void {
    ownsDelete.current = true;
    const [from = 0, to = 0] = [all.indexOf([...picked].at(-1) ?? name), all.indexOf(name)].sort((a, b) => a - b);
    if (shiftKey && from >= 0) setPicked(new Set([...picked, ...all.slice(from, to + 1)]));
    else setPicked(ctrlKey || metaKey ? toggled(picked, name) : new Set([name]));
  }

  function press(name: string, event: PointerEvent): void {
    const frames = picked.has(name) ? chosen : [name];
    if (event.button === 0)
      followPress(
        event,
        "grabbing",
        () => carry(name, frames),
        () => choose(name, event),
      );
  }

  /** After a pick, the key is about the picked images, never about what is selected on the timeline. */
  function removeOnDelete(event: KeyboardEvent): void {
    if (!/^(Delete|Backspace)$/.test(event.key) || event.target instanceof HTMLInputElement) return;
    if (!ownsDelete.current) return;
    event.preventDefault();
    const images = chosen.filter((name) => assets.some(({ id, frames }) => id === name && !frames));
    if (!images.length) notify("A sheet, a sound or a font is removed with the bin beside its name");
    else if (commit("Remove asset", (doc) => images.reduce(removeAsset, doc)))
      notify(`Removed ${images.length > 1 ? `${images.length} images` : images[0]} from the project`);
  }

  return (
    <section
      className="panel assets"
      aria-label="Assets"
      onKeyDown={removeOnDelete}
      onPointerDownCapture={() => (ownsDelete.current = true)}
    >
      <div className="assets-bar">
        <input
          type="search"
          aria-label="Search frames"
          placeholder="Search"
          value={search}
          onChange={(event) => setSearch(event.target.value)}
        />
        <CommandButton id="import">Import…</CommandButton>
      </div>
      <div className="assets-list">
        {shelves.map(({ asset, frames, tags }) => (
          <div key={asset?.id ?? ""} ref={asset && asset.id === imported ? scrollTo : undefined}>
            {asset ? <AssetHeading asset={asset} /> : <h3>Images</h3>}
            {asset?.sheet && <SheetNotes asset={asset} />}
            <div className="asset-tags">
              {tags.map((tag) => (
                <Tag key={tag.name} tag={tag} />
              ))}
            </div>
            <div className="asset-frames">
              {frames
                .filter((name) => shown.has(name))
                .map((name) => (
                  <button
                    key={name}
                    type="button"
                    title={name}
                    aria-label={name}
                    aria-pressed={picked.has(name)}
                    onPointerDown={(event) => press(name, event)}
                    onClick={(event) => event.detail === 0 && choose(name, event)}
                  >
                    <Thumbnail picture={pictures.get(name)} />
                    <span>
                      <bdi>{name.replace(/\.(png|jpe?g|webp|svg|ase(prite)?)$/i, "")}</bdi>
                    </span>
                  </button>
                ))}
            </div>
          </div>
        ))}
        {all.length > MOST_SHOWN && <p className="quiet">{all.length - MOST_SHOWN} more. Search to see them.</p>}
        {sounds.map((asset) => (
          <div key={asset.id} ref={asset.id === imported ? scrollTo : undefined}>
            <SoundItem asset={asset} />
          </div>
        ))}
        {fonts.map(([name, pages]) => (
          <div key={name} ref={pages[0]!.id === imported ? scrollTo : undefined}>
            <FontItem name={name} pages={pages} />
          </div>
        ))}
        {!shelves.length && !sounds.length && !fonts.length && (
          <p className="quiet">
            {assets.length
              ? "Nothing has that name."
              : "Drop images, sounds or fonts on the window, or a sprite sheet together with its image."}
          </p>
        )}
      </div>
      {chosen.length > 0 && (
        <div className="assets-foot">
          {single && <AssetHeading asset={single} />}
          {single && (
            <button type="button" className="button wide" onClick={() => showCutDialog(single.id)}>
              Cut into frames…
            </button>
          )}
          <button
            type="button"
            className="button"
            onClick={() => commitNode("Add sprite", (doc) => addSprite(doc, chosen[0]!))}
          >
            Add sprite
          </button>
          <button
            type="button"
            className="button"
            onClick={() => addAtPlayhead("Animate", () => animateOf(chosen, assets))}
          >
            Animate {chosen.length}
          </button>
        </div>
      )}
    </section>
  );
}
