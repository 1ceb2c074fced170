// Problems that only the page can meet.

import { counted } from "../format.js";

/** @satisfies {import("../types.js").Wordings} */
export const PAGE = {
  readerCrashed:
    "Reading this failed. Reload the page and give it again. If it fails again, the fault is in refdist, and the browser's console has the details.",
  workersFailed:
    "The logs could not be measured: the browser stopped or refused the background workers that read them. Reload the page and try again, with fewer files if there were very many.",
  noMoreLogs:
    "Your last pick held no logs, so the figures have not changed. “Which agent do you use?” below says where logs are kept.",
  typedLinesLost: ({ count }) =>
    `${counted(count, "typed line")} could not be read. Text is not kept, so type that again.`,
};
