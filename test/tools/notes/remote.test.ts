import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { startHost } from '../../lab/host.ts';
import { needing } from '../../lab/needs.ts';
import { addUser, SSHD_NEEDS, startProxy, startSshd } from '../../lab/sshd.ts';
import { until } from '../../support/cli.ts';
import { isRunning, longTime, page, squeezed, undated } from './support.ts';

const onHost = needing(test, ...SSHD_NEEDS);
let starting;
let folders = 0;

async function prepare() {
  const host = await startHost();
  await startSshd(host);
  await addUser(host, 'ada', { shell: '/bin/sh' });
  await host.write('/home/ada/.bash_profile', 'echo chatter; export FROM_PROFILE=1\n');
  await host.write('/root/.profile', '');
  await host.write(
    '/root/.ssh/config',
    'Host mac\n HostName 127.0.0.1\n User ada\nHost asleep\n ProxyCommand sh -c "echo >>/root/knocks"\n',
  );
  return host;
}

/** Writes pages, each `[check, check_on]`, into a new folder on the host. */
async function pagesOn(pages) {
  const host = await (starting ??= prepare());
  const folder = `/root/pages${folders++}`;
  for (const [id, [code, on]] of Object.entries(pages))
    await host.write(`${folder}/${id}.md`, page(`check: ${code}`, `check_on: ${on}`, 'last_verified: 2020-01-01'));
  const run = async (...words) => {
    const result = await host.check(['notes', 'run', '--dir', folder, ...words]);
    return Object.assign(result, { lines: squeezed(result.stdout).slice(0, -1) });
  };
  return { host, run, read: async (id) => undated(await host.sh(`cat ${folder}/${id}.md`)) };
}

test.after(async () => (await starting)?.stop());

onHost(
  "a check runs in a login shell in the remote home; its own exit 255 is failing; a daemon's open output holds nothing up",
  async () => {
    const { run, read } = await pagesOn({
      a: [
        `[ "$FROM_PROFILE $PWD $(id -un)" = "1 /home/ada ada" ] && [ -n "$SSH_CONNECTION" ] && echo "it's" | grep -q "'"`,
        'mac',
      ],
      b: ['echo on stdout; seq 9000 >&2; echo denied >/dev/stderr; exit 255', 'ada@127.0.0.1'],
      c: ['sleep 600 & exit 0', 'mac'],
    });
    const { lines, exit } = await run('--write');
    assert.equal([lines, exit], [['verified a', 'failing b exit 255', 'verified c'], 1]);
    assert.match(await read('b'), 'last_verified: 2020-01-01\nstatus: failing\n');
    assert.match(await read('b'), 'last_error: "exit 255: denied"');
  },
);

onHost('a host that sleeps is unknown, is probed once, and fails nothing', async () => {
  const { host, run, read } = await pagesOn({
    a: ['true', 'asleep'],
    b: ['true', 'asleep'],
    c: ['true', '127.0.0.1:9'],
    d: ['true', 'local'],
  });
  const { lines, exit, stderr } = await run('--write');
  assert.equal(lines, [
    'unknown a host asleep unreachable',
    'unknown b host asleep unreachable',
    'unknown c host 127.0.0.1:9 unreachable',
    'verified d',
  ]);
  assert.is(exit, 0);
  assert.match(stderr, /host 127.0.0.1:9 unreachable: .*refused/);
  assert.match(
    await read('a'),
    'last_verified: 2020-01-01\nstatus: unknown\nlast_checked: TODAY\nlast_error: "host asleep unreachable"',
  );
  // A probe may itself knock more than once, so the count is compared with that for a single page.
  const knocks = () => host.sh('wc -l </root/knocks; rm /root/knocks');
  const forTwo = await knocks();
  await run('a');
  assert.is(await knocks(), forTwo);
});

onHost('a timeout ends the whole pipeline on the remote side too', async () => {
  const time = longTime();
  const { host, run } = await pagesOn({ a: [`touch began; trap '' TERM; sleep ${time} | sleep ${time}`, 'mac'] });
  assert.equal((await run('--timeout', '3s')).lines, ['failing a timed out after 3s']);
  await host.sh('rm /home/ada/began');
  await until(() => !isRunning(time));
});

onHost('--jobs overlaps there too', async () => {
  const meet = ['touch "at-$$"; until [ $(ls at-* | wc -l) -ge 2 ]; do sleep 0.05; done', 'mac'];
  assert.equal((await (await pagesOn({ a: meet, b: meet })).run('--jobs', '2')).lines, ['verified a', 'verified b']);
});

onHost('a link that is cut during a check is unknown, not failing', async () => {
  const time = longTime();
  const { host, run } = await pagesOn({ a: [`sleep ${time}`, 'ada@127.0.0.1:2200'] });
  const proxy = await startProxy(host);
  const running = run();
  await until(() => isRunning(time));
  await proxy.cut();
  const { lines, exit } = await running;
  assert.match(lines[0], /^unknown a /);
  assert.is(exit, 0);
  await until(() => !isRunning(time));
});

test.run();
