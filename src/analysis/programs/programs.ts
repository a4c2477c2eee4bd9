import { catalog } from '../../catalog/catalog.ts';
import type { Context } from '../context.ts';
import type { Field } from '../values.ts';
import type { Conduct, Program } from './conduct.ts';
import { FILE_PROGRAMS } from './files.ts';
import { helperConduct } from './helpers.ts';
import { LAUNCHERS } from './launchers.ts';
import { NETWORK_PROGRAMS } from './network.ts';
import { SYSTEM_PROGRAMS } from './system.ts';
import { TEXT_PROGRAMS } from './text.ts';

const PROGRAMS = new Map<string, Program>(
  [TEXT_PROGRAMS, FILE_PROGRAMS, NETWORK_PROGRAMS, SYSTEM_PROGRAMS, LAUNCHERS]
    .flatMap((table) => Object.entries(table))
    .flatMap(([names, program]) => names.split(/\s+/).map((name): [string, Program] => [name, program])),
);

/** What a helper or a program does with these arguments, if it is one that is known. */
export function conductOf(name: string, args: readonly Field[], context: Context): Conduct | undefined {
  const helper = name.startsWith('assert_') ? catalog().get(name) : undefined;
  if (helper) return helperConduct(helper, args, context);
  // mkfs.ext4, python3.11
  const program = PROGRAMS.get(name) ?? PROGRAMS.get(/^(mkfs|python\d|perl|php|ruby)[.\d]/.exec(name)?.[1] ?? '');
  return program?.(args, context.input, name);
}
