import { connect } from '../transport/connect.ts';
import type { Host } from '../transport/host.ts';
import type { Attempt, Pipe } from '../transport/pipe.ts';
import { becomeWithSudo } from './sudo.ts';

/** The way to bash on a host. The login begins at once; nothing starts on the node before `answer`. */
export class Call {
  /** Over ssh, settles once the login waits for the server, or has failed. */
  readonly ringing: Promise<void>;
  readonly #controller = new AbortController();
  readonly #pipe: Promise<Pipe>;
  #allowStart: () => void = () => {};

  constructor(host: Host) {
    const mayStart = new Promise<void>((resolve) => (this.#allowStart = resolve));
    let onWaiting = (): void => {};
    this.ringing = new Promise((resolve) => (onWaiting = resolve));
    this.#pipe = open(host, { signal: this.#controller.signal, mayStart, onWaiting });
    // Whoever asks for the answer gets the failure.
    this.#pipe.catch(onWaiting);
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
}

async function open(host: Host, attempt: Attempt): Promise<Pipe> {
  const pipe = await connect(host, attempt);
  if (host.sudo) await becomeWithSudo(pipe, host.sudo, attempt.signal);
  return pipe;
}
