/** Web storage that never throws. Browsers deny it to some pages, and it may be full. */

class SafeStorage {
  /** Whether the last write failed. */
  refuses = false;
  readonly #open: () => Storage;

  /** Merely naming `localStorage` throws where it is denied. */
  constructor(open: () => Storage) {
    this.#open = open;
  }

  get(key: string): string | undefined {
    return this.#attempt((storage) => storage.getItem(key)) ?? undefined;
  }

  keys(prefix: string): string[] {
    return (this.#attempt((storage) => Object.keys(storage)) ?? []).filter((key) => key.startsWith(prefix));
  }

  /** Whether it was written. */
  set(key: string, value: string): boolean {
    this.refuses = !this.#attempt((storage) => {
      storage.setItem(key, value);
      return true;
    });
    return !this.refuses;
  }

  remove(key: string): void {
    this.#attempt((storage) => storage.removeItem(key));
  }

  #attempt<T>(use: (storage: Storage) => T): T | undefined {
    try {
      return use(this.#open());
    } catch {
      return undefined;
    }
  }
}

/** Pages opened from disk share this, whatever their version. */
export const deviceStorage = new SafeStorage(() => localStorage);

export const tabStorage = new SafeStorage(() => sessionStorage);

/** Asks the browser not to clear this page's storage when the disk runs low or the page lies unused. It may decline. */
export function askToPersist(): void {
  if (isSecureContext) navigator.storage.persist().catch(() => undefined);
}
