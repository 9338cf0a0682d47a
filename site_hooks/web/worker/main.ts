/** The worker: starts Python, opens the book, and answers one request at a time. It keeps nothing that matters. */
import { Downloads } from "./download.ts";
import type { FromWorker, Start, ToWorker } from "./messages.ts";
import { restore, startAfresh } from "./python.ts";
import { keep } from "./snapshot.ts";

/** Milliseconds before a snapshot is stored, so that the taps that were waiting go first. */
const KEEP_AFTER = 1000;

const tell = (message: FromWorker) => postMessage(message);
let answer: (request: string) => FromWorker;

async function start({ files, shelf, snapshotLength }: Start): Promise<void> {
  const downloads = new Downloads((done) => tell({ kind: "progress", done }));
  const [[python, snapshot], book, own, spare] = await Promise.all([
    snapshotLength ? Promise.all([restore(files, shelf, snapshotLength), undefined]) : startAfresh(files, downloads),
    downloads.open(files.book).then((response) => response.text()),
    files.own && downloads.bytes(files.own),
    files.spare && downloads.bytes(files.spare),
  ]);
  const extras = own && python.pyimport("_extras");
  if (spare) python.FS.writeFile(extras.SPARE, spare);
  if (own) {
    python.FS.writeFile("/own", own);
    extras.unpack("/own");
  }
  const { open_book, ask } = python.pyimport("pyengine.bridge");
  open_book(book);
  answer = (request) => {
    const reply = ask(request);
    return extras?.missed ? { kind: "needs spare" } : { kind: "answer", reply };
  };
  // For whoever opens the worker's console.
  Object.assign(self, { python });
  tell({ kind: "ready" });

  if (!snapshot) return;
  await new Promise((resolve) => setTimeout(resolve, KEEP_AFTER));
  // Storage may be full or forbidden. The next start is then an ordinary one.
  await keep(shelf, snapshot).then((length) => tell({ kind: "snapshot saved", length }), () => {});
}

// When one download fails, the others that hang on it fail too. The first has been reported.
onunhandledrejection = (event) => event.preventDefault();

onmessage = async ({ data }: MessageEvent<ToWorker>) => {
  try {
    if (data.kind === "start") return await start(data);
    tell({ kind: "received" });
    tell(answer(data.request));
  } catch (error) {
    tell({ kind: "error", cause: String(error) });
  }
};
