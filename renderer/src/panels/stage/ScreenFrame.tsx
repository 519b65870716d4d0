import { MonitorSmartphone } from "lucide-react";
import type { ReactElement } from "react";
import { SCREEN_MENU } from "../../commands/screens";
import { apply } from "../../edits/nodes/matrix";
import { followPress, pointerOf } from "../../gestures/drag";
import { dragScreen } from "../../gestures/screen";
import { framesOf, screenText } from "../../preview/screens";
import { stageView, useCamera } from "../../state/camera";
import { useDocument } from "../../state/document";
import { useScreen } from "../../state/screen";
import { MenuButton } from "../common/CommandMenu";

const GRIPS = [
  { name: "width", sides: [true, false], cursor: "ew-resize" },
  { name: "height", sides: [false, true], cursor: "ns-resize" },
  { name: "size", sides: [true, true], cursor: "nwse-resize" },
] as const;

export function ScreenMenu(): ReactElement {
  const isOn = useScreen(({ screen }) => !!screen);
  return (
    <span className="screen-menu" data-on={isOn || undefined}>
      <MenuButton label="Preview on a screen" entries={SCREEN_MENU}>
        <MonitorSmartphone size={14} />
      </MenuButton>
    </span>
  );
}

/** The grips that change the screen's shape, just outside its frame, and its name. */
export function ScreenFrame(): ReactElement {
  const screen = useScreen((state) => state.screen);
  useDocument(({ doc }) => doc.project.stage);
  useCamera();
  const [left, bottom, right, top] = framesOf(useDocument.getState().doc.project, screen).whole;
  return (
    <>
      {screen && <output className="screen-name">{screenText(screen)}</output>}
      {GRIPS.map(({ name, sides, cursor }) => {
        const [x, y] = apply(
          stageView(),
          sides[0] ? right : (left + right) / 2,
          sides[1] ? bottom : (bottom + top) / 2,
        );
        return (
          <div
            key={name}
            className="screen-grip"
            data-grip={name}
            title={`Drag to change the screen’s ${name}`}
            style={{ left: x, top: y, cursor }}
            onPointerDown={(event) =>
              event.button || followPress(event, cursor, () => dragScreen(pointerOf(event), sides))
            }
          />
        );
      })}
    </>
  );
}
