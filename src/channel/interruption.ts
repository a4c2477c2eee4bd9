/** Tells the nodes of a run to stop: first gently, then without waiting for a fix. */
export class Interruption {
  readonly #listeners = new Set<(order: 'stop' | 'kill') => void>();
  #isStopping = false;
  #exitStatus: number | undefined;

  get isStopping(): boolean {
    return this.#isStopping;
  }

  /** The status that the first request asked for. */
  get exitStatus(): number | undefined {
    return this.#exitStatus;
  }

  /** No further check starts and a running assertion ends, but a running fix may finish. */
  stop(exitStatus?: number): void {
    if (this.#isStopping) return;
    this.#isStopping = true;
    this.#exitStatus = exitStatus;
    for (const listener of this.#listeners) listener('stop');
  }

  /** Also ends the fix or the teardown that is running now. */
  kill(): void {
    this.stop();
    for (const listener of this.#listeners) listener('kill');
  }

  /** Returns the function that ends the listening. */
  listen(listener: (order: 'stop' | 'kill') => void): () => void {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }
}
