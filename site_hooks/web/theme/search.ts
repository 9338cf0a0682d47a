/** The theme's own search, where it is Material's. */

export interface Search {
  field: HTMLInputElement;
  /** The list of hits. Each is a link. */
  hits: Element;
  open(): void;
  close(): void;
  /** `coversPage` is true while the search is open and fills the screen. */
  onToggle(listener: (coversPage: boolean) => void): void;
}

export function search(): Search | undefined {
  const field = document.querySelector<HTMLInputElement>("[data-md-component=search-query]");
  const hits = document.querySelector(".md-search-result__list");
  const toggle = document.querySelector<HTMLInputElement>("[data-md-toggle=search]");
  if (!field || !hits || !toggle) return;
  return {
    field,
    hits,
    open() {
      toggle.click();
      if (toggle.checked) field.focus();
    },
    close: () => void (toggle.checked && toggle.click()),
    onToggle: (listener) =>
      toggle.addEventListener("change", () => listener(toggle.checked && matchMedia("(width < 60em)").matches)),
  };
}
