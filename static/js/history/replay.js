/** Starts the replay's page once its texts are there. Safari 14 has no `await` outside a function. */

import { loadTexts } from "../ui/texts.js";

loadTexts(document.body.dataset.texts ?? "").then(() => import("./replay-page.js"));
