// A whole frame or verb on one page, of which one row is the current item.

import { takeUp } from "./desk.bar.js";
import { byId, current, list } from "./desk.page.js";

const rows = () => [...list.querySelectorAll(".item")];
export const dueRows = () => [...list.querySelectorAll("[data-due]")];
export const neighbour = (step) => rows()[rows().indexOf(current()) + step];

export function nextDueRow() {
  const later = dueRows().find((each) => current().compareDocumentPosition(each) & Node.DOCUMENT_POSITION_FOLLOWING);
  return later ?? dueRows()[0];
}

export function goToRow(row) {
  if (row && row !== current()) {
    current().querySelector(".examples")?.remove();
    current().classList.remove("current");
    row.classList.add("current");
  }
  current().scrollIntoView({ block: "nearest" });
  byId("tally").textContent = `${dueRows().length} of ${rows().length} left`;
  list.querySelector("[data-command=next]").classList.toggle("primary", !dueRows().length);
  takeUp();
}
