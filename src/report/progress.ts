import stringWidth from 'fast-string-width';
import type { Observer, RunStart } from '../engine/observer.ts';
import { renderProblem, type Problem } from '../language/problem.ts';
import { printable, printableLines } from '../text/printable.ts';
import { isTerminal } from './colour.ts';

/** A check that ends sooner is never shown as running, which keeps a quick run from flickering. */
const SHOW_AFTER_MS = 100;

/** All that goes to standard error: load errors, warnings, a fix's output, and on a terminal the check now running. */
export class Progress implements Observer {
  readonly #stream: NodeJS.WriteStream;
  #isFleet = false;
  #isShown = false;
  #timer: NodeJS.Timeout | undefined;

  constructor(stream: NodeJS.WriteStream) {
    this.#stream = stream;
  }

  begin({ hosts }: RunStart): void {
    this.#isFleet = hosts.length > 1;
  }

  running(host: string, name: string): void {
    if (!isTerminal(this.#stream)) return;
    this.#clear();
    this.#timer = setTimeout(() => {
      const characters = Array.from(printable(`… ${this.#prefix(host)}${name}`));
      while (stringWidth(characters.join('')) >= (this.#stream.columns || 80)) characters.pop();
      this.#stream.write(characters.join(''));
      this.#isShown = true;
    }, SHOW_AFTER_MS).unref();
  }

  output(host: string, text: string): void {
    const lines = printableLines(text.replace(/\r\n?/g, '\n')).replace(/\n$/, '').split('\n');
    this.say(lines.map((line) => this.#prefix(host) + line).join('\n'));
  }

  result(): void {
    this.#clear();
  }

  warning(host: string, message: string): void {
    this.#clear();
    // On a terminal the report shows it already.
    if (!process.stdout.isTTY) this.say(printable(`check: warning: ${this.#prefix(host)}${message}`));
  }

  end(): void {
    this.#clear();
  }

  refused(problems: readonly Problem[]): void {
    for (const problem of problems) this.say(renderProblem(problem));
  }

  say(text: string): void {
    this.#clear();
    this.#stream.write(`${text}\n`);
  }

  #prefix(host: string): string {
    return this.#isFleet ? `[${printable(host)}] ` : '';
  }

  #clear(): void {
    clearTimeout(this.#timer);
    if (this.#isShown) this.#stream.write('\r\x1b[K');
    this.#isShown = false;
  }
}
