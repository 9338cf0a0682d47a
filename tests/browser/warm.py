"""One running engine for all the tests of a book, so that each need not start Python.

A page of its own runs the book's real worker. A test's page is given a worker that only relays its messages there,
through the test's server. The engine keeps nothing between requests, so no test can disturb another.
"""

import threading
from queue import Queue

from tests.browser.server import Server

PATIENCE = 90

RELAY = b"""let start;
let last = Promise.resolve();
onmessage = ({ data }) => last = last.then(async () => {
  start ??= data;
  if (data.kind === "ask") postMessage({ kind: "received" });
  const response = await fetch("/engine", { method: "POST", body: JSON.stringify({ start, message: data }) });
  postMessage(await response.json());
}).catch(console.error);"""

HOST = """async () => {
  const MOST_ENGINES = 4, engines = new Map();
  const send = (worker, message) => new Promise((resolve) => {
    worker.onmessage = ({ data }) => ["progress", "received", "snapshot saved"].includes(data.kind) || resolve(data);
    worker.onerror = (event) => resolve({ kind: "error", cause: event.message });
    worker.postMessage(message);
  });
  async function answer({ start, message }) {
    for (const file of Object.values(start.files)) file.url = `${location.origin}/${file.path}`;
    const key = JSON.stringify(start.files);
    const worker = engines.get(key) ?? new Worker(start.files.worker.url, { type: "module" });
    let reply = engines.delete(key) ? { kind: "ready" } : await send(worker, start);
    if (reply.kind === "ready" && message.kind === "ask") reply = await send(worker, message);
    if (reply.kind === "error") worker.terminate();
    else engines.set(key, worker);
    for (const [oldest, unused] of [...engines].slice(0, -MOST_ENGINES)) unused.terminate(), engines.delete(oldest);
    return reply;
  }
  const exchange = async (body) => (await fetch("/", { method: "POST", body })).json();
  (async () => {
    for (let reply; ;) reply = await answer(await exchange(JSON.stringify(reply)));
  })();
}"""


class WarmEngine:
    def __init__(self, page, server):
        self.server = server
        self.turn = threading.Lock()
        self.requests, self.replies = Queue(), Queue()
        server.on_post = self._exchange
        page.goto(server.url)
        page.evaluate(HOST)

    def attach(self, server: Server) -> None:
        server.relay = RELAY
        server.on_post = lambda request: self._ask(server.folder, request)

    def _ask(self, folder, request):
        with self.turn:
            self.server.folder = folder
            self.requests.put(request)
            return self.replies.get(timeout=PATIENCE)

    def _exchange(self, reply):
        """The engine's page brings its last reply, and waits for the next request."""
        if reply:
            self.replies.put(reply)
        return self.requests.get()
