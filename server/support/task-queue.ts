/** Runs tasks one after another. A task that fails does not hold up the next. */
export class TaskQueue {
  #last: Promise<unknown> = Promise.resolve();
  #unfinished = 0;

  get isBusy(): boolean {
    return this.#unfinished > 0;
  }

  run<Result>(task: () => Result | Promise<Result>): Promise<Result> {
    this.#unfinished++;
    const result = this.#last.then(task).finally(() => this.#unfinished--);
    this.#last = result.catch(() => undefined);
    return result;
  }

  /** Waits for the tasks given so far, however they end. */
  async drain(): Promise<void> {
    await this.#last;
  }
}
