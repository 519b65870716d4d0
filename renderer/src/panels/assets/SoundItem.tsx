import type { Action, Asset } from "@actionline/core";
import { Play } from "lucide-react";
import type { ReactElement } from "react";
import { addAtPlayhead } from "../../commands/add";
import { withId } from "../../edits/blocks/blocks";
import { carryBlock } from "../../gestures/carry";
import { secondsText } from "../../layout/labels";
import { useArt } from "../../state/art";
import { playSound, silence } from "../../state/speaker";
import { Waveform } from "../../ui/Waveform";
import { carrier } from "../common/carrier";
import { AssetHeading } from "./AssetHeading";

export function SoundItem({ asset }: { asset: Asset }): ReactElement {
  const { id } = asset;
  const sound = useArt(({ sounds }) => sounds.get(id));
  const make = (): Action => withId({ type: "Sound", asset: id });
  function listen(): void {
    silence();
    playSound(id);
  }
  return (
    <>
      <AssetHeading asset={asset} />
      {sound && (
        <div className="asset-sound">
          <button type="button" className="button icon" aria-label={`Listen to ${id}`} title="Listen" onClick={listen}>
            <Play size={12} fill="currentColor" />
          </button>
          <button
            type="button"
            data-tone="events"
            aria-label={`The sound ${id}`}
            title={`${secondsText(sound.duration)}. Drag it to the timeline, or click to add it at the playhead.`}
            {...carrier(
              () => carryBlock("Sound", make),
              () => addAtPlayhead("Sound", make),
            )}
          >
            <Waveform sound={sound} bars={70} />
          </button>
        </div>
      )}
    </>
  );
}
