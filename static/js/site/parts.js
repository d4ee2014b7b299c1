/** Fetches parts of a page as HTML, so that the same template draws them with or without scripts. */

/**
 * Makes a function that fetches HTML. It gives null if the request fails, or if it has been called again since.
 * @returns {(url: string, init?: RequestInit) => Promise<Document | null>}
 */
export function newestOnly() {
  let last = new AbortController();
  return async (url, init) => {
    last.abort();
    last = new AbortController();
    try {
      const response = await fetch(url, { ...init, signal: last.signal });
      return response.ok ? new DOMParser().parseFromString(await response.text(), "text/html") : null;
    } catch {
      return null;
    }
  };
}

/** @param {HTMLFormElement} form */
export const fieldsOf = (form) =>
  new URLSearchParams([...new FormData(form)].map(([name, value]) => [name, String(value)]));

/** @param {string} id of an element that the page always has */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
