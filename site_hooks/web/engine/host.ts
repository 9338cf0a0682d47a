/** Under `rollbook host`, the laptop's own engine answers until this page's has come. */
import { config, siteUrl } from "../config.ts";

const TIMEOUT_MS = 15_000;
const RETRY_MS = 1000;
const TOO_MANY_REQUESTS = 429;
const STOPPED = 422;

export function hostUrl(path: "ask" | "tables"): URL {
  return siteUrl(`rollbook/${path}?book=${encodeURIComponent(config.runtime.book.path)}`);
}

/** The reply. Undefined once `isNeedless()`, or if the host will not take this request. It keeps nothing of it. */
export async function askHost(body: string, isNeedless: () => boolean): Promise<string | undefined> {
  while (!isNeedless()) {
    try {
      const response = await fetch(hostUrl("ask"), { method: "POST", body, signal: AbortSignal.timeout(TIMEOUT_MS) });
      const text = await response.text();
      if (response.status === STOPPED) return JSON.stringify({ error: { kind: "LimitError", message: text } });
      if (response.status !== TOO_MANY_REQUESTS) return response.ok ? text : undefined;
    } catch {
      // The phone is off the Wi-Fi for now.
    }
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}
