/** What must be done before Material's script runs. docs/manual/runtime.md says what each patch gains. */
import { delaySearchIndex } from "./search-index.ts";
import { relocateSitemap } from "./sitemap.ts";

export function patchTheme(): void {
  relocateSitemap();
  delaySearchIndex();
  // Keeps the first place among popstate's listeners for components/layers.ts, which may load after Material.
  onpopstate = () => {};
}
