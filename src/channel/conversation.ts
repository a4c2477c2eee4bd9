import { createReadStream } from 'node:fs';
import type { Writable } from 'node:stream';
import { keepEnd } from '../text/printable.ts';
import { describeError } from '../text/system-error.ts';
import { connect } from '../transport/connect.ts';
import type { Host } from '../transport/host.ts';
import type { Ending, Pipe } from '../transport/pipe.ts';
import { bootstrap, SILENCE_SECONDS } from './bootstrap.ts';
import { type Frame, FrameReader } from './frames.ts';
import type { Interruption } from './interruption.ts';

const PING_MS = 5000;
/** How long output may still arrive after bash has ended, and bash may take to end after its last event. */
const LINGER_MS = 2000;
const INTERRUPTED = 'interrupted';

export interface Upload {
  path: string;
  size: number;
}

export interface Request {
  /** The bash program, in parts that hosts can share. It emits `done` last. */
  parts: readonly Buffer[];
  /** Files whose bytes follow the program. */
  uploads?: readonly Upload[];
  interruption: Interruption;
  /** May throw, which ends the conversation with the error's message. */
  onFrame(frame: Frame): void;
}

/** Runs a program on a host. Resolves to why it did not come to its end, or to undefined if it did. Never rejects. */
export async function converse(host: Host, request: Request): Promise<string | undefined> {
  if (request.interruption.isStopping) return INTERRUPTED;
  const connecting = new AbortController();
  const stopListening = request.interruption.listen(() => connecting.abort());
  let pipe: Pipe;
  try {
    pipe = await connect(host, connecting.signal);
  } catch (error) {
    return connecting.signal.aborted ? INTERRUPTED : describeError(error);
  } finally {
    stopListening();
  }
  return new Conversation(pipe, request).finished;
}

class Conversation {
  readonly finished: Promise<string | undefined>;
  readonly #pipe: Pipe;
  readonly #request: Request;
  readonly #sentinel = `check-${Math.random().toString(36).slice(2)}${Math.random().toString(36).slice(2)}`;
  readonly #cleanups: (() => void)[] = [];
  #resolve: (cause: string | undefined) => void = () => {};
  #state: 'sending' | 'running' | 'done' | 'over' = 'sending';
  #silence: NodeJS.Timeout | undefined;
  #errorText = '';

  constructor(pipe: Pipe, request: Request) {
    this.#pipe = pipe;
    this.#request = request;
    this.finished = new Promise((resolve) => (this.#resolve = resolve));
    this.#cleanups.push(
      request.interruption.listen((order) => (this.#state === 'sending' ? this.#end(INTERRUPTED) : this.#say(order))),
    );
    this.#listen();
    if (pipe.needsHeartbeat) this.#keepAlive();
    if (request.interruption.isStopping) this.#end(INTERRUPTED);
    else this.#send().catch((error: unknown) => this.#end(describeError(error)));
  }

  #listen(): void {
    const { input, output, errors, ended } = this.#pipe;
    const reader = new FrameReader(this.#sentinel);
    // A broken pipe shows in how it ended, which says more.
    for (const stream of [input, output, errors]) stream.on('error', () => {});
    output.on('data', (chunk: Buffer) => {
      this.#silence?.refresh();
      try {
        for (const frame of reader.read(chunk)) this.#take(frame);
      } catch (error) {
        this.#end(describeError(error));
      }
    });
    errors.on('data', (chunk: Buffer) => {
      this.#silence?.refresh();
      this.#errorText = keepEnd(this.#errorText + chunk.subarray(-2000).toString().replaceAll('\0', ''), 2000);
    });
    const drained = Promise.all(
      [output, errors].map((stream) => new Promise((resolve) => stream.once('end', resolve).once('close', resolve))),
    );
    void ended.then(async (ending) => {
      input.end();
      // A process that bash left behind may hold the pipe open.
      if (this.#state !== 'done')
        await Promise.race([drained, new Promise((resolve) => this.#after(LINGER_MS, () => resolve(undefined)))]);
      this.#end(this.#explain(ending));
    });
  }

  #take(frame: Frame): void {
    if (this.#state === 'done' || this.#state === 'over') return;
    if (frame.kind !== 'done') return this.#request.onFrame(frame);
    this.#state = 'done';
    this.#pipe.input.end();
    this.#after(LINGER_MS, () => this.#end(undefined));
  }

  async #send(): Promise<void> {
    const { parts, uploads } = this.#request;
    const { input, needsHeartbeat } = this.#pipe;
    const size = parts.reduce((total, part) => total + part.length, 0);
    for (const part of [bootstrap(this.#sentinel, size, needsHeartbeat), ...parts]) input.write(part);
    for (const upload of uploads ?? []) await this.#upload(upload);
    if (uploads) input.write(`${this.#sentinel}\n`);
    if (this.#state === 'sending') this.#state = 'running';
  }

  async #upload({ path, size }: Upload): Promise<void> {
    if (size === 0 || this.#state !== 'sending') return;
    let sent = 0;
    for await (const chunk of createReadStream(path) as AsyncIterable<Buffer>) {
      sent += chunk.length;
      if (sent > size || this.#state !== 'sending') break;
      if (!this.#pipe.input.write(chunk)) await drainOf(this.#pipe.input);
      this.#silence?.refresh();
    }
    if (sent !== size && this.#state === 'sending') throw new Error(`${path} changed while it was being sent`);
  }

  #keepAlive(): void {
    this.#silence = this.#after(SILENCE_SECONDS * 1000, () =>
      this.#end(`the link went silent for ${SILENCE_SECONDS}s`),
    );
    const pings = setInterval(() => this.#say('ping'), PING_MS);
    this.#cleanups.push(() => clearInterval(pings));
  }

  #say(order: string): void {
    if (this.#state === 'running' && this.#pipe.input.writable) this.#pipe.input.write(`${order}\n`);
  }

  #explain({ exit, cause }: Ending): string {
    const said = this.#errorText.trim().split('\n').at(-1);
    return (
      cause ??
      `${exit === 127 ? 'the node has no bash' : `bash ended early on the node (exit ${exit})`}${said ? `: ${said}` : ''}`
    );
  }

  #after(milliseconds: number, action: () => void): NodeJS.Timeout | undefined {
    if (this.#state === 'over') return undefined;
    const timer = setTimeout(action, milliseconds);
    this.#cleanups.push(() => clearTimeout(timer));
    return timer;
  }

  #end(cause: string | undefined): void {
    if (this.#state === 'over') return;
    const isComplete = this.#state === 'done';
    this.#state = 'over';
    this.#silence = undefined;
    for (const cleanup of this.#cleanups) cleanup();
    this.#pipe.close();
    this.#resolve(isComplete ? undefined : cause);
  }
}

/** Never settles if the stream breaks; the conversation has ended by then. */
function drainOf(stream: Writable): Promise<unknown> {
  return new Promise((resolve) => stream.once('drain', resolve));
}
