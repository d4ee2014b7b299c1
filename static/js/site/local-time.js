/** Tells the server the reader's time zone, and corrects the times that it wrote without knowing it. */

const YEAR_SECONDS = 365 * 24 * 3600;

const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
const isTold = () => document.cookie.split("; ").includes(`tz=${timeZone}`);
const wasTold = isTold();
// biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API is missing on plain http
document.cookie = `tz=${timeZone}; path=/; max-age=${YEAR_SECONDS}; samesite=lax`;

const locale = document.documentElement.lang === "en" ? "en-GB" : document.documentElement.lang;
const usual = new Intl.DateTimeFormat(locale, { dateStyle: "medium", timeStyle: "short" });
const withWeekday = new Intl.DateTimeFormat(locale, {
  weekday: "short",
  day: "numeric",
  month: "short",
  year: "numeric",
  hour: "2-digit",
  minute: "2-digit",
});

/** @param {ParentNode} part */
export function showLocalTimes(part) {
  for (const time of part.querySelectorAll("time")) {
    const format = "weekday" in time.dataset ? withWeekday : usual;
    time.textContent = format.format(new Date(time.dateTime));
  }
}

// A list that was filtered by another zone's days is asked for again, or else keeps that zone's times.
const filtered = document.querySelector("[data-days-in]");
if (!filtered || filtered.getAttribute("data-days-in") === timeZone) showLocalTimes(document);
else if (!wasTold && isTold()) location.reload();
