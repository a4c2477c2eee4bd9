const TICK_MS = 500;

/**
 * A time limit for the other side. It counts ticks, so that time in which the controller itself could not listen
 * (compiling, suspended, starved) is not held against a host.
 */
export class Deadline {
  readonly #timer: NodeJS.Timeout;
  #ticks = 0;

  constructor(milliseconds: number, expire: () => void) {
    const limit = Math.max(2, Math.ceil(milliseconds / TICK_MS));
    this.#timer = setInterval(
      () => {
        if (++this.#ticks < limit) return;
        this.cancel();
        expire();
      },
      Math.ceil(milliseconds / limit),
    );
  }

  renew(): void {
    this.#ticks = 0;
  }

  cancel(): void {
    clearInterval(this.#timer);
  }
}
