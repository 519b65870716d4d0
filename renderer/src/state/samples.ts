import { create } from "zustand";

export interface Sample {
  file: string;
  title: string;
  /** What it shows of the editor. */
  about: string;
  /** The time of its picture. */
  poster: number;
  /** It opens in Try. */
  isLive?: boolean;
}

export const SAMPLES: Sample[] = [
  { file: "fox", title: "Fox", about: "Walk, idle and hit, by posing", poster: 0 },
  { file: "button", title: "Button", about: "Four states, from the pointer", poster: 0.6, isLive: true },
  { file: "reward-chest", title: "Reward chest", about: "Sound, then an endless loop", poster: 2.9 },
  { file: "menu", title: "Menu", about: "One Stagger for all buttons", poster: 1.5 },
  { file: "coins", title: "Coins", about: "Particles that fly to a counter", poster: 1.2 },
  { file: "enemy-hit", title: "Enemy hit", about: "One clip on three enemies", poster: 1.2 },
  { file: "level-complete", title: "Level complete", about: "0 to 3 stars, and an outro", poster: 2.7 },
  { file: "star-hop", title: "Star hop", about: "Sequences and Spawns", poster: 2.1 },
];

const texts = import.meta.glob<string>("../../../assets/samples/*.actionline", {
  query: "?raw",
  import: "default",
  eager: true,
});

export const sampleText = (file: string): string => texts[`../../../assets/samples/${file}.actionline`]!;

export const useWelcome = create<{ isShown: boolean }>(() => ({ isShown: false }));

export const showWelcome = (isShown: boolean): void => useWelcome.setState({ isShown });
