/** `{score}` or `{score:2}` in a text: the name of a property, and how many decimals to show. */
export const PLACEHOLDER = /\{([^{}:\s]+)(?::(\d))?\}/g;
