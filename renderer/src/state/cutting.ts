import { create } from "zustand";

/** Each is an asset's id. */
interface Cutting {
  /** The image that the dialog cuts into frames. */
  image: string | undefined;
  /** The image that is picked in the Assets tab. */
  picked: string | undefined;
}

export const useCutting = create<Cutting>(() => ({ image: undefined, picked: undefined }));

export const showCutDialog = (image: string | undefined): void => useCutting.setState({ image });

export const pickImage = (picked: string | undefined): void => useCutting.setState({ picked });
