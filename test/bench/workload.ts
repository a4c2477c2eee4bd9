import { chmodSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { execaSync } from 'execa';

const json = JSON.stringify;
const linesOf = (command) => execaSync('sh', ['-c', command]).stdout.split('\n');
export const write = (path, rows) => writeFileSync(path, `${rows.flat().join('\n')}\n`);

const namesIn = (database) => linesOf(`getent ${database}`).map((row) => row.split(':')[0]);
export const [users, groups] = [namesIn('passwd'), namesIn('group')];
const [user, group] = linesOf('id -un; id -gn');
export const packages = linesOf("dpkg-query -Wf '${db:Status-Abbrev}${Package}\\n'")
  .filter((row) => /^ii [a-z0-9-]+$/.test(row))
  .map((row) => row.slice(3));

const SHELL = {
  file: (path) => `test -f ${path}`,
  dir: (path) => `test -d ${path}`,
  file_mode: (path, mode) => `test "$(stat -c %a ${path})" = ${mode}`,
  file_owner: (path, owner) => `test "$(stat -c %U:%G ${path})" = ${owner}`,
  file_contains: (path, line) => `grep -qF "${line}" ${path}`,
  symlink: (path, target) => `test "$(readlink ${path})" = ${target}`,
  user: (name) => `getent passwd ${name} >/dev/null`,
  group: (name) => `getent group ${name} >/dev/null`,
  package: (name) => `test "$(dpkg-query -Wf '\${db:Status-Status}' ${name})" = installed`,
  sysctl: (key, value) => `test "$(/usr/sbin/sysctl -n ${key})" = ${value}`,
};

const gossFile = (path, more) => ['file', { path, exists: true, ...more }];
const GOSS = {
  file: (path) => gossFile(path, { filetype: 'file' }),
  dir: (path) => gossFile(path, { filetype: 'directory' }),
  file_mode: (path, mode) => gossFile(path, { mode: `0${mode}` }),
  file_owner: (path) => gossFile(path, { owner: user, group }),
  file_contains: (path, line) => gossFile(path, { contents: [line] }),
  symlink: (path, target) => gossFile(path, { 'linked-to': target }),
  user: (username) => ['user', { username, exists: true }],
  group: (groupname) => ['group', { groupname, exists: true }],
  package: (name) => ['package', { name, installed: true }],
  sysctl: (name, value) => ['kernel-param', { name, value }],
};

/** Writes `count` assertions of ten kinds, all true on this host: mixed.check, plain.sh and goss.yaml. */
export function writeMixed(folder, count) {
  const sysctls = linesOf('/usr/sbin/sysctl -ear "^net.ipv4.(tcp|ip|icmp)_" 2>/dev/null')
    .map((row) => row.split(' = '))
    .filter(([, value]) => /^\d{1,9}$/.test(value));
  const assertions = Array.from({ length: count / 10 }, (_, round) => tenAssertions(folder, round, sysctls)).flat();
  const word = (text) => (text.includes(' ') ? json(text) : text);
  const checks = assertions.map(
    ([kind, ...words], index) => `@check "${kind} ${index + 1}" assert_${kind} ${words.map(word).join(' ')}`,
  );
  write(`${folder}/mixed.check`, checks);

  const tests = assertions.map(
    ([kind, ...words], index) =>
      `if ${SHELL[kind](...words)}; then echo ok ${index + 1}; else echo not ok ${index + 1}; status=1; fi`,
  );
  write(`${folder}/plain.sh`, ['status=0', `echo 1..${count}`, tests, 'exit $status']);

  const resources = {};
  assertions.forEach(([kind, ...words], index) => {
    const [type, resource] = GOSS[kind](...words);
    (resources[type] ??= [`${type}:`]).push(`  a${index + 1}: ${json(resource)}`);
  });
  write(`${folder}/goss.yaml`, Object.values(resources));

  const blocks = checks.map((_, index) => `@check "block ${index + 1}" { true }`);
  write(`${folder}/blocks.check`, blocks);
  write(
    `${folder}/alternating.check`,
    checks.map((check, index) => (index % 2 ? blocks[index] : checks[index / 2])),
  );
}

function tenAssertions(root, round, sysctls) {
  const folder = `${root}/fixture/${round}`;
  const mode = ['644', '600', '640', '755'][round % 4];
  const line = `setting_${round} = on`;
  mkdirSync(`${folder}/dir`, { recursive: true });
  for (const name of ['file', 'mode', 'owner', 'target']) write(`${folder}/${name}`, [name]);
  chmodSync(`${folder}/mode`, mode);
  write(
    `${folder}/conf`,
    Array.from({ length: 40 }, (_, index) => (index === 20 ? line : `other_${index} = 1`)),
  );
  symlinkSync(`${folder}/target`, `${folder}/link`);
  return [
    ['file', `${folder}/file`],
    ['dir', `${folder}/dir`],
    ['file_mode', `${folder}/mode`, mode],
    ['file_owner', `${folder}/owner`, `${user}:${group}`],
    ['file_contains', `${folder}/conf`, line],
    ['symlink', `${folder}/link`, `${folder}/target`],
    ['user', users[round % users.length]],
    ['group', groups[round % groups.length]],
    ['package', packages[(round * 7) % packages.length]],
    ['sysctl', ...sysctls[round % sysctls.length]],
  ];
}

/** Writes the job of creating 100 files and folders in `target`: fixes.check, variable-fixes.check, fixes.sh and fixes.yml. */
export function writeFixes(folder, target) {
  const missing = Array.from({ length: 100 }, (_, index) => [index % 2 ? 'file' : 'dir', `${target}/${index}`]);
  const checks = missing.map(([kind, path], index) => `@check "${kind} ${index} exists" assert_${kind} "${path}"`);
  write(`${folder}/fixes.check`, checks);
  write(`${folder}/variable-fixes.check`, [
    `setup { target=${target}; }`,
    checks.map((check) => check.replace(target, '$target')),
  ]);
  const fix = ([kind, path]) =>
    `${SHELL[kind](path)} || { ${kind === 'dir' ? 'mkdir' : 'touch'} ${path}; ${SHELL[kind](path)}; }`;
  write(`${folder}/fixes.sh`, ['set -e', missing.map(fix)]);
  const tasks = missing.map(([kind, path]) => ({ file: { path, state: kind === 'dir' ? 'directory' : 'touch' } }));
  write(`${folder}/fixes.yml`, [json([{ hosts: 'all', gather_facts: false, tasks }])]);
}
