import { execa } from 'execa';
import { openCommand } from '../command.ts';
import { greetBash, type NoGreeting, withLastLine } from '../greeting.ts';
import type { SshRoute } from '../host.ts';
import { BASH_COMMAND, LINK_LOST, NO_BASH, type Pipe, silenceSeconds } from '../pipe.ts';
import { sshWords } from './configuration.ts';
import { Dropped, tellsOfDrop, unknownKey } from './failure.ts';
import type { Settings } from './settings.ts';

/** ssh's own failure, or the remote command's death by a signal. */
const SSH_FAILED = 255;

/** These come first, so that they win over the user's configuration. */
const FIXED_OPTIONS = ['BatchMode=yes', 'ClearAllForwardings=yes', 'RemoteCommand=none', 'PermitLocalCommand=no'];

interface RefusedKey {
  /** The server that showed it, which may be a jump host. */
  name?: string;
  key: string;
}

/** Starts bash through the OpenSSH client. */
export async function openWithOpenSsh(route: SshRoute, settings: Settings, signal: AbortSignal): Promise<Pipe> {
  const options = [...FIXED_OPTIONS, `ConnectTimeout=${settings.connectTimeoutMs / 1000}`];
  const words = ['-T', '-x', ...options.flatMap((option) => ['-o', option]), ...sshWords(route)];
  const command = ['ssh', '-o', 'LogLevel=ERROR', ...words, ...BASH_COMMAND];
  const pipe = openCommand(command, { isClient: true, env: environment() });
  const failure = await greetBash(pipe, settings.connectTimeoutMs + silenceSeconds() * 1000, signal);
  if (failure) throw await explain(failure, settings, () => keyRefusedBy(words, settings, signal));
  const ended = pipe.ended.then((ending) =>
    ending.exit === SSH_FAILED ? { cause: `${LINK_LOST}, or bash was killed on the node` } : ending,
  );
  return { ...pipe, ended };
}

/** BatchMode does not reach a jump host's ssh; and `SendEnv` would give the node a locale that ssh2 does not. */
function environment(): NodeJS.ProcessEnv {
  const locale = Object.keys(process.env).filter((name) => /^(LANG|LC_\w+)$/.test(name));
  return { ...Object.fromEntries(locale.map((name) => [name, undefined])), SSH_ASKPASS_REQUIRE: 'never' };
}

async function explain(failure: NoGreeting, settings: Settings, refusedKey: () => Promise<RefusedKey>): Promise<Error> {
  const { cause, exit, said } = failure;
  const { server, connectTimeoutMs } = settings;
  if (cause !== undefined) return new Error(cause);
  if (exit === undefined) return new Error(withLastLine(`no answer from ${server}: timed out`, said));
  if (exit !== SSH_FAILED)
    return new Error(withLastLine(exit === 127 ? NO_BASH : `bash did not start on the node (exit ${exit})`, said));
  const line = (pattern: RegExp): string | undefined => said.split(/\r?\n/).find((text) => pattern.test(text));
  if (line(/^Host key verification failed|REVOKED HOST KEY/)) {
    const { name = server, key } = await refusedKey();
    const state = line(/REVOKED HOST KEY/) ? 'is revoked' : line(/IDENTIFICATION HAS CHANGED/) && 'has changed';
    return new Error(state ? `the host key of ${name} ${state}: ${key}` : unknownKey(name, key));
  }
  // The line names the user and the server, which may be a jump host.
  const denied = line(/Permission denied \(|Too many authentication failures/);
  if (denied) return new Error(`authentication failed: ${denied}`);
  if (line(/timed out/)) return new Error(`no ssh login at ${server} in ${connectTimeoutMs / 1000}s: timed out`);
  if (tellsOfDrop(said)) return new Dropped(server);
  const [, name, port, reason] = /^ssh: connect to host (\S+) port (\d+): (.*)/m.exec(said) ?? [];
  if (reason) return new Error(`cannot connect to ${name}:${port}: ${reason.toLowerCase()}`);
  return new Error(withLastLine('ssh failed', line(/open failed|^ssh: /)?.replace(/^ssh: /, '') ?? said));
}

/** ssh names a key that it refuses only in its debugging output. It refuses again, so again nothing is sent. */
async function keyRefusedBy(words: string[], settings: Settings, signal: AbortSignal): Promise<RefusedKey> {
  const { stderr } = await execa('ssh', ['-v', ...words, 'exit'], {
    stdin: 'ignore',
    env: environment(),
    detached: true,
    reject: false,
    timeout: settings.connectTimeoutMs,
    cancelSignal: signal,
  });
  const last = (pattern: RegExp): string | undefined => [...stderr.matchAll(pattern)].at(-1)?.[1];
  const key = last(/Server host (?:key|certificate): (\S+ [^\s,]+)/g) ?? 'ssh does not name it';
  return { name: last(/Authenticating to (\S+) as /g), key };
}
