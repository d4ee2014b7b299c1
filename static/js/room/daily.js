/** A room that is a try at the daily deal. */

import { t } from "../ui/texts.js";

/**
 * The way to the page that sets it beside the expert's and the others'.
 * @param {import("./room.js").Room} room
 * @returns {import("./controls.js").Action & {href: string}}
 */
export const dailyResults = ({ info }) => ({
  id: "daily",
  icon: "crown",
  label: t("room.daily.results"),
  href: `/daily/${info.daily}#${info.game}`,
});
