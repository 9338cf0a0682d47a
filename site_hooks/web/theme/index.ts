/** What the rest of the browser code may ask of the site's theme. Only this folder knows Material. */
export { CONTENT, content, headerBottom, hideKeysFromTheme, scrollUnlocked, sideScroller } from "./layout.ts";
export { darkSwitch, followScheme } from "./scheme.ts";
export { type Search, search } from "./search.ts";
