/**
 * The page's side of the engine: one worker, and a queue of requests that go to it one at a time.
 *
 * A request leaves the queue only when it is answered, and the engine keeps nothing between requests.
 * So a worker that never starts, or that the phone kills, loses no tap: the next worker is asked instead.
 */
import { askHost } from "./host.ts";
import { listen, startWorker } from "./loader.ts";
import { config, onDisk, readConfig } from "../config.ts";
import { onPage, parsed } from "../page.ts";
import { dropSnapshot, recordSnapshot, snapshotLength } from "./snapshots.ts";
import { showStatus } from "./status.ts";
import { say } from "../words.ts";
import type { FromWorker, ToWorker } from "../worker/messages.ts";

/** Seconds without a byte before a start is called stalled. It is still left to finish. */
const STALL_TIMEOUT = 12;
/** The same once every byte has come, when only a slow or busy processor is being waited for. */
const START_TIMEOUT = 60;
/** Seconds in which a living worker says that it has a request. */
const RECEIPT_TIMEOUT = 3;
/** Seconds that one request may run. Only a book's own Python can come near it. */
const REQUEST_TIMEOUT = 20;

export class EngineError extends Error {
  constructor(readonly kind: string, message: string) {
    super(message);
  }
}

interface Pending {
  request: string;
  resolve(value: unknown): void;
  reject(error: EngineError): void;
}

const queue: Pending[] = [];
let worker: Worker | undefined;
let running = false;
let restoring = false;
let needsFullLibrary = false;
let trappedSinceAnswer = false;
let watchdog: ReturnType<typeof setTimeout> | undefined;
let resolveReady: () => void;

/** Settles the first time that the engine is ready. */
export const ready = new Promise<void>((resolve) => (resolveReady = resolve));

/** Whether a request is answered at once, in this page or by the host. */
export function isReady(): boolean {
  return running || Boolean(config.host);
}

export function isRunning(): boolean {
  return running;
}

/** The engine's answer, however long it takes to start. The worker answers in the order asked. */
export function ask<T>(asked: object): Promise<T> {
  return new Promise((resolve, reject) => {
    const pending = { request: JSON.stringify(asked), resolve, reject };
    if (running || !config.host) return enqueue(pending);
    askHost(pending.request, isRunning).then((reply) => reply ? settle(pending, reply) : enqueue(pending));
  });
}

function enqueue(pending: Pending): void {
  queue.push(pending);
  if (running && queue.length === 1) sendNext();
}

function settle({ resolve, reject }: Pending, text: string): void {
  const reply = JSON.parse(text);
  if (reply.error) reject(new EngineError(reply.error.kind, reply.error.message));
  else resolve(reply.ok);
}

export function start(): void {
  // A download waits for the page, which shares its link.
  if (globalThis.rollbookEarlyWorker || onDisk) launch();
  else if (!config.host) parsed.then(launch);
  addEventListener("online", () => document.documentElement.dataset.engine === "failed" && launch());
  // The book was published anew between two pages, so this engine's tables are not this page's.
  parsed.then(() => onPage(() => readConfig().runtime.book.path !== config.runtime.book.path && location.reload()));
}

/** Under a host, the engine starts once its files have been fetched, unless a snapshot has started it already. */
export function startWithHeldFiles(): void {
  if (!worker || document.documentElement.dataset.engine === "failed") launch();
}

async function launch(): Promise<void> {
  stop();
  const early = globalThis.rollbookEarlyWorker;
  globalThis.rollbookEarlyWorker = undefined;
  restoring = Boolean(early || snapshotLength());
  showStatus({ state: "loading", done: 0 });
  try {
    const started = await (early?.worker ?? startWorker(needsFullLibrary));
    worker?.terminate();
    worker = listen(started, handle);
    handle({ kind: "progress", done: 0 });
    if (early?.outcome) handle(early.outcome);
  } catch (error) {
    if (onDisk && !config.packed) showStatus({ state: "failed", text: say("engine.needs_pack") });
    else handle({ kind: "error", cause: String(error) });
  }
}

function stalled(): void {
  showStatus({ state: "failed", text: say("engine.stalled"), retry: launch });
}

/** In case the snapshot is to blame. */
function launchWithoutSnapshot(): void {
  dropSnapshot();
  launch();
}

function stop(): void {
  running = false;
  clearTimeout(watchdog);
  worker?.terminate();
}

function handle(message: FromWorker): void {
  if (message.kind === "snapshot saved") return recordSnapshot(message.length);
  clearTimeout(watchdog);
  switch (message.kind) {
    case "progress":
      showStatus({ state: "loading", done: message.done });
      if (restoring) return setWatchdog(STALL_TIMEOUT, launchWithoutSnapshot);
      return setWatchdog(message.done < 1 ? STALL_TIMEOUT : START_TIMEOUT, stalled);
    case "ready":
      running = true;
      showStatus({ state: "ready" });
      resolveReady();
      return sendNext();
    case "received":
      return setWatchdog(
        REQUEST_TIMEOUT,
        () => rejectAndRestart(new EngineError("LimitError", say("engine.too_long", { seconds: REQUEST_TIMEOUT }))),
      );
    case "answer":
      trappedSinceAnswer = false;
      settle(queue.shift()!, message.reply);
      return sendNext();
    case "needs full library":
      needsFullLibrary = true;
      return void launch();
    case "error":
      if (restoring) return launchWithoutSnapshot();
      // WebKit now and then traps in sound code (webkit.org/b/289009 is one such fault), so only a second trap counts.
      if (message.isTrap && !trappedSinceAnswer) {
        trappedSinceAnswer = true;
        return void launch();
      }
      if (running) return rejectAndRestart(new EngineError("Crash", `${say("engine.crashed")} (${message.cause})`));
      stop();
      return showStatus({ state: "failed", text: say("engine.failed"), cause: message.cause, retry: launch });
  }
}

function sendNext(): void {
  if (!queue.length) return;
  worker!.postMessage({ kind: "ask", request: queue[0].request } satisfies ToWorker);
  // No event says that a worker was killed. Silence does.
  setWatchdog(RECEIPT_TIMEOUT, launch);
}

/** Refuse the request that brought the worker down, since it would bring down the next one too. */
function rejectAndRestart(error: EngineError): void {
  queue.shift()?.reject(error);
  launch();
}

function setWatchdog(seconds: number, act: () => void): void {
  watchdog = setTimeout(act, seconds * 1000);
}
