/** Starts a worker, and tells it where the runtime's files are. */
import { config, siteUrl } from "../config.ts";
import { unload } from "../packed/cargo.ts";
import type { Files, FromWorker, Source, Start } from "../worker/messages.ts";
import { shelf, snapshotLength } from "./snapshots.ts";

/** A worker that the page's head started, and whether it got ready or broke while nobody listened. */
export interface HeadStart {
  worker: Promise<Worker>;
  outcome?: FromWorker;
}

declare global {
  var rollbookHeadStart: HeadStart | undefined;
}

export async function startWorker(withSpare = false): Promise<Worker> {
  const wanted = Object.entries(config.runtime).filter(([part]) => part !== "spare" || withSpare);
  const located = wanted.map(async ([part, file]) => [part, { ...file, url: await locate(file.path) }]);
  const files: Files<Source> = Object.fromEntries(await Promise.all(located));
  const worker = new Worker(files.worker.url, { type: "module", name: "rollbook" });
  worker.postMessage({ kind: "start", files, shelf, snapshotLength: snapshotLength() } satisfies Start);
  return worker;
}

export function listen(worker: Worker, hear: (message: FromWorker) => void): Worker {
  worker.onmessage = ({ data }) => hear(data);
  worker.onerror = (event) => {
    event.preventDefault();
    hear({ kind: "error", cause: event.message ?? config.runtime.worker.path });
  };
  return worker;
}

/** An address that a worker can fetch or import. A copy that runs from a folder cannot fetch, and brings its own. */
function locate(path: string): Promise<string> {
  const url = siteUrl(path).href;
  return config.packed ? unload(`${url}.js`) : Promise.resolve(url);
}
