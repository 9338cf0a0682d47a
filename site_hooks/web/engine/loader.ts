/** Starts a worker, and tells it where the runtime's files are. */
import { config, onDisk, siteUrl } from "../config.ts";
import { loadWrapped } from "../packed/wrapped.ts";
import type { Files, FromWorker, Source, Start } from "../worker/messages.ts";
import { snapshotKey, snapshotLength } from "./snapshots.ts";

/** A worker that the page's head started, and whether it got ready or broke while nobody listened. */
export interface EarlyWorker {
  worker: Promise<Worker>;
  outcome?: FromWorker;
}

declare global {
  var rollbookEarlyWorker: EarlyWorker | undefined;
}

/** The files that this page has fetched ahead: for each address, one in memory. */
export const heldFiles = new Map<string, string>();

export async function startWorker(withFullLibrary = false): Promise<Worker> {
  const wanted = Object.entries(config.runtime).filter(([part]) => part !== "fullLibrary" || withFullLibrary);
  const located = wanted.map(async ([part, file]) => [part, { ...file, url: await locate(file.path) }]);
  const files: Files<Source> = Object.fromEntries(await Promise.all(located));
  const worker = new Worker(files.worker.url, { type: "module", name: "rollbook" });
  const { maxTouchPoints } = navigator;
  worker.postMessage(
    { kind: "start", files, snapshotKey, snapshotLength: snapshotLength(), maxTouchPoints } satisfies Start,
  );
  return worker;
}

export function listen(worker: Worker, handle: (message: FromWorker) => void): Worker {
  worker.onmessage = ({ data }) => handle(data);
  worker.onerror = (event) => {
    event.preventDefault();
    handle({ kind: "error", cause: event.message ?? config.runtime.worker.path });
  };
  return worker;
}

/** An address that a worker can fetch or import. A copy that runs from a folder cannot fetch, and brings its own. */
function locate(path: string): Promise<string> {
  const url = siteUrl(path).href;
  return onDisk ? loadWrapped(`${url}.js`) : Promise.resolve(heldFiles.get(url) ?? url);
}
