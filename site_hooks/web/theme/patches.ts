/** What must be done before Material's script runs. docs/manual/runtime.md says what each patch gains. */
import { unwatchContents } from "./ellipses.ts";
import { delaySearchIndex } from "./search-index.ts";
import { relocateSitemap } from "./sitemap.ts";

export function patchTheme(): void {
  relocateSitemap();
  delaySearchIndex();
  unwatchContents();
  // Keeps the first place among popstate's listeners for components/layers.ts, which may load after Material.
  onpopstate = () => {};
}
