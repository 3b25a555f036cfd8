/** A figure may lag this far behind a slider, so that it moves without flicker. */
const GRACE_MS = 250;

/** Decides whether the last figure may stay in view while the worker makes the next. */
export class Freshness {
  #asked = 0;
  #answered = 0;
  /** A figure for any earlier question is stale. */
  #oldestFresh = 0;
  #timer: number | undefined;

  constructor(readonly onExpiry: () => void) {}

  get busy(): boolean {
    return this.#answered < this.#asked;
  }

  get stale(): boolean {
    return this.#answered < this.#oldestFresh;
  }

  /** Only a question that `follows` on from the figure in view gets any grace. Call the result on its reply. */
  ask(follows: boolean): () => void {
    const question = ++this.#asked;
    if (!follows) this.#oldestFresh = question;
    this.#timer ??= this.#startGrace();
    return () => {
      this.#answered = question;
      clearTimeout(this.#timer);
      this.#timer = this.busy ? this.#startGrace() : undefined;
    };
  }

  #startGrace(): number {
    return window.setTimeout(() => {
      this.#oldestFresh = this.#asked;
      this.onExpiry();
    }, GRACE_MS);
  }
}
