/** What the page remembers. Where a browser forbids storage, it lasts as long as the page. */

/** @param {"localStorage" | "sessionStorage"} kind */
function store(kind) {
  /** @type {Map<string, unknown>} */
  const unsaved = new Map();
  return {
    /**
     * @param {string} key
     * @returns {any}
     */
    get(key) {
      try {
        return unsaved.get(key) ?? JSON.parse(window[kind].getItem(`kozyr.${key}`) ?? "null");
      } catch {
        return null;
      }
    },
    /**
     * @param {string} key
     * @param {unknown} value
     */
    set(key, value) {
      try {
        window[kind].setItem(`kozyr.${key}`, JSON.stringify(value));
      } catch {
        unsaved.set(key, value);
      }
    },
  };
}

export const inBrowser = store("localStorage");
export const inTab = store("sessionStorage");
