import type { ReactiveElement } from "lit";
import { sentence } from "../batch/open/table-file.ts";

/** The answer to the last question put to a worker. The one before stays on show until it comes. */
export class Latest<T> {
  value: T | undefined;
  failure = "";
  isPending = false;

  readonly #host: ReactiveElement;
  #request = 0;

  constructor(host: ReactiveElement) {
    this.#host = host;
  }

  /** Gives the answer, unless it failed or another was asked for meanwhile. */
  async ask(question: Promise<T>): Promise<T | undefined> {
    const request = ++this.#request;
    this.isPending = true;
    this.#host.requestUpdate();
    const outcome = await question.then(
      (value) => ({ value, failure: "" }),
      (error: unknown) => ({ value: undefined, failure: sentence(error) }),
    );
    if (request !== this.#request) return undefined;
    Object.assign(this, outcome, { isPending: false });
    this.#host.requestUpdate();
    return outcome.value;
  }

  clear(): void {
    this.#request += 1;
    Object.assign(this, { value: undefined, failure: "", isPending: false });
  }
}
