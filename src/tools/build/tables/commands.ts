import { commandAt } from '../../../engine/interpret.ts';
import type { PlannedCheck } from '../../../engine/plan.ts';
import type { Source } from '../../../language/source.ts';
import { keyed } from './arrays.ts';

/** What a report calls the command on a line: for any check, and where that differs, for the check that stands there. */
export function commandTables(
  checks: readonly PlannedCheck[],
  sources: readonly Source[],
  base: (source: Source) => number,
): string[] {
  const general = new Map<number, string>();
  for (const source of sources) {
    for (let line = 1; line <= source.lineCount; line++) {
      const text = commandOn(source, line);
      if (text) general.set(base(source) + line, text);
    }
  }
  const own = new Map<string, string>();
  for (const check of checks) {
    const { source } = check.checkbook;
    const { start, end } = check.item.span;
    for (let line = source.lineAt(start); line <= source.lineAt(end - 1); line++) {
      const number = base(source) + line;
      const texts = { assertion: commandOn(source, line, check), fix: commandOn(source, line, check, true) };
      if (!texts.assertion && !texts.fix) general.delete(number);
      for (const [step, text] of Object.entries(texts)) {
        if (text !== (general.get(number) ?? '')) own.set(`${check.id} ${step} ${number}`, text);
      }
    }
  }
  return [keyed('command_at', general), `declare -gA ${keyed('command_in', own)}`];
}

function commandOn(source: Source, line: number, check?: PlannedCheck, isFix: boolean = false): string {
  const text = commandAt(source, line, check, isFix) ?? '';
  return text.startsWith('#') ? '' : text;
}
