/** The hosted page as an app: its copy for use offline, its updates, and the browser's offer to install it. */

import { isStandalone } from "./standalone.ts";

const CHECK_EVERY_MS = 60 * 60 * 1000;

/** Fires `change` when any of its fields does. */
class Installation extends EventTarget {
  worksOffline = false;
  /** A newer build is wholly on the device. */
  hasUpdate = false;
  /** Present while the browser is willing to install the app. */
  install: (() => void) | undefined;
  #registration: ServiceWorkerRegistration | undefined;

  async start(): Promise<void> {
    if (isStandalone() || !location.protocol.startsWith("http") || !isSecureContext) return;
    const manifest = { rel: "manifest", href: "pkg/manifest.json" };
    document.head.append(Object.assign(document.createElement("link"), manifest));
    addEventListener("beforeinstallprompt", (event) => this.#offer(event));
    try {
      this.#watch(await navigator.serviceWorker.register("sw.js", { updateViaCache: "none" }));
    } catch {
      // The page works without it, and then does not claim to work offline.
    }
  }

  /** Only ever at the user's word, since a reload would end a training run. */
  update(): void {
    const waiting = this.#registration?.waiting;
    if (!waiting) return location.reload();
    navigator.serviceWorker.addEventListener("controllerchange", () => location.reload());
    waiting.postMessage("take over");
  }

  #watch(registration: ServiceWorkerRegistration): void {
    this.#registration = registration;
    let first = registration.active;
    const look = (): void => {
      const { active, installing, waiting } = registration;
      installing?.addEventListener("statechange", look);
      first ??= active;
      this.worksOffline = active !== null;
      // Another tab may already have let the new build take over.
      this.hasUpdate = active !== null && (waiting !== null || active !== first);
      this.dispatchEvent(new Event("change"));
    };
    registration.addEventListener("updatefound", look);
    navigator.serviceWorker.addEventListener("controllerchange", look);
    look();

    // An installed app is seldom reloaded, and a browser by itself looks for updates only then.
    const check = (): void => void registration.update().catch(() => undefined);
    check();
    addEventListener("online", check);
    document.addEventListener("visibilitychange", () => document.hidden || check());
    setInterval(check, CHECK_EVERY_MS);
  }

  #offer(event: Event): void {
    event.preventDefault();
    this.install = () => {
      void (event as Event & { prompt(): Promise<unknown> }).prompt();
      this.install = undefined;
      this.dispatchEvent(new Event("change"));
    };
    this.dispatchEvent(new Event("change"));
  }
}

export const installation = new Installation();
