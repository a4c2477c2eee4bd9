import { connect } from '../transport/connect.ts';
import type { Host } from '../transport/host.ts';
import type { Pipe } from '../transport/pipe.ts';
import { becomeWithSudo } from './sudo.ts';

/** The way to bash on a host. The login begins at once; nothing starts on the node before `answer`. */
export class Call {
  readonly #controller = new AbortController();
  readonly #pipe: Promise<Pipe>;
  #allowStart: () => void = () => {};

  constructor(host: Host) {
    this.#pipe = this.#open(host, new Promise((resolve) => (this.#allowStart = resolve)));
    // Whoever asks for the answer gets the failure.
    this.#pipe.catch(() => {});
  }

  /** Bash, as the user that the host's sudo names. Rejects with the reason why it cannot be had. */
  answer(): Promise<Pipe> {
    this.#allowStart();
    return this.#pipe;
  }

  /** Has no effect once there is an answer. */
  hangUp(): void {
    this.#controller.abort();
    this.#allowStart();
  }

  async #open(host: Host, mayStart: Promise<void>): Promise<Pipe> {
    const { signal } = this.#controller;
    const pipe = await connect(host, { signal, mayStart });
    if (host.sudo) await becomeWithSudo(pipe, host.sudo, signal);
    return pipe;
  }
}
