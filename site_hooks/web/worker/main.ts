/** The worker: starts Python, opens the book, and answers one request at a time. It keeps nothing that matters. */
import { Downloads } from "./download.ts";
import type { Files, FromWorker, Source, ToWorker } from "./messages.ts";
import { startPython } from "./python.ts";

const tell = (message: FromWorker) => postMessage(message);
let answer: (request: string) => FromWorker;

async function start(files: Files<Source>): Promise<void> {
  const downloads = new Downloads((done) => tell({ kind: "progress", done }));
  const [python, book, own, spare] = await Promise.all([
    startPython(files, downloads),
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
  tell({ kind: "ready" });
}

onmessage = async ({ data }: MessageEvent<ToWorker>) => {
  try {
    if (data.kind === "start") return await start(data.files);
    tell({ kind: "heard" });
    tell(answer(data.request));
  } catch (error) {
    tell({ kind: "broken", cause: String(error) });
  }
};
