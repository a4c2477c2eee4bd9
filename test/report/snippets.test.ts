// Runs what docs/ci.md and docs/reports.md show.
import { existsSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { parse } from 'yaml';
import { withHost } from '../lab/host.ts';
import { LAB_CACHE, needing } from '../lab/needs.ts';
import { CHECK, folderWith, plainEnvironment, ROOT, until } from '../support/cli.ts';

const ACTIONLINT = join(LAB_CACHE, 'actionlint/bin/actionlint');
const DRIFTED = '@check "it holds" { true; }\n@check "the file is there" assert_file made\n';
const blocks = ['ci', 'reports'].flatMap((page) =>
  Array.from(
    readFileSync(join(ROOT, `docs/${page}.md`), 'utf8').matchAll(/^```\w+\n([^]*?)^```/gm),
    ([, code]) => code,
  ),
);

function snippet(text) {
  const found = blocks.filter((block) => block.includes(text));
  assert.is(found.length, 1, text);
  return found[0];
}

async function shell(script, env = {}) {
  const cwd = folderWith({ 'checks/site.check': DRIFTED, 'site.check': DRIFTED, hosts: 'local\n', 'bin/.keep': '' });
  symlinkSync(CHECK, join(cwd, 'bin/check'));
  const environment = {
    ...plainEnvironment(),
    HOME: cwd,
    CHECK_STATE_DIR: cwd,
    PATH: `${cwd}/bin:${process.env.PATH}`,
    ...env,
  };
  const result = await execa('sh', ['-ec', script], { cwd, env: environment, extendEnv: false, reject: false });
  return {
    ...result,
    has: (file) => existsSync(join(cwd, file)),
    read: (file) => readFileSync(join(cwd, file), 'utf8'),
  };
}

/** The job is red for the drift, has changed nothing, and has left what its later steps collect. */
async function runJob(script, env, { html, junit }) {
  const job = await shell(script, env);
  assert.equal([job.exitCode, job.has('made')], [1, false], job.stderr);
  assert.match(job.read(html), '<title>check: Failed</title>');
  if (junit) assert.match(job.read(junit), 'tests="2" failures="1"');
  return job;
}

test('the GitHub Actions job', async () => {
  const [, { run }, upload] = parse(snippet('# .github/workflows')).jobs.check.steps;
  const job = await runJob(run, { GITHUB_STEP_SUMMARY: 'summary' }, { html: upload.with.path });
  assert.match(job.stdout, '::error file=checks/site.check,line=2,');
  assert.match(job.read('summary'), '| WOULD FIX | `the file is there` |');
});

needing(test, ACTIONLINT)('the workflow passes actionlint', async () => {
  const { stdout, exitCode } = await execa(ACTIONLINT, ['-'], { input: snippet('# .github/workflows'), reject: false });
  assert.equal([stdout, exitCode], ['', 0]);
});

test('the GitLab job', async () => {
  const { script, variables, artifacts } = parse(snippet('# .gitlab-ci.yml')).check;
  const job = await runJob(script.join('\n'), variables, { html: artifacts.paths[0], junit: artifacts.reports.junit });
  assert.match(job.stdout, '\x1b[31mWOULD FIX');
});

test('the Jenkins job', async () => {
  const argumentOf = (step) => new RegExp(`^ *${step} '(.*)'$`, 'm').exec(snippet('// Jenkinsfile'))[1];
  await runJob(argumentOf('sh'), {}, { html: argumentOf('archiveArtifacts'), junit: argumentOf('junit') });
});

needing(
  test,
  'prove',
  'jq',
)('the lines for prove and jq', async () => {
  const proved = await shell(snippet('prove --exec'));
  assert.match(proved.stdout, /Tests: 2 Failed: 1[^]*Result: FAIL/);
  assert.not(proved.has('made'));
  assert.is((await shell(snippet('| jq'))).stdout, 'local: the file is there');
});

needing(
  test,
  'root',
  'systemctl',
)('the timer starts the nightly check, and the second night shows what changed', () =>
  withHost(
    async (host) => {
      for (const unit of ['check-drift.service', 'check-drift.timer'].map((name) => `/etc/systemd/system/${name}`))
        await host.write(unit, snippet(`# ${unit}`));
      await host.write('/etc/check/site.check', '@check "the message is there" assert_file /etc/message\n');
      await host.sh(
        `touch /etc/message; ln -sf ${CHECK} /usr/local/bin/check; [[ /usr/local/bin/node -ef ${process.execPath} ]] || ln -sf ${process.execPath} /usr/local/bin/node`,
      );
      assert.is(
        await host.sh('systemd-analyze verify /etc/systemd/system/check-drift.* 2>&1 | grep check-drift || true'),
        '',
      );
      await host.sh(snippet('# Turn it on'));
      assert.match(
        await host.sh('systemctl show check-drift.timer -p TimersCalendar -p ActiveState'),
        /03:00:00[^]*=active/,
      );

      // Brings the first night forward.
      await host.write(
        '/etc/systemd/system/check-drift.timer.d/now.conf',
        '[Timer]\nOnActiveSec=0\nRandomizedDelaySec=0\nAccuracySec=1ms\n',
      );
      await host.sh('systemctl daemon-reload; systemctl restart check-drift.timer');
      const state = () =>
        host.sh('systemctl show check-drift.service -p ActiveState -p ExecMainStatus -p ExecMainCode');
      await until(async () => (await state()).includes('ExecMainCode=1'));
      assert.match(await state(), 'ExecMainStatus=0');

      await host.sh('rm /etc/message; systemctl start check-drift.service || true; test ! -e /etc/message');
      assert.match(await state(), /ExecMainStatus=1[^]*ActiveState=failed/);
      const { stdout } = await host.spawn(['bash', '--norc', '-c', snippet('# From the second night')]);
      assert.match(stdout, '✗ NEWLY FAILING (WOULD FIX)  the message is there');
    },
    { systemd: true },
  ),
);

test.run();
