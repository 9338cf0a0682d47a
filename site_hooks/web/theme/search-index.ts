/**
 * Material fetches and builds its search index as each visit begins, on the link and the cores that the engine needs.
 * So its request is held until the engine is ready, or the reader turns to the search.
 */
export function delaySearchIndex(): void {
  // The address may itself be a search, or ask for words to be highlighted.
  if (location.search) return;
  const wanted = new Promise((resolve) => {
    const root = document.documentElement;
    new MutationObserver(() => root.dataset.engine === "ready" && resolve(root)).observe(root, {
      attributeFilter: ["data-engine"],
    });
    addEventListener("focusin", ({ target }) => target instanceof HTMLInputElement && resolve(target));
  });
  const { open, send } = XMLHttpRequest.prototype;
  XMLHttpRequest.prototype.open = function (...request: [string, string | URL]) {
    if (String(request[1]).endsWith("/search_index.json")) this.send = () => wanted.then(() => send.call(this));
    Reflect.apply(open, this, request);
  };
}
