import { filesAt } from '../language/load.ts';
import { LoadError } from '../language/problem.ts';
import { type Input, type Kind, readInput } from './input.ts';
import { label } from './label.ts';
import type { Label } from './summary.ts';

/** Labels every file that can be read; `errors` says why the others could not. A folder stands for its checkbooks. */
export async function labelFiles(
  paths: readonly string[],
  kind?: Kind,
): Promise<{ labels: Label[]; errors: string[] }> {
  const [inputs, labels, errors]: [Input[], Label[], string[]] = [[], [], []];
  const attempt = async (work: () => unknown): Promise<void> => {
    try {
      await work();
    } catch (error) {
      if (!(error instanceof LoadError)) throw error;
      errors.push(error.message);
    }
  };
  const files: string[] = [];
  for (const path of paths) await attempt(() => files.push(...filesAt(path)));
  for (const file of new Set(files)) await attempt(() => inputs.push(readInput(file, kind)));
  for (const input of inputs) await attempt(async () => labels.push(await label(input, inputs)));
  return { labels, errors };
}
