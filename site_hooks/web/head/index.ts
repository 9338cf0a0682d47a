/** Written into the top of every page's head: the little that must come before the theme, or cannot wait for page.js. */
import { type EarlyWorker, listen, startWorker } from "../engine/loader.ts";
import { snapshotLength } from "../engine/snapshots.ts";
import { patchTheme } from "../theme/patches.ts";
import { answerFirstTaps } from "./first-tap.ts";
import { isSupported, showUnsupported } from "./support.ts";

if (isSupported()) {
  // With a snapshot there is next to nothing to download, and Python can start while the styles are still being read.
  if (snapshotLength()) {
    const early: EarlyWorker = globalThis.rollbookEarlyWorker = { worker: startWorker() };
    early.worker.then((worker) =>
      listen(worker, (message) => message.kind === "progress" || (early.outcome ??= message))
    );
  }
  answerFirstTaps();
  patchTheme();
} else showUnsupported();
