// npm run manual [-- --check]: writes the made files that are stale, or with --check only names them, and fails.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, relative } from 'node:path';
import { createProgram } from './main.ts';
import { staleFiles } from '../tools/manual/files.ts';

const onlyChecks = process.argv.includes('--check');
for (const { path, text } of staleFiles(createProgram())) {
  process.stdout.write(`${onlyChecks ? 'stale:' : 'wrote'} ${relative('.', path)}\n`);
  if (onlyChecks) process.exitCode = 1;
  else {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  }
}
