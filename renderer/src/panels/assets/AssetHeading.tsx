import type { Asset } from "@actionline/core";
import { Grid3x3, Link2, Trash2 } from "lucide-react";
import type { ReactElement } from "react";
import { removeAsset } from "../../edits/assets/assets";
import { isCuttable } from "../../edits/assets/cut";
import { PAST_MOST_PIXELS } from "../../edits/assets/fit";
import { pathOf } from "../../edits/assets/links";
import { relink } from "../../files/art";
import { faultOf, fileNameOf, useArt } from "../../state/art";
import { showCutDialog } from "../../state/cutting";
import { commit } from "../../state/document";

/** An asset's name and what can be done to it, with the reason if it cannot be read. */
export function AssetHeading({ asset, title }: { asset: Asset; title?: string }): ReactElement {
  const fault = useArt(({ faults }) => faults.get(asset.id));
  const file = title ?? fileNameOf(asset);
  return (
    <>
      <div className="asset-heading">
        <h3 title={pathOf(asset.uri) ?? (asset.uri.startsWith("data:") ? "Embedded in the project" : asset.uri)}>
          {file}
        </h3>
        {asset.frames && isCuttable(asset) && (
          <button
            type="button"
            className="button flat icon"
            aria-label={`Cut ${file} again`}
            title="Cut into frames again"
            onClick={() => showCutDialog(asset.id)}
          >
            <Grid3x3 size={13} />
          </button>
        )}
        <button
          type="button"
          className="button flat icon"
          aria-label={`Relink ${file}`}
          title="Relink: use another file"
          onClick={() => void relink(asset)}
        >
          <Link2 size={13} />
        </button>
        <button
          type="button"
          className="button flat icon"
          aria-label={`Remove ${file}`}
          title="Remove from the project"
          onClick={() => commit("Remove asset", (doc) => removeAsset(doc, asset.id))}
        >
          <Trash2 size={13} />
        </button>
      </div>
      {fault && (
        <p className="asset-fault">
          {faultOf(asset, fault)}.{" "}
          {fault === PAST_MOST_PIXELS
            ? "Remove some, or make them smaller."
            : "Relink it, or drop the file on the window."}
        </p>
      )}
    </>
  );
}
