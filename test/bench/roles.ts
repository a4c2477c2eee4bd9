import { mkdirSync, writeFileSync } from 'node:fs';
import { execaSync } from 'execa';
import { packages, users, write } from './workload.ts';

const FILES = { env: 'A=1\nlevel=info\n', key: 'k\n', state: 'ready\n' };

/**
 * A server as people describe one: `count` roles of 14 assertions, all true. It starts their services. roles.check has
 * a group for each, each.check uses one file for all; roles.sh and roles.yaml are the same work for bash and goss.
 */
export function writeRoles(folder, count) {
  const base = `${folder}/roles`;
  const roles = Array.from({ length: count }, (_, index) => ({
    name: `app${index}`,
    dir: `${base}/app${index}`,
    user: users[index % users.length],
    port: 2000 + index,
    wanted: [0, 1, 2].map((offset) => packages[(index * 3 + offset) % packages.length]).join(' '),
  }));
  roles.forEach(makeTrue);
  const names = roles.map(({ name }) => name);
  execaSync('systemctl', ['daemon-reload']);
  execaSync('systemctl', ['-q', 'enable', '--now', ...names]);

  write(`${folder}/roles.check`, [
    `setup { base=${base}; }`,
    roles.map((role) => group({ ...role, dir: `$base/${role.name}` })),
  ]);
  const map = (key) => `declare -A ${key}_of=(${roles.map((role) => `[${role.name}]='${role[key]}'`).join(' ')})`;
  write(`${folder}/each.check`, [
    `setup {\nbase=${base}\n${['user', 'port', 'wanted'].map(map).join('\n')}\n}`,
    `@each app in ${names.join(' ')}\n@use "role.check"`,
  ]);
  write(`${folder}/role.check`, [
    'setup {\n  dir=$base/$app\n  user=${user_of[$app]}\n  port=${port_of[$app]}\n  wanted=${wanted_of[$app]}\n}',
    group({ name: '$app', dir: '$dir', user: '"$user"', port: '"$port"', wanted: '$wanted' }),
  ]);
  write(`${folder}/roles.sh`, [
    't() { if "$@" >/dev/null; then echo ok; else echo not ok; status=1; fi; }',
    'status=0',
    roles.flatMap(byHand),
    'exit $status',
  ]);
  write(`${folder}/roles.yaml`, [JSON.stringify(forGoss(roles))]);
}

function makeTrue({ name, dir }) {
  mkdirSync(dir, { recursive: true, mode: 0o755 });
  for (const [file, text] of Object.entries({ ...FILES, conf: `name=${name}\nworkers=4\n` }))
    writeFileSync(`${dir}/${file}`, text, { mode: file === 'key' ? 0o600 : 0o644 });
  const unit = '[Service]\nExecStart=/bin/sleep infinity\n[Install]\nWantedBy=multi-user.target\n';
  writeFileSync(`/etc/systemd/system/${name}.service`, unit);
}

function group({ name, dir, user, port, wanted }) {
  return `
@when [ "$CHECK_FAMILY" = debian ]
@group "${name}" {
  @each package in ${wanted}
  @check "${name}: $package installed" assert_package "$package"
  @check "${name}: user" assert_user ${user}
  @check "${name}: folder" assert_dir "${dir}" --mode 755
  @check "${name}: config" assert_file_content "${dir}/conf" --mode 644 <<END
name=${name}
workers=4
END
  @check "${name}: log level" assert_file_line "${dir}/env" level=info --replace ^level=
  @check "${name}: key is private" assert_file_mode "${dir}/key" 600 --max
  @check "${name}: key is root's" assert_file_owner "${dir}/key" root
  @needs "${name}: config"
  @check "${name}: enabled" assert_service_enabled ${name}
  @needs "${name}: enabled"
  @timeout 1m
  @check "${name}: running" assert_service_running ${name}
  @check "${name}: ready" { grep -q ready "${dir}/state" }
  @check "${name}: two lines of settings" assert_output --matches '^2 ' -- wc -l "${dir}/env"
  @check "${name}: no debug port" assert_port_not_listening ${port}
}`;
}

function byHand({ name, dir, user, port, wanted }) {
  return [
    ...wanted.split(' ').map((one) => `[ "$(dpkg-query -Wf '\${db:Status-Status}' ${one})" = installed ]`),
    `getent passwd ${user}`,
    `[ "$(stat -c %a ${dir})" = 755 ]`,
    `[ "$(<${dir}/conf) $(stat -c %a ${dir}/conf)" = $'name=${name}\\nworkers=4 644' ]`,
    `grep -qx level=info ${dir}/env`,
    `[ "$(stat -c %a ${dir}/key)" = 600 ]`,
    `[ "$(stat -c %U ${dir}/key)" = root ]`,
    `systemctl is-enabled ${name}`,
    `systemctl is-active ${name}`,
    `grep -q ready ${dir}/state`,
    `[ "$(wc -l <${dir}/env)" = 2 ]`,
    `[ -z "$(ss -Hltn sport = ${port})" ]`,
  ].map((test) => `t ${test}`);
}

function forGoss(roles) {
  const goss = { package: {}, user: {}, file: {}, service: {}, command: {}, port: {} };
  for (const { name, dir, user, port, wanted } of roles) {
    for (const one of wanted.split(' ')) goss.package[`${name}-${one}`] = { name: one, installed: true };
    goss.user[name] = { username: user, exists: true };
    goss.file[dir] = { exists: true, filetype: 'directory', mode: '0755' };
    goss.file[`${dir}/conf`] = { exists: true, mode: '0644', contents: [`name=${name}`, 'workers=4'] };
    goss.file[`${dir}/env`] = { exists: true, contents: ['/^level=info$/'] };
    goss.file[`${dir}/key`] = { exists: true, mode: '0600', owner: 'root' };
    goss.service[name] = { enabled: true, running: true };
    goss.command[`${name}-ready`] = { exec: `grep -q ready ${dir}/state`, 'exit-status': 0 };
    goss.command[`${name}-lines`] = { exec: `wc -l ${dir}/env`, 'exit-status': 0, stdout: ['/^2 /'] };
    goss.port[`tcp:${port}`] = { listening: false };
  }
  return goss;
}
