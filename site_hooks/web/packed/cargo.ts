/** A page opened from a folder may read no file but a classic script. So `packing/` wraps each one in a script. */

export type Carrier = HTMLScriptElement & { cargo?: string };

/** The text that the script at `url` carries. */
export function unload(url: string): Promise<string> {
  const script: Carrier = Object.assign(document.createElement("script"), { src: url });
  return new Promise<string>((resolve, reject) => {
    script.onload = script.onerror = () => script.cargo ? resolve(script.cargo) : reject(new Error(url));
    document.head.append(script);
  }).finally(() => script.remove());
}
