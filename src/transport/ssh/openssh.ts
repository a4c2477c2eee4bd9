import { execa } from 'execa';
import { openCommand } from '../command.ts';
import { greetBash, type NoGreeting, withLastLine } from '../greeting.ts';
import type { SshRoute } from '../host.ts';
import { BASH_COMMAND, LINK_LOST, NO_BASH, type Pipe, SILENCE_SECONDS } from '../pipe.ts';
import { sshWords } from './configuration.ts';
import { Dropped, unknownKey } from './failure.ts';
import type { Settings } from './settings.ts';

/** ssh's own failure, or the remote command's death by a signal. */
const SSH_FAILED = 255;

/** These come first, so that they win over the user's configuration. */
const FIXED_OPTIONS = ['BatchMode=yes', 'ClearAllForwardings=yes', 'RemoteCommand=none', 'PermitLocalCommand=no'];

/** Starts bash through the OpenSSH client. */
export async function openWithOpenSsh(route: SshRoute, settings: Settings, signal: AbortSignal): Promise<Pipe> {
  const options = [...FIXED_OPTIONS, `ConnectTimeout=${settings.connectTimeoutMs / 1000}`];
  const words = ['-T', '-x', ...options.flatMap((option) => ['-o', option]), ...sshWords(route)];
  const command = ['ssh', '-o', 'LogLevel=ERROR', ...words, ...BASH_COMMAND];
  const pipe = openCommand(command, { isClient: true, env: environment() });
  const failure = await greetBash(pipe, settings.connectTimeoutMs + SILENCE_SECONDS * 1000, signal);
  if (failure) throw await explain(failure, settings, () => fingerprintSeenBy(words, settings, signal));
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

async function explain(failure: NoGreeting, settings: Settings, fingerprint: () => Promise<string>): Promise<Error> {
  const { cause, exit, said } = failure;
  const { server, user, connectTimeoutMs } = settings;
  if (cause !== undefined) return new Error(cause);
  if (exit === undefined) return new Error(withLastLine(`no answer from ${server}: timed out`, said));
  if (exit !== SSH_FAILED)
    return new Error(withLastLine(exit === 127 ? NO_BASH : `bash did not start on the node (exit ${exit})`, said));
  const line = (pattern: RegExp): string | undefined => said.split(/\r?\n/).find((text) => pattern.test(text));
  if (line(/REVOKED HOST KEY/)) return new Error(`the host key of ${server} is revoked: ${await fingerprint()}`);
  if (line(/IDENTIFICATION HAS CHANGED/))
    return new Error(`the host key of ${server} has changed: ${await fingerprint()}`);
  if (line(/^Host key verification failed/)) return new Error(unknownKey(server, await fingerprint()));
  const denied = line(/Permission denied \(|Too many authentication failures/);
  if (denied) return new Error(`authentication failed for ${user} at ${server}: ${denied.replace(/.*: /, '')}`);
  if (line(/timed out/)) return new Error(`no ssh login at ${server} in ${connectTimeoutMs / 1000}s: timed out`);
  const [first = ''] = said.trim().split(/\r?\n/);
  if (/^((kex|ssh)_exchange_identification: .*(closed|reset)|Connection (closed|reset) by)/.test(first))
    return new Dropped(server);
  const reason = /^ssh: connect to host .*: (.*)/.exec(first)?.[1];
  if (reason) return new Error(`cannot connect to ${server}: ${reason.toLowerCase()}`);
  return new Error(withLastLine('ssh failed', line(/open failed|^ssh: /)?.replace(/^ssh: /, '') ?? said));
}

/** ssh names a key that it refuses only in its debugging output. It refuses again, so again nothing is sent. */
async function fingerprintSeenBy(words: string[], settings: Settings, signal: AbortSignal): Promise<string> {
  const { stderr } = await execa('ssh', ['-v', ...words, 'exit'], {
    stdin: 'ignore',
    env: environment(),
    detached: true,
    reject: false,
    timeout: settings.connectTimeoutMs,
    cancelSignal: signal,
  });
  return [...stderr.matchAll(/Server host (?:key|certificate): (\S+ [^\s,]+)/g)].at(-1)?.[1] ?? 'ssh does not name it';
}
