/** The worker: starts Python, opens the book, and answers one request at a time. It keeps nothing that matters. */
import { Downloads } from "./download.ts";
import type { FromWorker, Start, ToWorker } from "./messages.ts";
import { restore, startFromFiles } from "./python.ts";
import { saveSnapshot } from "./snapshot.ts";

/** Milliseconds before a snapshot is stored, so that the taps that were waiting go first. */
const SNAPSHOT_DELAY = 1000;

const post = (message: FromWorker) => postMessage(message);
let answer: (request: string) => FromWorker;

async function start({ files, snapshotKey, snapshotLength, maxTouchPoints }: Start): Promise<void> {
  // Pyodide avoids a crash of iOS 18, and knows an iPad from a Mac by this, which a worker's navigator lacks.
  Object.defineProperty(navigator, "maxTouchPoints", { value: maxTouchPoints });
  const downloads = new Downloads((done) => post({ kind: "progress", done }));
  const systemFiles = Object.entries(files).filter(([part]) => part.startsWith("system:"));
  const [[python, snapshot], book, systems, own, fullLibrary] = await Promise.all([
    snapshotLength
      ? Promise.all([restore(files, snapshotKey, snapshotLength), undefined])
      : startFromFiles(files, downloads),
    downloads.open(files.book).then((response) => response.text()),
    Promise.all(systemFiles.map(([, file]) => downloads.bytes(file))),
    files.own && downloads.bytes(files.own),
    files.fullLibrary && downloads.bytes(files.fullLibrary),
  ]);
  systems.forEach((zip, index) => {
    python.FS.writeFile(`/system-${index}.zip`, zip);
    python.pyimport("pyengine.systems").__path__.append(`/system-${index}.zip/pyengine/systems`);
  });
  const extras = own && python.pyimport("_extras");
  if (fullLibrary) python.FS.writeFile(extras.FULL_LIBRARY, fullLibrary);
  if (own) {
    python.FS.writeFile("/own", own);
    extras.unpack("/own");
  }
  const { open_book, ask } = python.pyimport("pyengine.bridge");
  open_book(book);
  answer = (request) => {
    const reply = ask(request);
    return extras?.missed ? { kind: "needs full library" } : { kind: "answer", reply };
  };
  // For whoever opens the worker's console.
  Object.assign(self, { python });
  post({ kind: "ready" });

  if (!snapshot) return;
  await new Promise((resolve) => setTimeout(resolve, SNAPSHOT_DELAY));
  // Storage may be full or forbidden. The next start is then an ordinary one.
  await saveSnapshot(snapshotKey, snapshot).then((length) => post({ kind: "snapshot saved", length }), () => {});
}

// When one download fails, the others that hang on it fail too. The first has been reported.
onunhandledrejection = (event) => event.preventDefault();

onmessage = async ({ data }: MessageEvent<ToWorker>) => {
  try {
    if (data.kind === "start") return await start(data);
    post({ kind: "received" });
    post(answer(data.request));
  } catch (error) {
    post({ kind: "error", cause: String(error), isTrap: error instanceof WebAssembly.RuntimeError });
  }
};
