/** Written into the top of every page's head: the little that must come before Material, or cannot wait for page.js. */
import { type HeadStart, listen, startWorker } from "../engine/loader.ts";
import { snapshotLength } from "../engine/snapshots.ts";
import { holdSearchIndex } from "./search.ts";
import { relocateSitemap } from "./sitemap.ts";

// With a snapshot there is next to nothing to download, and Python can start while the styles are still being read.
if (snapshotLength()) {
  const headStart: HeadStart = globalThis.rollbookHeadStart = { worker: startWorker() };
  headStart.worker.then((worker) =>
    listen(worker, (message) => message.kind === "progress" || (headStart.outcome ??= message))
  );
}
relocateSitemap();
holdSearchIndex();
// Keeps the first place among popstate's listeners for components/layers.ts, which may load after Material.
onpopstate = () => {};
