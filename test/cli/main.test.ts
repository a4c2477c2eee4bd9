import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { check, folderWith } from '../support/cli.ts';

const CHECKBOOK = '@check "made" assert_dir made';

test('`run` may be left out, also before an option', async () => {
  const { stdout } = await check(['--dry-run', 'a.check'], { cwd: folderWith({ 'a.check': CHECKBOOK }) });
  assert.match(stdout, 'not ok 1 - made # WOULD FIX');
});

test('an option before another command is refused, and is no run', async () => {
  const cwd = folderWith({ 'a.check': CHECKBOOK, 'lint/b.check': CHECKBOOK });
  const { exit, stderr } = await check(['--format', 'json', 'lint', 'a.check'], { cwd });
  assert.equal([exit, existsSync(join(cwd, 'made'))], [2, false]);
  assert.match(stderr, "unknown option '--format'");
});

test.run();
