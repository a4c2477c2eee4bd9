import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { CHECK, plainEnvironment } from './cli.ts';

/** Runs the real command in `cwd`, and counts what matches `pattern` among these system calls. Rejects unless it exits 0. */
export async function traced(words, cwd, calls, pattern) {
  const tracing = ['-f', '--seccomp-bpf', '-e', `trace=${calls}`, '-o', 'trace'];
  const options = { cwd, env: plainEnvironment(), extendEnv: false };
  const { stdout } = await execa('strace', [...tracing, process.execPath, CHECK, ...words], options);
  return { stdout, count: readFileSync(join(cwd, 'trace'), 'utf8').match(pattern).length };
}
