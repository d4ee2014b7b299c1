/** Keeps the progress of a review fresh, and shows the review once it is ready. */

const POLL_MILLIS = 1500;

async function poll() {
  try {
    const answer = await fetch(location.href);
    if (answer.status < 500) {
      const page = new DOMParser().parseFromString(await answer.text(), "text/html");
      const progress = page.getElementById("progress");
      if (!progress) return location.reload();
      document.getElementById("progress")?.replaceWith(progress);
    }
  } catch {
    // The server is restarting, or the phone is offline. The review goes on from where it stood.
  }
  setTimeout(poll, POLL_MILLIS);
}

setTimeout(poll, POLL_MILLIS);
