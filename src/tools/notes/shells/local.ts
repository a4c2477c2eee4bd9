import type { Interruption } from '../../../channel/interruption.ts';
import { describeError } from '../../../text/system-error.ts';
import { openCommand } from '../../../transport/command.ts';
import { BASH_COMMAND } from '../../../transport/pipe.ts';
import type { Job } from '../claims.ts';
import { cannotEnter, commandOf, entering, KEPT_BYTES, type Trial } from './trial.ts';

/**
 * A bash that starts one command after another on this machine: it forks in a fraction of the time that Node takes.
 * The command's standard error and then its status come back on one stream. That is a pipe, through cat, because
 * `>/dev/stderr` fails on Node's sockets.
 */
export class LocalShell {
  /** False once something that it started may still write to its stream. */
  isReusable = true;
  readonly #pipe = openCommand(BASH_COMMAND);
  readonly #sentinel = `check-${Math.random().toString(36).slice(2)}`;
  readonly #report = new RegExp(`\\0${this.#sentinel} (\\w+) (\\d+)\\0`);
  #pid: number | undefined;
  #heard = '';
  #onReport: (kind: string, number: number) => void = () => {};

  constructor() {
    const { input, output, errors, ended } = this.#pipe;
    for (const stream of [input, output, errors]) stream.on('error', () => {});
    output.setEncoding('latin1').on('data', (text: string) => this.#hear(text));
    void ended.then(() => ((this.isReusable = false), this.#onReport('gone', 0)));
    input.write(`set +p; exec 3> >(exec cat) >/dev/null 2>&1
      report() { printf '\\0${this.#sentinel} %s %s\\0' "$@" >&3; }
      finish() { wait $!; set -- $?; disown $!; if kill -0 -- -$!; then report lingers $1; else report exit $1; fi; }
      trap 'kill -s KILL -- -$!; exit' TERM; set -m; report ready $$\n`);
  }

  /** Never rejects. */
  async run(job: Job, interruption: Interruption): Promise<Trial> {
    if (this.#pid === undefined) {
      const [kind, pid] = await this.#nextReport();
      if (kind !== 'ready') return this.#lost();
      this.#pid = pid;
    }
    if (interruption.isStopping) return { cause: 'interrupted' };
    this.#heard = '';
    this.#pipe.input.write(
      `if ${entering(job)}; then ${commandOf(job)} 2>&3 3>&- & finish; else report refused 0; fi\n`,
    );
    const timer = setTimeout(() => this.#onReport('timeout', 0), Math.min(job.timeoutMs, 2 ** 31 - 1));
    const stopListening = interruption.listen(() => this.#onReport('interrupted', 0));
    const [kind, exit] = await this.#nextReport();
    clearTimeout(timer);
    stopListening();

    const stderr = Buffer.from(this.#heard.slice(-KEPT_BYTES), 'latin1').toString().replaceAll('\0', '');
    this.isReusable &&= kind === 'exit';
    if (kind === 'exit' || kind === 'lingers') return { exit, stderr };
    if (kind === 'refused') return { cause: cannotEnter(job) };
    if (kind === 'gone') return this.#lost();
    const failure = await this.#endCommand(this.#pid);
    return kind === 'timeout' && !failure ? { timedOut: true, stderr } : { cause: failure ?? 'interrupted' };
  }

  close(): void {
    this.#pipe.close();
  }

  #nextReport(): Promise<[kind: string, number: number]> {
    return new Promise((resolve) => (this.#onReport = (kind, number) => resolve([kind, number])));
  }

  #hear(text: string): void {
    this.#heard = this.#heard.slice(-2 * KEPT_BYTES) + text;
    const found = this.#report.exec(this.#heard);
    if (!found) return;
    this.#heard = this.#heard.slice(0, found.index);
    this.#onReport(found[1] ?? '', Number(found[2]));
  }

  async #endCommand(shell: number): Promise<string | undefined> {
    try {
      process.kill(shell, 'SIGTERM');
      await this.#pipe.ended;
      return undefined;
    } catch (error) {
      return `it could not be ended: ${describeError(error)}`;
    }
  }

  async #lost(): Promise<Trial> {
    const { exit, cause } = await this.#pipe.ended;
    return { cause: cause ?? `its shell ended early (exit ${exit})` };
  }
}
