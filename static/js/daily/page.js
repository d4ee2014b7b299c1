/** Fills in the expert's scores as it plays. */

import { newestOnly } from "../site/parts.js";

const POLL_MILLIS = 3000;

const fetchPage = newestOnly();
const awaited = () => document.querySelectorAll("[data-awaited]");

async function poll() {
  const page = document.hidden ? null : await fetchPage(location.pathname + location.search);
  for (const part of awaited()) {
    const fresh = page?.getElementById(part.id);
    if (fresh && !fresh.isEqualNode(part)) part.replaceWith(fresh);
  }
  if (awaited().length) setTimeout(poll, POLL_MILLIS);
}

if (awaited().length) setTimeout(poll, POLL_MILLIS);
