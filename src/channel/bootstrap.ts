import { silenceSeconds } from '../transport/pipe.ts';

/** bash numbers a program's lines from here, above those of any checkbook. */
export const FIRST_LINE = 1_000_000_000;

const IS_RECENT = '((BASH_VERSINFO[0] * 100 + BASH_VERSINFO[1] >= 404))';
export const RUN_PROGRAM = `eval "\${__run_dot:0:LINENO=${FIRST_LINE},0}unset -v __run_program; $__run_program"`;

/**
 * The one line that bash reads as a script. It reads each part of the program whole before it runs it, and only the last
 * part acts on the node. So a stream that is cut short runs nothing, and no command can eat the rest of the
 * script. Any bash must be able to parse it.
 */
export function bootstrap(sentinel: string, partBytes: readonly number[], hasHeartbeat: boolean): string {
  const tooOld = `printf '%s\\0' $__run_sentinel 3 lost reason "the node has bash $BASH_VERSION, and 4.4 or later is needed"`;
  const steps = [
    `${preamble(sentinel, hasHeartbeat)} __run_dot=.`,
    `${IS_RECENT} || { ${tooOld}; exit 1; }`,
    `for __run_bytes in ${partBytes.join(' ')}`,
    `do LC_ALL=C read -r -N $__run_bytes __run_program || exit 1; ${RUN_PROGRAM}; done`,
    'exit',
  ];
  return `{ ${steps.join('; ')}; }\n`;
}

/** May go before the bootstrap, with bash that only defines things. An old bash skips it, and is refused by the bootstrap. */
export function preload(definitions: Buffer): Buffer {
  const end = '\n#\x01';
  const load = `LC_ALL=C read -r -N ${definitions.length + end.length} __run_program || exit 1; ${RUN_PROGRAM}`;
  const line = `{ unset -v TMOUT; __run_dot=.; if ${IS_RECENT}; then ${load}; else read -r -d $'\\1'; fi; }\n`;
  return Buffer.concat([Buffer.from(line), definitions, Buffer.from(end)]);
}

/** The bootstrap for a bash without `read -N`. The program ends in a NUL and is read byte by byte, so it should be short. */
export function bootstrapForAnyBash(sentinel: string, hasHeartbeat: boolean): string {
  return `{ ${preamble(sentinel, hasHeartbeat)}; LC_ALL=C IFS= read -r -d '' __run_program && eval "$__run_program"; exit; }\n`;
}

function preamble(sentinel: string, hasHeartbeat: boolean): string {
  // An exported TMOUT would be the limit of every `read`.
  return `unset -v TMOUT; __run_sentinel=${sentinel} __run_silence=${hasHeartbeat ? silenceSeconds() : ''}`;
}
