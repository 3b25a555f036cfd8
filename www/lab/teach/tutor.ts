import type { Lesson } from "../../../build/full/core.js";
import { spawn } from "../spawn.ts";
import type { Lab } from "../spawn.ts";
import type { Question } from "./tasks.ts";

type Reply = (lesson: Lesson | Error) => void;

/** Asks the worker one question at a time. Of those that come meanwhile, it keeps only the newest. */
export class Tutor {
  #lab: Lab | undefined;
  #waiting: [Question, Reply] | undefined;
  #working = false;

  ask(question: Question, reply: Reply): void {
    this.#waiting = [question, reply];
    if (!this.#working) void this.#work();
  }

  async #work(): Promise<void> {
    this.#working = true;
    while (this.#waiting) {
      const [question, reply] = this.#waiting;
      this.#waiting = undefined;
      reply(await this.#answer(question));
    }
    this.#working = false;
  }

  async #answer(question: Question): Promise<Lesson | Error> {
    try {
      this.#lab ??= await spawn();
      return await this.#lab.tasks.teach.lesson(question);
    } catch (error) {
      this.#lab?.stop();
      this.#lab = undefined;
      return error instanceof Error ? error : new Error(String(error));
    }
  }
}
