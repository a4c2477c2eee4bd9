// Runs what docs/build.md shows, and a script on the least of nodes.
import { readFileSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { parse } from 'yaml';
import { srvOf, startFleet } from '../../lab/fleet.ts';
import { withHost } from '../../lab/host.ts';
import { needing } from '../../lab/needs.ts';
import { MINIMAL_NEEDS, nodeWords } from '../../lab/node.ts';
import { SSHD_NEEDS } from '../../lab/sshd.ts';
import { outcomeOf } from '../../support/cli.ts';
import { builtFrom, finished, snippetOf } from './support.ts';

const LOGO = Buffer.from([0x89, 0, 0xff, 13, 10]);
const web = builtFrom(
  `@files logo
@check "the site's folder exists" assert_dir /srv/site
@check "the logo is deployed" assert_file_content /srv/site/logo "$CHECK_FILES/logo"
@tags service
@check "nothing is broken" { [ ! -e /srv/broken ]; }
`,
  [],
  { logo: LOGO },
).then((path) => readFileSync(path));
const snippet = (text) => snippetOf('build.md', text);

needing(
  test,
  ...SSHD_NEEDS,
  'ansible-playbook',
)("Ansible's script module runs it on three hosts, and check report merges them", () =>
  withHost(async (host) => {
    const [drifted, fine, broken] = await startFleet(host, 3);
    await host.write('/root/web.sh', await web);
    await host.write('/root/web.yml', snippet('# web.yml'));
    await host.write('/root/hosts', [drifted, fine, broken].join('\n'));
    for (const node of [fine, broken]) await host.write(`${srvOf(node)}/site/logo`, LOGO);
    await host.write(`${srvOf(broken)}/broken`, '');

    // Ansible refuses the sockets that Node gives it.
    const { stdout } = await host.spawn([
      'bash',
      '--norc',
      '-c',
      `{ ${snippet('ansible-playbook')} } </dev/null 2>&1 | cat`,
    ]);
    const recap = (node) => new RegExp(`^${node} +: .*changed=(\\d).* failed=(\\d)`, 'm').exec(stdout)?.slice(1).join();
    assert.equal([drifted, fine, broken].map(recap), ['1,0', '0,0', '0,1'], stdout);
    assert.is(await host.sh(`od -An -tx1 ${srvOf(drifted)}/site/logo`), ' 89 00 ff 0d 0a');

    const report = await host.check(['report', '--format', 'tap', 'results/']);
    assert.equal([report.exit, report.outcomes], [1, ['FIXED', 'FIXED', 'ok', 'ok', 'ok', 'ok', 'ok', 'ok', 'NO FIX']]);
    assert.is(report.points.at(-1).name, `[${broken}] nothing is broken`);
  }),
);

needing(
  test,
  'root',
  'curl',
)('the commands of the Dockerfile, of cloud-init and of the Job', () =>
  withHost(async (host) => {
    const script = await web;
    const run = async (command) => outcomeOf(await host.spawn(['sh', '-c', command]));

    const [, copy, command] = /^COPY web.sh (.*)\nRUN (.*)/m.exec(snippet('FROM '));
    await host.write(copy, script);
    const image = await run(command);
    assert.equal([image.exit, image.outcomes], [0, ['FIXED', 'FIXED']]);

    const sum = await host.sh(`rm -r /srv/site; sha256sum <${copy} | cut -c -64`);
    const boot = parse(snippet('#cloud-config')).runcmd[0].replace(/https:\S+/, `file://${copy}`);
    assert.is((await run(boot.replace('SUM', '0'.repeat(64)))).exit, 1);
    assert.is((await run(`${boot.replace('SUM', sum).trim()} && test -s /srv/site/logo`)).exit, 0);

    const [container] = parse(snippet('kind: Job')).spec.template.spec.containers;
    await host.write(container.command[1], script);
    const pod = `mount -t tmpfs shm /dev/shm; for at in / /tmp /var/tmp; do mount --bind $at $at; mount -o remount,bind,ro $at; done
      cd /; exec setpriv --reuid=${container.securityContext.runAsUser} sh -c '! touch /tmp/x 2>/dev/null && exec "$@"' - "$@"`;
    const job = outcomeOf(
      await host.spawn(['unshare', '--pid', '--fork', '--mount-proc', 'sh', '-ec', pod, '-', ...container.command]),
    );
    assert.equal([job.exit, job.outcomes], [0, ['ok', 'ok', 'ok']], job.stderr);
  }),
);

needing(test, ...MINIMAL_NEEDS)('with only bash 4.4 and BusyBox', () =>
  withHost(async (host) => {
    const words = [
      ...nodeWords(host, { minimal: true }),
      'bash',
      '--norc',
      '-s',
      '--',
      '--skip-tag',
      'service',
      '--sweep',
    ];
    const result = await finished(words, { input: await web, cwd: '/' });
    assert.equal([result.exit, result.outcomes], [4, ['FIXED', 'FIXED', 'ok']], result.stdout);
    assert.is(await host.sh('od -An -tx1 /srv/site/logo'), ' 89 00 ff 0d 0a');
  }),
);

test.run();
