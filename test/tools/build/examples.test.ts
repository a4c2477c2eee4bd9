import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { globSync } from 'tinyglobby';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { withHost } from '../../lab/host.ts';
import { needing } from '../../lab/needs.ts';
import { publishDebs, withUnit } from '../../lab/packages.ts';
import { prepareSsh } from '../../lab/sshd.ts';
import { outcomeOf, ROOT } from '../../support/cli.ts';
import { built, comparable } from './support.ts';

const cwd = join(ROOT, 'examples');
const EXAMPLES = globSync('**/*.check', { cwd }).toSorted();
const WORDS = ['--diff', '--allow-destructive'];

/** What `run` gives for each example in turn, on a fresh, booted host. */
function onFreshHost(run) {
  const work = async (host) => {
    await prepareSsh(host);
    await publishDebs(host, [withUnit('podman')]);
    const results = [];
    for (const example of EXAMPLES) results.push(await run(host, example));
    return results;
  };
  return withHost(work, { systemd: true });
}

needing(
  test,
  'root',
  'nginx',
  'sshd',
)('each example converges a host alike, run or built', async () => {
  const [direct, scripts] = await Promise.all([
    onFreshHost((host, example) => host.check(['run', example, ...WORDS], { cwd })),
    onFreshHost(async (host, example) => {
      const input = readFileSync(await built([example], { cwd }));
      return outcomeOf(await host.spawn(['bash', '--norc', '-s', '--', ...WORDS], { input }));
    }),
  ]);
  assert.ok(EXAMPLES.length >= 6);
  EXAMPLES.forEach((example, at) => assert.fixture(comparable(scripts[at]), comparable(direct[at]), example));
  assert.ok(scripts.flatMap(({ outcomes }) => outcomes).filter((outcome) => outcome === 'FIXED').length > 20);
});

test.run();
