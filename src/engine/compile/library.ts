import { bashBinder, BINDER_PRELUDE } from '../../catalog/bash-binder.ts';
import { catalog, helperFiles, libraryFiles, readBashFiles } from '../../catalog/catalog.ts';
import { reachable } from '../../catalog/reachable.ts';

let runnerText: string | undefined;

/** The runner and the helpers, as bash that only defines things. Given the code that will use it, only what that can reach. */
export function library(user?: string): string {
  return `${runner()}\n${helperLibrary(user)}`;
}

export function runner(): string {
  return (runnerText ??= readBashFiles('src/runner')
    .map(({ text }) => text)
    .join('\n'));
}

export function helperLibrary(user?: string): string {
  const named = user === undefined ? catalog() : new Set(user.match(/assert_\w+/g));
  const helpers = [...catalog().values()].filter(({ name }) => named.has(name));
  const binders = [BINDER_PRELUDE, ...helpers.map(bashBinder)].join('\n');
  const files = [
    ...libraryFiles(),
    ...readBashFiles('src/facts').filter(({ name }) => name === 'requirements.sh'),
    ...helperFiles().map(({ name, text }) => ({ name, text: text.replace(/^(?=assert_\w+\(\) \{$)/gm, 'check::') })),
  ];
  const roots = [
    runner(),
    binders,
    ...helpers.map(({ name }) => `check::${name}`),
    ...(user?.match(/check::(demand_\w+|fellow)/g) ?? []),
  ];
  return [...(user === undefined ? files.map(({ text }) => text) : reachable(files, roots.join('\n'))), binders].join(
    '\n',
  );
}
