import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { needing } from './needs.ts';
import { addUser, SSHD_NEEDS, startProxy, withSshd } from './sshd.ts';

needing(test, ...SSHD_NEEDS)('the lab sshd lets root and added users in, also through the proxy', () =>
  withSshd(async (host) => {
    await addUser(host, 'ada');
    const proxy = await startProxy(host, { roundTripMs: 20 });
    const hosts = `127.0.0.1,ada@${proxy.address},127.0.0.1:1`;
    const { points } = await host.run('@check "as $USER" { [[ -n $SSH_CONNECTION ]]; }', ['-H', hosts]);
    assert.equal(
      points.map(({ name, reason }) => [name, reason]),
      [
        ['[127.0.0.1] as root', undefined],
        ['[ada@127.0.0.1:2200] as ada', undefined],
        ['[127.0.0.1:1] as $USER', 'cannot connect to 127.0.0.1:1: connection refused'],
      ],
    );
  }),
);

test.run();
