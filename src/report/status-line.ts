import { fstatSync } from 'node:fs';
import stringWidth from 'fast-string-width';
import { isTerminal } from './colour.ts';

/** A run that ends sooner never shows the line. */
const TICK_MS = 100;

/** The last line of a terminal, drawn again whenever `textOf` gives something new. */
export class StatusLine {
  readonly #stream: NodeJS.WriteStream;
  readonly #textOf: () => string;
  #shown = '';
  #timer: NodeJS.Timeout | undefined;

  constructor(stream: NodeJS.WriteStream, textOf: () => string) {
    this.#stream = stream;
    this.#textOf = textOf;
  }

  start(): void {
    if (isTerminal(this.#stream) && !isPiped()) this.#timer ??= setInterval(() => this.#draw(), TICK_MS).unref();
  }

  /** Makes way for what is about to be written, and comes back below it. */
  lift(): void {
    if (this.#shown === '') return;
    this.#stream.write('\r\x1b[K');
    this.#shown = '';
    setImmediate(() => this.#timer && this.#draw());
  }

  stop(): void {
    clearInterval(this.#timer);
    this.#timer = undefined;
    this.lift();
  }

  #draw(): void {
    const columns = this.#stream.columns || 80;
    const characters = Array.from(this.#textOf()).slice(0, columns);
    while (stringWidth(characters.join('')) >= columns) characters.pop();
    const text = characters.join('');
    if (text !== this.#shown) this.#stream.write(`\r${text}\x1b[K`);
    this.#shown = text;
  }
}

/** The program behind a pipe writes to the same terminal, at times that we cannot know. */
function isPiped(): boolean {
  const stats = fstatSync(process.stdout.fd);
  return stats.isFIFO() || stats.isSocket();
}
