import { type Application, Ticker } from "pixi.js";
import { EngineClock } from "../engine-clock.js";

type App = Pick<Application, "ticker">;

const clocks = new WeakMap<object, EngineClock>();

function newClock(ticker: Ticker, app: App | undefined): EngineClock {
  let isDestroyed = false;
  const clock = new EngineClock(() => {
    if (!isDestroyed) ticker.add(tick);
    return () => isDestroyed || ticker.remove(tick);
  });
  const tick = (): void => {
    if (app && !app.ticker) return clock.stopAll();
    clock.span = ticker.deltaMS / 1000;
    clock.frame();
  };
  if (ticker === Ticker.shared || ticker === Ticker.system) return clock;
  // PixiJS has no event for the end of an application, but it destroys the ticker then.
  const { destroy } = ticker;
  ticker.destroy = () => {
    isDestroyed = true;
    clock.stopAll();
    destroy.call(ticker);
  };
  return clock;
}

/** The clock of an application's ticker. Applications that share PixiJS's ticker end one by one, so each has its own. */
export function clockOf(app: App): EngineClock {
  const { ticker } = app;
  // An application that was destroyed has no ticker. Its clips can still be sought.
  if (!ticker) return new EngineClock(() => () => {});
  const owner = ticker === Ticker.shared && "renderer" in app ? app : undefined;
  let clock = clocks.get(owner ?? ticker);
  if (!clock) clocks.set(owner ?? ticker, (clock = newClock(ticker, owner)));
  return clock;
}
