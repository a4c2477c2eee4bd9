import type { Observer } from './observer.ts';
import type { Result } from './results.ts';

/** Behind one slow host, the results of thousands may have to wait. Beyond this many, they wait compressed. */
const MOST_UNPACKED = 20_000;

type Event = { result: Result } | { host: string; warning: string };

interface Queue {
  events: Event[];
  unpack?: () => Event[];
  isComplete: boolean;
}

/** Passes on the results and warnings of hosts that run side by side, host after host. */
export class InOrder {
  readonly #observer: Required<Observer>;
  readonly #queues = new Map<number, Queue>();
  #turn = 0;
  #unpacked = 0;

  constructor(observer: Required<Observer>) {
    this.#observer = observer;
  }

  /** The observer for the host at `index`. */
  open(index: number): Observer {
    const queue: Queue = { events: [], isComplete: false };
    this.#queues.set(index, queue);
    const add = (event: Event): void => {
      if (index === this.#turn) return this.#deliver(event);
      queue.events.push(event);
      this.#unpacked++;
    };
    return {
      ...this.#observer,
      result: (result) => add({ result }),
      warning: (host, warning) => add({ host, warning }),
    };
  }

  async close(index: number): Promise<void> {
    const zlib = this.#unpacked > MOST_UNPACKED ? await import('node:zlib') : undefined;
    const queue = this.#queues.get(index);
    if (!queue) return;
    queue.isComplete = true;
    if (index === this.#turn) return this.#advance();
    if (!zlib) return;
    // As a string, it does not pin the larger buffer that zlib wrote into.
    const packed = zlib.deflateRawSync(JSON.stringify(this.#take(queue)), { level: 1 }).toString('latin1');
    queue.unpack = () => JSON.parse(zlib.inflateRawSync(Buffer.from(packed, 'latin1')).toString()) as Event[];
  }

  #advance(): void {
    while (this.#queues.get(this.#turn)?.isComplete) {
      this.#queues.delete(this.#turn++);
      const next = this.#queues.get(this.#turn);
      if (next) for (const event of next.unpack?.() ?? this.#take(next)) this.#deliver(event);
    }
  }

  #take({ events }: Queue): Event[] {
    this.#unpacked -= events.length;
    return events.splice(0);
  }

  #deliver(event: Event): void {
    if ('result' in event) this.#observer.result(event.result);
    else this.#observer.warning(event.host, event.warning);
  }
}
