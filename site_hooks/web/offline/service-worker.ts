/** Serves one edition of the site from the device. It is installed only once that edition is whole. */
import * as edition from "./edition.ts";
import type { Order, Report } from "./messages.ts";

// The project is checked against a page's types, which leave these out.
interface Lasting extends Event {
  waitUntil(work: Promise<unknown>): void;
}
declare const self: {
  registration: ServiceWorkerRegistration;
  clients: { claim(): Promise<void>; matchAll(): Promise<unknown[]> };
  skipWaiting(): Promise<void>;
  oninstall(event: Lasting): void;
  onactivate(event: Lasting): void;
  onmessage(event: Lasting & { data: Order }): void;
  onfetch(event: { request: Request; respondWith(response: Promise<Response>): void }): void;
};

const ON_THIS_COMPUTER = /^(127\.[\d.]+|\[::1\]|(.+\.)?localhost)$/.test(location.hostname);
const PATIENCE_MS = 3000;

const channel = new BroadcastChannel(edition.name);
const report = (news: Report) => channel.postMessage(news);
let saving: Promise<void> | undefined;

// An update is saved in silence: until it is taken, the page's state is that of the old edition.
self.oninstall = (event) => event.waitUntil(self.registration.active ? edition.save(() => {}) : saveAloud());
self.onactivate = (event) => event.waitUntil(self.clients.claim());
self.onmessage = (event) => event.waitUntil(ORDERS[event.data]());

const ORDERS: Record<Order, () => Promise<unknown>> = {
  "count": async () => report((await edition.missing()).length ? { state: "saving", done: 0 } : { state: "saved" }),
  "save": () =>
    saving ??= saveAloud().then(() => report({ state: "saved" }), () => {}).finally(() => saving = undefined),
  "take over": () => self.skipWaiting(),
  "tidy": async () => {
    const alone = (await self.clients.matchAll()).length === 1;
    if (alone && !self.registration.installing && !self.registration.waiting) await edition.dropOtherEditions();
  },
};

async function saveAloud(): Promise<void> {
  try {
    await edition.save((done) => report({ state: "saving", done }));
  } catch (error) {
    const full = (error as Error).name === "QuotaExceededError";
    report({ state: "unavailable", why: full ? "full" : error instanceof edition.MismatchError ? "mismatch" : "cut" });
    throw error;
  }
}

self.onfetch = (event) => {
  const { method, url } = event.request;
  if (method === "GET" && url.startsWith(edition.root)) event.respondWith(answer(event.request));
};

async function answer(request: Request): Promise<Response> {
  const url = new URL(request.url);
  const opening = request.mode === "navigate";
  if (opening && ON_THIS_COMPUTER && await isReplaced().catch(() => false)) {
    // The browser then asks again, with no worker in the way.
    await self.registration.unregister();
    return Response.redirect(url);
  }
  const path = pathOf(url);
  if (opening && edition.has(`${path}/index.html`)) {
    return Response.redirect(new URL(`${url.pathname}/${url.search}`, url));
  }
  const saved = await edition.saved(path).catch(() => undefined);
  // Safari plays sound and video only from a server that answers in parts.
  if (saved && request.headers.has("range")) return fetch(request).catch(() => saved);
  return saved ?? fetch(request);
}

function pathOf(url: URL): string {
  const path = (url.origin + url.pathname).replace(/\/$/, "/index.html").slice(edition.root.length);
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

/** Ports on one's own computer are reused: by another book, by a live preview, by some other program. */
async function isReplaced(): Promise<boolean> {
  const ask = (path: string) =>
    fetch(edition.root + path, { cache: "no-store", signal: AbortSignal.timeout(PATIENCE_MS) });
  const manifest = await ask("manifest.webmanifest");
  if (manifest.ok) return (await manifest.json()).rollbook !== edition.book;
  return manifest.status === 404 && (await ask("")).ok;
}
