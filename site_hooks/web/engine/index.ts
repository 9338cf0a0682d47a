/**
 * The page's side of the engine: one worker, and a line of requests that go to it one at a time.
 *
 * A request leaves the line only when it is answered, and the engine keeps nothing between requests.
 * So a worker that never starts, or that the phone kills, loses no tap: the next worker is asked instead.
 */
import { listen, startWorker } from "./loader.ts";
import { config, readConfig } from "../config.ts";
import { onPage, parsed } from "../page.ts";
import { dropSnapshot, noteSnapshot, snapshotLength } from "./snapshots.ts";
import { showStatus } from "./status.ts";
import { say } from "../words.ts";
import type { FromWorker, ToWorker } from "../worker/messages.ts";

/** Seconds without a byte before a start is called stalled. It is still left to finish. */
const STALLED = 12;
/** Seconds in which a living worker says that it has a request. */
const DEAD = 3;
/** Seconds that one request may run. Only a book's own Python can come near it. */
const RUNAWAY = 20;

export class EngineError extends Error {
  constructor(readonly kind: string, message: string) {
    super(message);
  }
}

interface Waiting {
  request: string;
  resolve(value: unknown): void;
  reject(error: EngineError): void;
}

const line: Waiting[] = [];
let worker: Worker | undefined;
let running = false;
let restoring = false;
let needsSpare = false;
let watchdog: ReturnType<typeof setTimeout> | undefined;
let announce: () => void;

/** Settles the first time that the engine is ready. */
export const ready = new Promise<void>((resolve) => (announce = resolve));

export function isReady(): boolean {
  return running;
}

/** The engine's answer, however long it takes to start. Requests are answered in the order asked. */
export function ask<T>(request: object): Promise<T> {
  return new Promise((resolve, reject) => {
    line.push({ request: JSON.stringify(request), resolve, reject });
    if (running && line.length === 1) sendNext();
  });
}

export function start(): void {
  // A download waits for the page, which shares its link.
  if (globalThis.rollbookHeadStart || config.packed) launch();
  else parsed.then(launch);
  addEventListener("online", () => document.documentElement.dataset.engine === "failed" && launch());
  // The book was published anew between two pages, so this engine's tables are not this page's.
  parsed.then(() => onPage(() => readConfig().runtime.book.path !== config.runtime.book.path && location.reload()));
}

async function launch(): Promise<void> {
  stop();
  const headStart = globalThis.rollbookHeadStart;
  globalThis.rollbookHeadStart = undefined;
  restoring = Boolean(headStart || snapshotLength());
  showStatus({ state: "loading", done: 0 });
  try {
    const started = await (headStart?.worker ?? startWorker(needsSpare));
    worker?.terminate();
    worker = listen(started, hear);
    hear({ kind: "progress", done: 0 });
    if (headStart?.outcome) hear(headStart.outcome);
  } catch (error) {
    hear({ kind: "error", cause: String(error) });
  }
}

function stalled(): void {
  showStatus({ state: "failed", text: say("engine.stalled"), retry: launch });
}

/** In case the snapshot is to blame. */
function launchAfresh(): void {
  dropSnapshot();
  launch();
}

function stop(): void {
  running = false;
  clearTimeout(watchdog);
  worker?.terminate();
}

function hear(message: FromWorker): void {
  if (message.kind === "snapshot saved") return noteSnapshot(message.length);
  clearTimeout(watchdog);
  switch (message.kind) {
    case "progress":
      showStatus({ state: "loading", done: message.done });
      return watch(STALLED, restoring ? launchAfresh : stalled);
    case "ready":
      running = true;
      showStatus({ state: "ready" });
      announce();
      return sendNext();
    case "received":
      return watch(RUNAWAY, () => giveUp(new EngineError("LimitError", say("engine.too_long", { seconds: RUNAWAY }))));
    case "answer": {
      const reply = JSON.parse(message.reply);
      const { resolve, reject } = line.shift()!;
      if (reply.error) reject(new EngineError(reply.error.kind, reply.error.message));
      else resolve(reply.ok);
      return sendNext();
    }
    case "needs spare":
      needsSpare = true;
      return void launch();
    case "error":
      if (restoring) return launchAfresh();
      if (running) return giveUp(new EngineError("Crash", `${say("engine.crashed")} (${message.cause})`));
      stop();
      return showStatus({ state: "failed", text: say("engine.failed"), cause: message.cause, retry: launch });
  }
}

function sendNext(): void {
  if (!line.length) return;
  worker!.postMessage({ kind: "ask", request: line[0].request } satisfies ToWorker);
  // No event says that a worker was killed. Silence does.
  watch(DEAD, launch);
}

/** Refuse the request that brought the worker down, since it would bring down the next one too. */
function giveUp(error: EngineError): void {
  line.shift()?.reject(error);
  launch();
}

function watch(seconds: number, act: () => void): void {
  watchdog = setTimeout(act, seconds * 1000);
}
