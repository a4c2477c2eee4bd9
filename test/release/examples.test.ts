import { readFileSync } from 'node:fs';
import { globSync } from 'tinyglobby';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { withHost } from '../lab/host.ts';
import { needing } from '../lab/needs.ts';
import { publishDebs, withUnit } from '../lab/packages.ts';
import { startSshd } from '../lab/sshd.ts';
import { outcomeOf, ROOT } from '../support/cli.ts';
import { built, comparable } from '../tools/build/support.ts';
import { RELEASE, RELEASE_NEEDS } from './release.ts';

// recipes.test.ts runs the one that needs a server of its own.
const BOOKS = globSync(['examples/**/*.check', 'test/fixtures/recipes/*.check'], {
  cwd: ROOT,
  ignore: '**/reachability.check',
}).toSorted();
const WORDS = ['--diff', '--allow-destructive'];

/** What `run` gives for each checkbook in turn, on a fresh, booted host. */
function onFreshHost(run) {
  const work = async (host) => {
    await startSshd(host, { port: 2222 });
    await publishDebs(host, [withUnit('podman')]);
    await host.sh(`mkdir /opt/release; git -C ${ROOT} -c safe.directory='*' archive ${RELEASE} | tar -x -C /opt/release
      ln -s ${ROOT}/node_modules /opt/release`);
    const results = [];
    for (const book of BOOKS) results.push(await run(host, book));
    return results;
  };
  return withHost(work, { systemd: true });
}

const WAYS = [
  async (host, book) =>
    outcomeOf(await host.spawn(['node', '/opt/release/src/launcher/check.cjs', 'run', book, ...WORDS], { cwd: ROOT })),
  (host, book) => host.check(['run', book, ...WORDS], { cwd: ROOT }),
  (host, book) => host.check(['run', book, ...WORDS, '-H', '127.0.0.1:2222'], { cwd: ROOT }),
  async (host, book) => {
    const input = readFileSync(await built([book], { cwd: ROOT }));
    return outcomeOf(await host.spawn(['bash', '--norc', '-s', '--', ...WORDS], { input }));
  },
];

needing(
  test,
  'root',
  'nginx',
  'sshd',
  ...RELEASE_NEEDS,
)('each example converges a host as under the release: locally, over ssh, and built', async () => {
  const [release, local, remote, scripts] = await Promise.all(WAYS.map(onFreshHost));
  const brief = ({ exit, points }) => [exit, ...points.map(({ name, outcome }) => `${name}: ${outcome}`)];
  assert.ok(release.flatMap(({ outcomes }) => outcomes).filter((outcome) => outcome === 'FIXED').length > 20);
  BOOKS.forEach((book, at) => {
    assert.equal(brief(local[at]), brief(release[at]), book);
    assert.equal(brief(remote[at]), brief(release[at]), `${book}, over ssh`);
    assert.fixture(comparable(scripts[at]), comparable(local[at]), book);
  });
});

test.run();
