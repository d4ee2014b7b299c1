/** Tells the server the reader's time zone, and corrects the times that it wrote without knowing it. */

const YEAR_SECONDS = 365 * 24 * 3600;

const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
// biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API is missing on plain http
document.cookie = `tz=${timeZone}; path=/; max-age=${YEAR_SECONDS}; samesite=lax`;

const { lang } = document.documentElement;
const format = new Intl.DateTimeFormat(lang === "en" ? "en-GB" : lang, {
  dateStyle: "medium",
  timeStyle: "short",
});
for (const time of document.querySelectorAll("time"))
  time.textContent = format.format(new Date(time.dateTime));
