import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Interruption } from '../../channel/interruption.ts';
import type { Target } from '../../engine/options.ts';
import type { Result } from '../../engine/results.ts';
import { run } from '../../engine/run.ts';

/** Measures helper calls on the host, just as they will be written, in a dry run in which none has a fix. */
export async function measure(
  host: Target,
  calls: readonly string[],
  interruption: Interruption,
): Promise<Map<string, Result>> {
  const results = new Map<string, Result>();
  if (calls.length === 0) return results;
  const folder = mkdtempSync(join(tmpdir(), 'check-gen-'));
  try {
    const path = join(folder, 'candidates.check');
    writeFileSync(path, calls.map((call, index) => `@check "${index}" ${call} no-fix\n`).join(''));
    const result = (found: Result): void => void results.set(calls[Number(found.name)] ?? '', found);
    await run([path], { hosts: [host], dryRun: true }, { result }, interruption);
    return results;
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
