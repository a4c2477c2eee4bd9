import { GARBAGE, MOST_NOISE } from '../transport/pipe.ts';

const LONGEST_FRAME = 1024 * 1024;

/** One event from a node: a kind, then keys and values. */
export class Frame {
  readonly kind: string;
  readonly #fields: readonly string[];

  constructor(fields: readonly string[]) {
    this.kind = fields[0] ?? '';
    this.#fields = fields;
  }

  get(key: string): string | undefined {
    for (let at = 1; at < this.#fields.length; at += 2) if (this.#fields[at] === key) return this.#fields[at + 1];
    return undefined;
  }

  all(key: string): string[] {
    return this.#fields.filter((_, at) => at > 0 && at % 2 === 0 && this.#fields[at - 1] === key);
  }
}

/** Finds the frames that `check::emit` writes in a stream, and passes over whatever else is in it. */
export class FrameReader {
  readonly #marker: string;
  readonly #decoder = new TextDecoder('utf-8', { ignoreBOM: true });
  #pending = '';
  #noise = 0;

  constructor(sentinel: string) {
    this.#marker = `${sentinel}\0`;
  }

  /** Yields the frames that `chunk` completes. Throws where the stream is beyond all bounds. */
  *read(chunk: Uint8Array): Generator<Frame> {
    const text = this.#pending + this.#decoder.decode(chunk, { stream: true });
    let done = 0;
    for (;;) {
      const found = text.indexOf(this.#marker, done);
      const start = found >= 0 ? found : Math.max(done, text.length - this.#marker.length);
      this.#noise += start - done;
      done = start;
      const frame = found < 0 ? undefined : fieldsAt(text, start + this.#marker.length);
      if (!frame) break;
      done = frame.end;
      yield new Frame(frame.fields);
    }
    this.#pending = text.slice(done);
    if (this.#noise > MOST_NOISE || this.#pending.length > LONGEST_FRAME) throw new Error(GARBAGE);
  }
}

function fieldsAt(text: string, start: number): { fields: string[]; end: number } | undefined {
  const fields: string[] = [];
  let end = start;
  for (let wanted = 1; fields.length < wanted;) {
    const stop = text.indexOf('\0', end);
    if (stop < 0) return undefined;
    fields.push(text.slice(end, stop));
    end = stop + 1;
    if (fields.length > 1) continue;
    if (!/^[1-9]\d{0,3}$/.test(fields[0] ?? '')) throw new Error(GARBAGE);
    wanted += Number(fields[0]);
  }
  return { fields: fields.slice(1), end };
}
