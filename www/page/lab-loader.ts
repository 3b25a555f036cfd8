let loading: Promise<unknown> | undefined;

function attach(element: HTMLScriptElement | HTMLLinkElement): Promise<unknown> {
  return new Promise((resolve, reject) => {
    element.addEventListener("load", resolve);
    element.addEventListener("error", () =>
      reject(new Error("This part of Stonegauge could not be loaded.")),
    );
    document.head.append(element);
  });
}

/** Loads the views that need the full wasm build. A script tag, because `file://` allows no `import()`. */
export function loadLab(): Promise<unknown> {
  loading ??= Promise.all([
    attach(Object.assign(document.createElement("link"), { rel: "stylesheet", href: "pkg/lab.css" })),
    attach(Object.assign(document.createElement("script"), { src: "pkg/lab.js" })),
  ]).catch((error: unknown) => {
    loading = undefined;
    throw error;
  });
  return loading;
}
