/** The server acts once on requests that have the same key. */

export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
