import type { Client, ConnectConfig } from 'ssh2';
import { describeError } from '../../text/system-error.ts';
import { Deadline } from '../deadline.ts';
import { Dropped, NeedsOpenSsh } from './failure.ts';
import { HostKeys, OtherKeyType } from './host-key.ts';
import { logIn } from './login.ts';
import type { Settings } from './settings.ts';
import { commandWire, directWire, forwardedWire, type Wire } from './wire.ts';

/** One login to a jump host carries all the hosts behind it, for as long as any of them needs it. */
const jumpHosts = new Map<Settings, { connection: Connection; users: number }>();

/** No heartbeat watches a jump host, and a stalled login to it would be lent to host after host. */
const KEEPALIVE = { keepaliveInterval: 15_000, keepaliveCountMax: 3 };

/** An ssh2 connection to one server, from the first packet until it is closed. */
export class Connection {
  /** Rejects with the reason why there is no login. */
  readonly client: Promise<Client>;
  readonly #settings: Settings;
  readonly #cleanups: (() => void)[] = [];
  #giveUp: (error: Error) => void = () => {};
  #isClosed = false;

  constructor(settings: Settings, more: ConnectConfig = {}) {
    this.#settings = settings;
    this.client = new Promise((resolve, reject) => {
      this.#giveUp = reject;
      this.#open(more).then(resolve, reject);
    });
    this.client.then(
      (client) => client.once('close', () => this.close()),
      () => this.close(),
    );
  }

  close(): void {
    this.#isClosed = true;
    this.#giveUp(new Error('the connection was closed'));
    for (const cleanup of this.#cleanups.splice(0).toReversed()) cleanup();
  }

  async #open(more: ConnectConfig): Promise<Client> {
    const { beyondSsh2, jump, server, connectTimeoutMs } = this.#settings;
    if (beyondSsh2) throw new NeedsOpenSsh(`ssh2 cannot use ${beyondSsh2}`);
    const jumpHost = jump && (await this.#borrow(jump));
    const deadline = new Deadline(connectTimeoutMs, () =>
      this.#giveUp(new Error(`no ssh login at ${server} in ${connectTimeoutMs / 1000}s: timed out`)),
    );
    this.#onClose(() => deadline.cancel());
    const hostKeys = new HostKeys(this.#settings);
    const attempt = (): Promise<Client> => logIn(() => this.#wire(jumpHost), this.#settings, hostKeys, more);
    const client = await attempt().catch((error: unknown) => {
      if (error instanceof OtherKeyType) return attempt();
      throw error;
    });
    deadline.cancel();
    this.#onClose(() => client.end());
    return client;
  }

  async #wire(jumpHost: Client | undefined): Promise<Wire> {
    if (this.#isClosed) throw new Error('the connection was closed');
    const settings = this.#settings;
    const { proxyCommand } = settings;
    let wire: Wire;
    if (jumpHost) wire = await forwardedWire(jumpHost, settings);
    else wire = proxyCommand ? commandWire(proxyCommand) : directWire(settings);
    this.#onClose(() => wire.close());
    return wire;
  }

  async #borrow(jump: Settings): Promise<Client> {
    let shared = jumpHosts.get(jump);
    if (!shared || shared.connection.#isClosed)
      jumpHosts.set(jump, (shared = { connection: new Connection(jump, KEEPALIVE), users: 0 }));
    const loan = shared;
    loan.users++;
    this.#onClose(() => --loan.users === 0 && loan.connection.close());
    return loan.connection.client.catch((error: unknown) => {
      if (error instanceof Dropped || error instanceof NeedsOpenSsh) throw error;
      throw new Error(`at the jump host: ${describeError(error)}`);
    });
  }

  #onClose(cleanup: () => unknown): void {
    if (this.#isClosed) cleanup();
    else this.#cleanups.push(cleanup);
  }
}
