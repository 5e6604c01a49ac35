// Long work is written as a generator, so that its caller can put it down at a deadline and answer a key.

/** Work that yields every few milliseconds, wherever it can be paused. */
export type Stages<Result = void> = Generator<void, Result>;

/** Does all the stages without a pause. */
export function finished<Result>(stages: Stages<Result>): Result {
  for (;;) {
    const { done, value } = stages.next();
    if (done) return value;
  }
}

/** Works through a range of numbers, `size` of them in each stage. */
export function* inStages(start: number, end: number, size: number, work: (from: number, to: number) => void): Stages {
  for (let from = start; from < end; from += size) {
    work(from, Math.min(from + size, end));
    yield;
  }
}
