import { config, siteUrl } from "../config.ts";

/**
 * Material changes page in place, which keeps Python running, only for urls that are in the sitemap, and it corrects
 * their host but not their port or path. So each is moved to wherever the site is, just as the sitemap is parsed.
 */
export function relocateSitemap(): void {
  const parse = DOMParser.prototype.parseFromString;
  DOMParser.prototype.parseFromString = function (text, type) {
    const parsed = parse.call(this, text, type);
    for (const entry of parsed.querySelectorAll("urlset > url > loc")) {
      const url = entry.textContent;
      if (url.startsWith(config.home)) entry.textContent = siteUrl(url.slice(config.home.length)).href;
    }
    return parsed;
  };
}
