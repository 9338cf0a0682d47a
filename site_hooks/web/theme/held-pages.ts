/** Material fetches the next page itself. It gets it from memory, if `held` has an address there for it. */
export function readPagesFrom(held: Map<string, string>): void {
  const { open } = XMLHttpRequest.prototype;
  XMLHttpRequest.prototype.open = function (method: string, url: string | URL, ...rest: unknown[]) {
    const { origin, pathname } = new URL(url, location.href);
    Reflect.apply(open, this, [method, held.get(origin + pathname) ?? url, ...rest]);
  };
}
