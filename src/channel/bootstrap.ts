import { silenceSeconds } from '../transport/pipe.ts';

/** bash numbers a program's lines from here, above those of any checkbook. */
export const FIRST_LINE = 1_000_000_000;

const IS_RECENT = '((BASH_VERSINFO[0] * 100 + BASH_VERSINFO[1] >= 404))';
/** Exported, the first is the limit of every `read`, and the others keep bash from taking the runner's names. */
const UNSET = 'unset -v TMOUT POSIXLY_CORRECT POSIX_PEDANTIC';
const RUN_PROGRAM = `eval "\${__run_dot:0:LINENO=${FIRST_LINE},0}unset -v __run_program; $__run_program"`;
/** For a part that only sets the shell up: bash parses a third faster in the C locale. */
export const LOAD_PROGRAM = `LC_ALL=C command ${RUN_PROGRAM}`;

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
    `for __run_bytes in ${partBytes.slice(0, -1).join(' ')}`,
    `do ${reading('$__run_bytes')}; ${LOAD_PROGRAM}; done`,
    `${reading(partBytes.at(-1) ?? 0)}; ${RUN_PROGRAM}`,
    'exit',
  ];
  return `{ ${steps.join('; ')}; }\n`;
}

/** May go before the bootstrap, with bash that only defines things. An old bash skips it, and is refused by the bootstrap. */
export function preload(definitions: Buffer): Buffer {
  const end = '\n#\x01';
  const load = `${reading(definitions.length + end.length)}; ${LOAD_PROGRAM}`;
  const line = `{ ${UNSET}; __run_dot=.; if ${IS_RECENT}; then ${load}; else read -r -d $'\\1'; fi; }\n`;
  return Buffer.concat([Buffer.from(line), definitions, Buffer.from(end)]);
}

/** The bootstrap for a bash without `read -N`. The program ends in a NUL and is read byte by byte, so it should be short. */
export function bootstrapForAnyBash(sentinel: string, hasHeartbeat: boolean): string {
  return `{ ${preamble(sentinel, hasHeartbeat)}; LC_ALL=C IFS= read -r -d '' __run_program && eval "$__run_program"; exit; }\n`;
}

function reading(bytes: number | string): string {
  return `LC_ALL=C read -r -N ${bytes} __run_program || exit 1`;
}

function preamble(sentinel: string, hasHeartbeat: boolean): string {
  return `${UNSET}; __run_sentinel=${sentinel} __run_silence=${hasHeartbeat ? silenceSeconds() : ''}`;
}
