/** Loads the large parts of the page on first use. With tags, because `file://` allows no `import()`. */

const loading = new Map<string, Promise<unknown>>();

/** Loads a script or a style sheet from pkg/, once. */
export function loadPart(name: string): Promise<unknown> {
  // Naming the build keeps any cache from answering with another.
  const address = `pkg/${name}?build=${BUILD}`;
  const attach = (resolve: (event: Event) => void, reject: (error: Error) => void): void => {
    const element: HTMLElement = name.endsWith(".css")
      ? Object.assign(document.createElement("link"), { rel: "stylesheet", href: address })
      : Object.assign(document.createElement("script"), { src: address });
    element.addEventListener("load", resolve);
    element.addEventListener("error", () => {
      loading.delete(name);
      element.remove();
      reject(new Error("This part of Stonegauge could not be loaded. Reload the page and try again."));
    });
    document.head.append(element);
  };
  const loaded = loading.get(name) ?? new Promise(attach);
  loading.set(name, loaded);
  return loaded;
}

/** Loads the views that need the full wasm build. */
export function loadLab(): Promise<unknown> {
  return Promise.all([loadPart("lab.css"), loadPart("lab.js")]);
}
