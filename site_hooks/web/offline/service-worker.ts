/** Serves one version of the site from the device. It is installed only once that version is whole. */
import { createPartialResponse } from "workbox-range-requests";
import * as precache from "./precache.ts";
import type { Command, Report } from "./messages.ts";

// The project is checked against a page's types, which leave these out.
interface ExtendableEvent extends Event {
  waitUntil(work: Promise<unknown>): void;
}
declare const self: {
  registration: ServiceWorkerRegistration;
  clients: { claim(): Promise<void>; matchAll(): Promise<unknown[]> };
  skipWaiting(): Promise<void>;
  oninstall(event: ExtendableEvent): void;
  onactivate(event: ExtendableEvent): void;
  onmessage(event: ExtendableEvent & { data: Command }): void;
  onfetch(event: { request: Request; respondWith(response: Promise<Response>): void }): void;
};

const ON_THIS_COMPUTER = /^(127\.[\d.]+|\[::1\]|(.+\.)?localhost)$/.test(location.hostname);
const TIMEOUT_MS = 3000;

const channel = new BroadcastChannel(precache.name);
const report = (news: Report) => channel.postMessage(news);
let saving: Promise<void> | undefined;

// An update is saved in silence: until it is taken, the page's state is that of the old version.
self.oninstall = (event) => event.waitUntil(self.registration.active ? precache.save(() => {}) : saveWithProgress());
self.onactivate = (event) => event.waitUntil(Promise.all([self.clients.claim(), precache.listObsolete()]));
self.onmessage = (event) => event.waitUntil(COMMANDS[event.data]());

const COMMANDS: Record<Command, () => Promise<unknown>> = {
  "count": async () => report((await precache.missing()).length ? { state: "saving", done: 0 } : { state: "saved" }),
  "save": () =>
    saving ??= saveWithProgress().then(() => report({ state: "saved" }), () => {}).finally(() => saving = undefined),
  "take over": () => self.skipWaiting(),
  "clean up": async () => {
    const alone = (await self.clients.matchAll()).length === 1;
    if (alone && !self.registration.installing && !self.registration.waiting) await precache.dropObsolete();
  },
};

async function saveWithProgress(): Promise<void> {
  try {
    await precache.save((done) => report({ state: "saving", done }));
  } catch (error) {
    const full = (error as Error).name === "QuotaExceededError";
    report({ state: "unavailable", why: full ? "full" : error instanceof precache.MismatchError ? "mismatch" : "cut" });
    throw error;
  }
}

self.onfetch = (event) => {
  const { method, url } = event.request;
  if (method === "GET" && url.startsWith(precache.root)) event.respondWith(answer(event.request));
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
  if (opening && precache.has(`${path}/index.html`)) {
    return Response.redirect(new URL(`${url.pathname}/${url.search}`, url));
  }
  // Hosts such as GitHub Pages give "a.html" for "a", and Jekyll's links count on it.
  const saved = await precache.saved(!precache.has(path) && precache.has(`${path}.html`) ? `${path}.html` : path).catch(
    () => undefined,
  );
  // Safari plays sound and video only from a server that answers in parts.
  if (saved) return request.headers.has("range") ? createPartialResponse(request, saved) : saved;
  return opening ? fetch(request).catch(notFound) : fetch(request);
}

async function notFound(error: Error): Promise<Response> {
  const page = await precache.saved("404.html");
  if (!page) throw error;
  return new Response(page.body, { status: 404, headers: page.headers });
}

function pathOf(url: URL): string {
  const path = (url.origin + url.pathname).replace(/\/$/, "/index.html").slice(precache.root.length);
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

/** Ports on one's own computer are reused: by another book, by a live preview, by some other program. */
async function isReplaced(): Promise<boolean> {
  const ask = (path: string) =>
    fetch(precache.root + path, { cache: "no-store", signal: AbortSignal.timeout(TIMEOUT_MS) });
  const manifest = await ask("manifest.webmanifest");
  if (manifest.ok) return (await manifest.json()).rollbook !== precache.book;
  return manifest.status === 404 && (await ask("")).ok;
}
