// The judging pages. One bar acts on the current item: the only one on the page, or a row of the list.

import { sendLeftovers } from "./desk.answers.js";
import { takeUp } from "./desk.bar.js";
import { heedGuidelines } from "./desk.guidelines.js";
import "./desk.keys.js";
import { goToRow } from "./desk.list.js";
import { unsentAnswers } from "./desk.outbox.js";
import { desk, list } from "./desk.page.js";
import { exclusively } from "./desk.turns.js";
import "./desk.waiting.js";

if (list) goToRow();
else takeUp();
heedGuidelines(desk.dataset);
if (unsentAnswers().length) exclusively(() => sendLeftovers(unsentAnswers()));
