import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { InOrder } from '../../src/engine/in-order.ts';
import { combineObservers } from '../../src/engine/observer.ts';
import { srvOf, startFleet } from '../lab/fleet.ts';
import { withHost } from '../lab/host.ts';
import { needing } from '../lab/needs.ts';
import { SSHD_NEEDS } from '../lab/sshd.ts';
import { run } from '../support/cli.ts';

/** Hosts h1 to hN, which are all this machine. */
const onHosts = (count, checkbook, words) =>
  run(checkbook, ['-H', `h[1:${count}]`, '--via', 'env node={host}', ...words]);

needing(test, ...SSHD_NEEDS)(
  "100 distinct hosts behind sshd's default MaxStartups: none is lost, and each is fixed once",
  () =>
    withHost(async (host) => {
      const addresses = await startFleet(host, 100);
      await host.write('/root/hosts', addresses.join('\n'));
      const checkbook = '@check "marked" { test -e /srv/mark; } fix { echo "$CHECK_HOST" >>/srv/mark; }';
      // With ten logins pending, sshd drops at least three in ten further ones, however fast the machine is.
      await host.sh('for _ in {1..10}; do exec {pending}<>/dev/tcp/127.0.0.1/22; done; sleep 1000 &>/dev/null &');
      // On a starved machine, 32 logins at a time may take longer than any real one.
      const { exit, points } = await host.run(checkbook, ['-i', 'hosts', '-o', 'ConnectTimeout=120']);
      assert.equal(
        points.map(({ name, outcome, reason }) => [name, reason ?? outcome]),
        addresses.map((address) => [`[${address}] marked`, 'FIXED']),
      );
      assert.is(exit, 4);
      assert.is(
        await host.sh(`cat ${addresses.map((address) => `${srvOf(address)}/mark`).join(' ')}`),
        addresses.join('\n'),
      );
      assert.match(await host.sh('cat /var/log/sshd-22.log'), /MaxStartups/);
    }),
);

test('hosts run side by side, and are reported in their order', async () => {
  const checkbook = '@check "x" { touch "$node"; until [[ $node == h3 || -e h3 ]]; do sleep 0.05; done; }';
  const { points, exit } = await onHosts(3, checkbook, []);
  assert.equal([exit, points.map(({ name }) => name)], [0, ['[h1] x', '[h2] x', '[h3] x']]);
});

test('-j 1 runs one at a time', async () => {
  const { exit } = await onHosts(3, '@check "alone" { mkdir lock; sleep 0.2; rmdir lock; }', ['-j', '1']);
  assert.is(exit, 0);
});

const ROLLOUT = `
setup { echo "begin $node" >>log; }
teardown { echo "end $node" >>log; }
@check "x" { [[ -e $node && $bad != *$node* ]]; } fix { touch "$node"; }`;

test('a rollout stops at the first bad batch; FIXED is not bad', async () => {
  const { points, outcomes, exit, cwd } = await onHosts(8, ROLLOUT, ['--serial', '1,25%', '--var', 'bad=h4']);
  assert.equal(outcomes, ['FIXED', 'FIXED', 'FIXED', 'FIX FAILED', 'FIXED', 'UNKNOWN', 'UNKNOWN', 'UNKNOWN']);
  assert.equal([exit, points.at(-1).reason], [1, 'not reached: the rollout stopped at h4']);
  assert.not(existsSync(join(cwd, 'h6')));
  const batches = readFileSync(join(cwd, 'log'), 'utf8')
    .match(/\d/g)
    .map((digit) => Math.floor(Number(digit) / 2));
  assert.equal(batches, [0, 0, 1, 1, 1, 1, 2, 2, 2, 2]);
});

test('--max-fail tolerates that many hosts, with batches or without', async () => {
  const unreached = async (words) =>
    (await onHosts(5, ROLLOUT, [...words, '--var', 'bad=h1 h3'])).outcomes.filter((outcome) => outcome === 'UNKNOWN')
      .length;
  assert.is(await unreached(['--serial', '1', '--max-fail', '1']), 2);
  assert.is(await unreached(['--serial', '2', '--max-fail', '40%']), 0);
  assert.is(await unreached(['-j', '1', '--max-fail', '0']), 4);
});

test('an unreachable host stops a rollout, and what a dry run would fix does not', async () => {
  const words = ['-H', 'true,false,env', '--via', '{host} && env', '--serial', '1', '--dry-run'];
  const { points } = await run('@check "x" { false; } fix { :; }', words);
  assert.equal(
    points.map(({ outcome, reason }) => reason ?? outcome),
    ['WOULD FIX', '--via failed (exit 1)', 'not reached: the rollout stopped at false'],
  );
});

test('results that wait compressed behind a slow host come out whole and in order', async () => {
  const seen = [];
  const inOrder = new InOrder(
    combineObservers([
      { result: (result) => seen.push(result), warning: (host, text) => seen.push(`${host}: ${text}`) },
    ]),
  );
  const eventsOf = (index) => [
    ...Array.from({ length: 500 }, (_, check) => ({ host: `h${index}`, name: `ü\ud800 ${check}` })),
    `h${index}: late`,
  ];
  for (const index of [...Array.from({ length: 59 }, (_, earlier) => 59 - earlier), 0]) {
    const observer = inOrder.open(index);
    for (const result of eventsOf(index).slice(0, -1)) observer.result(result);
    observer.warning(`h${index}`, 'late');
    await inOrder.close(index);
  }
  assert.ok(JSON.stringify(seen) === JSON.stringify(Array.from({ length: 60 }, (_, index) => eventsOf(index)).flat()));
});

test.run();
