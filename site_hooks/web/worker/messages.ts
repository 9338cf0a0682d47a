/** What the page and the worker say to each other. */
import type { SnapshotKey } from "./snapshot.ts";

/** The runtime's files, as `runtime/install.py` lists them. */
export type Files<File> = Record<"worker" | "pyodide" | "wasm" | "library" | "engine" | "book", File> & {
  /** The book's own Python, and what it imports. */
  own?: File;
  /** The rest of the standard library, fetched only if the book's Python turns out to want it. */
  fullLibrary?: File;
  /** Each of our own systems that the book uses, by its package's name. */
  [system: `system:${string}`]: File;
};

export interface Source {
  path: string;
  size: number;
  url: string;
}

export interface Start {
  kind: "start";
  files: Files<Source>;
  snapshotKey: SnapshotKey;
  /** The length of the stored snapshot, to start from it. With 0, one is made. */
  snapshotLength: number;
  maxTouchPoints: number;
}

export type ToWorker = Start | { kind: "ask"; request: string };

export type FromWorker =
  /** Loading goes on; `done` is the share of the bytes that has come. */
  | { kind: "progress"; done: number }
  | { kind: "ready" }
  /** A snapshot has been stored. */
  | { kind: "snapshot saved"; length: number }
  /** The request has arrived, so the worker is alive. */
  | { kind: "received" }
  | { kind: "answer"; reply: string }
  /** The request ran into an import that only the full library has. */
  | { kind: "needs full library" }
  /** This worker is of no further use. A trap is an error of WebAssembly itself. */
  | { kind: "error"; cause: string; isTrap?: boolean };
