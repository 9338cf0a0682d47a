/** A page opened from a folder may read no file but a classic script. So `packing/` wraps each one in a script. */

export type Wrapper = HTMLScriptElement & { wrapped?: string };

/** The text that the script at `url` holds. */
export function loadWrapped(url: string): Promise<string> {
  const script: Wrapper = Object.assign(document.createElement("script"), { src: url });
  return new Promise<string>((resolve, reject) => {
    script.onload = script.onerror = () => script.wrapped ? resolve(script.wrapped) : reject(new Error(url));
    document.head.append(script);
  }).finally(() => script.remove());
}
