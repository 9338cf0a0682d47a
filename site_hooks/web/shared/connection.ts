/**
 * The WebSocket to one table. It connects again by itself, and sends each message again until it is answered.
 * The host knows a message by its id, so that one which arrives twice counts once.
 */
import { randomId, readLocal, writeLocal } from "../components/index.ts";
import { config, siteUrl } from "../config.ts";
import { say } from "../words.ts";
import type { Message, News, Refusal, Reply } from "./messages.ts";

const REFUSED = 4000;
const TICK_MS = 1000;
/** A phone that leaves the Wi-Fi is not told so. After this much silence it asks for a sign of life. */
const QUIET_MS = 3000;
const PATIENCE_MS = 5000;
/** These replies may be large, and a ping waits behind them. */
const LONG = { kinds: ["export", "markdown"], ms: 30_000 };

/** An id that this phone makes once. A seat belongs to the one under "phone". */
export function storedId(key: "phone" | "roller"): string {
  if (!readLocal(key, "")) writeLocal(key, randomId());
  return readLocal(key, "");
}

interface Waiting {
  message: Message;
  resolve(value: unknown): void;
  reject(error: Error): void;
  persistent: boolean;
}

interface Listener {
  onNews(news: News): void;
  onLost(refusal?: Refusal): void;
}

export class Connection {
  private socket?: WebSocket;
  private waiting = new Map<string, Waiting>();
  private heard = 0;
  /** When the socket was opened or pinged, if nothing has come since. */
  private asked?: number;
  private ticker = setInterval(() => this.tick(), TICK_MS);
  private ended = new AbortController();

  constructor(private key: string, private listener: Listener) {
    const { signal } = this.ended;
    addEventListener("offline", () => this.drop(), { signal });
    for (const event of ["online", "visibilitychange"]) addEventListener(event, () => this.tick(), { signal });
    this.open();
  }

  /** A message that is not `persistent` fails when the connection does. */
  send<T>(message: Message, persistent = true): Promise<T> {
    const id = message.id ?? randomId();
    return new Promise((resolve, reject) => {
      if (this.ended.signal.aborted) return reject(new Error(say("table.not_connected")));
      this.waiting.set(id, { message: { ...message, id }, resolve, reject, persistent });
      this.write({ ...message, id });
    });
  }

  end(): void {
    clearInterval(this.ticker);
    this.ended.abort();
    this.close();
    for (const { reject } of this.waiting.values()) reject(new Error(say("table.not_connected")));
    this.waiting.clear();
  }

  private open(): void {
    const address = siteUrl("rollbook/table");
    address.search = `${new URLSearchParams({
      key: this.key,
      phone: storedId("phone"),
      book: config.runtime.book.path,
    })}`;
    const socket = this.socket = new WebSocket(address.href.replace(/^http/, "ws"));
    this.asked = Date.now();
    socket.onopen = () => this.waiting.forEach(({ message }) => this.write(message));
    socket.onmessage = ({ data }) => this.receive(JSON.parse(data));
    socket.onclose = ({ code, reason }) => {
      if (code !== REFUSED) return this.drop();
      this.end();
      this.listener.onLost(reason as Refusal);
    };
  }

  private write(message: Message): void {
    if (this.socket?.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(message));
  }

  private receive(message: News | Reply): void {
    this.heard = Date.now();
    this.asked = undefined;
    if (message.kind !== "reply") return this.listener.onNews(message);
    const waiting = this.waiting.get(message.id);
    if (!waiting) return;
    if (message.again) return void setTimeout(() => this.write(waiting.message), TICK_MS);
    this.waiting.delete(message.id);
    if (message.error === undefined) waiting.resolve(message.ok);
    else waiting.reject(new Error(message.error));
  }

  private tick(): void {
    const long = [...this.waiting.values()].some(({ message }) => LONG.kinds.includes(message.kind));
    if (this.asked && Date.now() - this.asked > (long ? LONG.ms : PATIENCE_MS)) this.drop();
    if (!this.socket) return this.open();
    if (this.asked || Date.now() - this.heard < QUIET_MS) return;
    this.asked = Date.now();
    this.write({ kind: "ping", id: randomId() });
  }

  private drop(): void {
    this.close();
    for (const [id, { reject, persistent }] of this.waiting) {
      if (!persistent && this.waiting.delete(id)) reject(new Error(say("table.not_connected")));
    }
    this.listener.onLost();
  }

  private close(): void {
    if (this.socket) Object.assign(this.socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.socket = this.asked = undefined;
  }
}
