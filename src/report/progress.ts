import type { Observer, Refusal, RunStart } from '../engine/observer.ts';
import { CATEGORIES, type Counts, emptyCounts } from '../engine/results.ts';
import { printable, printableLines } from '../text/printable.ts';
import { inertInLogs } from './log-text.ts';
import { refusalText } from './places.ts';
import { StatusLine } from './status-line.ts';

const BAR_WIDTH = 16;

/** All that goes to standard error: load errors, warnings, a fix's output, and on a terminal how far the run is. */
export class Progress implements Observer {
  readonly #stream: NodeJS.WriteStream;
  readonly #line: StatusLine;
  #start: RunStart = { hosts: [], dryRun: false };
  #began = 0;
  #results = 0;
  /** Each host's current check; the one that has run longest comes first. */
  readonly #running = new Map<string, string>();
  /** The hosts that have ended, by their gravest result. */
  readonly #ended = emptyCounts();

  constructor(stream: NodeJS.WriteStream) {
    this.#stream = stream;
    this.#line = new StatusLine(stream, () => printable(this.#isFleet ? this.#fleetStatus() : this.#hostStatus()));
  }

  begin(start: RunStart): void {
    this.#start = start;
    this.#began = Date.now();
    this.#line.start();
  }

  running(host: string, name: string): void {
    this.#running.delete(host);
    this.#running.set(host, name);
  }

  output(host: string, text: string): void {
    const lines = printableLines(text.replace(/\r\n?/g, '\n')).replace(/\n$/, '').split('\n');
    this.say(lines.map((line) => this.#prefix(host) + line).join('\n'));
  }

  result(): void {
    this.#results++;
    if (!this.#isFleet) this.#running.clear();
  }

  hostEnded(host: string, counts: Counts): void {
    this.#running.delete(host);
    this.#ended[CATEGORIES.find((category) => counts[category] > 0) ?? 'skipped']++;
  }

  warning(host: string, message: string): void {
    // On a terminal the report shows it already.
    if (!process.stdout.isTTY) this.say(printable(`check: warning: ${this.#prefix(host)}${message}`));
  }

  end(): void {
    this.#line.stop();
  }

  refused(problems: readonly Refusal[]): void {
    this.#line.stop();
    for (const problem of problems) this.say(refusalText(problem));
  }

  /** To be called before anything is written to standard output. */
  makeRoom(): void {
    if (process.stdout.isTTY) this.#line.lift();
  }

  say(text: string): void {
    this.#line.lift();
    this.#stream.write(`${inertInLogs(text)}\n`);
  }

  get #isFleet(): boolean {
    return this.#start.hosts.length > 1;
  }

  #hostStatus(): string {
    const { total } = this.#start;
    const [name = ''] = this.#running.values();
    return `${this.#results}${total === undefined ? ' done' : `/${total}`} ${this.#elapsed()} … ${name}`;
  }

  #fleetStatus(): string {
    const total = this.#start.hosts.length;
    const ended = Object.values(this.#ended).reduce((sum, number) => sum + number);
    const bar = '█'.repeat(Math.floor((BAR_WIDTH * ended) / total)).padEnd(BAR_WIDTH, '░');
    const trouble = (['failed', 'unknown', 'fixed'] as const)
      .filter((category) => this.#ended[category] > 0)
      .map((category) => `, ${this.#ended[category]} ${category}`);
    const [slowest] = this.#running;
    const now = slowest ? ` … ${this.#prefix(slowest[0])}${slowest[1]}` : '';
    return `${bar} ${ended}/${total} hosts${trouble.join('')} ${this.#elapsed()}${now}`;
  }

  #elapsed(): string {
    const seconds = Math.floor((Date.now() - this.#began) / 1000);
    return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
  }

  #prefix(host: string): string {
    return this.#isFleet ? `[${printable(host)}] ` : '';
  }
}
