import type { Redirection } from '../language/bash/outline.ts';
import { assign, type Context } from './context.ts';
import type { Ends } from './effect.ts';
import { expandText } from './expand.ts';
import { readFile, writeFile } from './files.ts';
import { isSocket, isStream } from './paths.ts';
import { type Field, hole, joined, MEASURED, originsOf } from './values.ts';

const WHO = 'a redirection';

/** Runs `work` with its input and output redirected. `exec` keeps descriptors open: they are kept as variables. */
export function redirected(
  redirections: readonly Redirection[],
  outer: Context,
  work: (context: Context) => Ends,
  isWhole: boolean = true,
): Ends {
  const context = { ...outer };
  const { variables } = context.machine;
  const writes: { file: Field; appends: boolean; isOutput: boolean; here: Context }[] = [];
  let mayFail = false;
  for (const { operator, descriptor, target, span } of redirections) {
    const here = { ...context, span };
    const named = expandText(target, here);
    const isCopy = operator.endsWith('&') && named.every(({ text }) => /^(\d*-?|\0[^\0]*\0)$/.test(text));
    const files = isCopy ? named.flatMap(({ text }) => variables.get(`&${text}`)?.flat() ?? []) : named;
    if (typeof descriptor === 'string') assign(context, descriptor, [[hole(`$${descriptor}`)]]);
    const number = typeof descriptor === 'string' ? hole(`$${descriptor}`).text : descriptor;
    if (number !== undefined && number !== 1 && number !== 2 && operator !== '<<')
      variables.set(
        `&${number}`,
        files.map((file) => [file]),
      );
    mayFail ||= operator !== '<<' && !isCopy && files.some(({ text }) => !isStream(text));
    if (operator.startsWith('<')) {
      const contents =
        operator === '<<' ? files : files.map((file) => readFile(file, WHO, isWhole ? 'reads' : 'reads from', here));
      const content = contents.length === 1 && contents[0] ? contents[0] : hole('…', originsOf(contents));
      if (!descriptor)
        context.input = operator === '<<' ? content : joined([content, { text: '', origins: [MEASURED] }]);
    } else if (descriptor === 0) {
      // `0>&1` after `>& /dev/tcp/…`: the socket is the input too.
      for (const { file } of writes.filter((write) => isSocket(write.file.text)))
        context.input = readFile(file, WHO, 'reads', here);
    } else {
      const isOutput = (descriptor ?? 1) === 1;
      if (isOutput) context.output = { pieces: [], branches: context.branches };
      for (const file of files) writes.push({ file, appends: operator.endsWith('>>'), isOutput, here });
    }
  }
  const ends = work(context);
  for (const { file, appends, isOutput, here } of writes)
    writeFile(file, isOutput ? joined(context.output.pieces) : hole('…'), WHO, appends, here);
  return mayFail ? { ok: ends.ok, failed: context.reach } : ends;
}
