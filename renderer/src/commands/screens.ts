import type { Screen } from "@actionline/core";
import { SCREENS } from "../preview/screens";
import { fitStage } from "../state/camera";
import { currentScreen, showScreen } from "../state/screen";
import type { Command, MenuEntry } from "./command";
import { settingSwitch } from "./context";

function choose(screen: Screen | undefined): void {
  showScreen(screen);
  fitStage();
}

const choice = (id: string, label: string, screen: Screen | undefined): Command => ({
  id: `screen-${id}`,
  label,
  about: "preview screen device aspect ratio safe area",
  checked: () => currentScreen() === screen,
  run: () => choose(screen),
});

export const SCREEN_COMMANDS: Command[] = [
  choice("stage", "The stage’s own shape", undefined),
  ...SCREENS.map(({ id, label, screen }) => choice(id, label, screen)),
  {
    id: "screen-next",
    label: "Next screen",
    about: "preview device",
    keys: ["Shift+D"],
    run: () => choose(SCREENS[SCREENS.findIndex(({ screen }) => screen === currentScreen()) + 1]?.screen),
  },
  settingSwitch("screenGuides", "Safe area and stage outline"),
];

export const SCREEN_MENU: MenuEntry[] = [
  "screen-stage",
  "-",
  ...SCREENS.map(({ id }) => `screen-${id}`),
  "-",
  "screen-next",
  "screenGuides",
];
