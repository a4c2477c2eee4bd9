import * as assert from 'uvu/assert';

/** A fleet's test points by host, each without the `[HOST] ` before its name. */
export function byHost({ points }) {
  const hosts = {};
  for (const point of points) {
    const [, host, name] = /^\[(.*?)\] (.*)/.exec(point.name);
    (hosts[host] ??= []).push({ ...point, name });
  }
  return hosts;
}

/** Holds a run of one check on each host to a table: `ok`, or a pattern for the reason why it is UNKNOWN. */
export function assertReached(outcome, expected) {
  const hosts = byHost(outcome);
  assert.equal(Object.keys(hosts), Object.keys(expected));
  for (const [host, [{ outcome: found, reason }]] of Object.entries(hosts)) {
    const wanted = expected[host];
    const isRight = typeof wanted === 'string' ? found === wanted : found === 'UNKNOWN' && wanted.test(reason);
    assert.ok(isRight, `${host}: expected ${wanted}, found ${found} ${reason ?? ''}`);
  }
}

/** An ssh configuration from aliases and their lines. Each stands for 127.0.0.1 unless it says otherwise. */
export function sshConfig(aliases, common = '') {
  const blocks = Object.entries(aliases).map(([alias, lines]) => `Host ${alias}\n${lines}\n`);
  return `${blocks.join('')}Host *\nHostName 127.0.0.1\n${common}\n`;
}
