import { existsSync } from 'node:fs';
import { homedir, hostname, userInfo } from 'node:os';

/** The values of ssh's `%x` tokens, which `ssh -G` leaves in some options. */
export type Tokens = Record<string, string>;

let account: { username: string; homedir: string } | undefined;

/** ssh asks the password database, not $HOME. A container's user may be in none. */
export function localAccount(): { username: string; homedir: string } {
  try {
    return (account ??= userInfo());
  } catch {
    return (account = { username: process.env['USER'] ?? 'root', homedir: homedir() });
  }
}

export function localTokens(): Tokens {
  const { username, homedir: home } = localAccount();
  const name = hostname();
  return { '%': '%', d: home, u: username, i: String(process.getuid?.()), l: name, L: name.replace(/\..*/, '') };
}

export function expandTokens(text: string, tokens: Tokens): string {
  return text.replace(/%(.)/g, (written, letter: string) => tokens[letter] ?? written);
}

export function expandPath(path: string, tokens: Tokens): string {
  return expandTokens(path.replace(/^~(?=\/|$)/, '%d'), tokens).replace(
    /\$\{(\w+)\}/g,
    (written, name: string) => process.env[name] ?? written,
  );
}

/** `ssh -G` joins paths with spaces, and does not quote those that hold one. */
export function splitPaths(joined: string | undefined, tokens: Tokens): string[] {
  return (joined?.split(/ (?=[/~%])/) ?? []).flatMap((piece) => {
    const path = expandPath(piece, tokens);
    const words = path.split(' ');
    return !existsSync(path) && words.some((word) => existsSync(word)) ? words : [path];
  });
}
