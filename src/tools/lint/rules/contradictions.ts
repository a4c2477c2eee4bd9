import { posix } from 'node:path';
import type { Piece } from '../../../analysis/checkbook.ts';
import type { Check } from '../../../language/ast.ts';
import type { Placed } from '../../../language/traverse.ts';
import { lineOf, type Report, type Subject } from '../rule.ts';
import { canMeet } from './conditions.ts';

/** A subject, and what is asked of it. Two claims on one subject that ask different things cannot both hold. */
type Claim = [subject: string, wanted: string];
type Given = (parameter: string) => string | undefined;
type Claims = (given: Given, all: ReadonlyMap<string, string[]>) => (Claim | undefined)[];

const pathOf = (given: Given): string => posix.normalize(given('path') ?? given('link') ?? '').replace(/(?<=.)\/$/, '');
const ifGiven = (subject: string, wanted: string | undefined): Claim | undefined =>
  wanted === undefined ? undefined : [subject, wanted];

/** `kind` is undefined where any will do. */
function there(given: Given, all: ReadonlyMap<string, string[]>, kind?: 'file' | 'folder'): (Claim | undefined)[] {
  const path = pathOf(given);
  const [user, group] = (given('owner') ?? '').split(':').map((name) => (/^\d*$/.test(name) ? undefined : name));
  return [
    [path, 'there'],
    ifGiven(`${path}, as a folder,`, kind && (kind === 'folder' ? 'there' : 'absent')),
    ifGiven(`the mode of ${path}`, all.has('max') ? undefined : given('mode')?.replace(/^0+(?=\d{3})/, '')),
    ifGiven(`the owner of ${path}`, user),
    ifGiven(`the group of ${path}`, group),
  ];
}

const named =
  (kind: string, wanted: string): Claims =>
  (_, all) =>
    (all.get('name') ?? []).map((name) => [`${kind} ${name}`, wanted]);
const service =
  (wanted: string): Claims =>
  (given) => [[`the service ${given('name')?.replace(/\.service$/, '')}`, wanted]];
const module =
  (wanted: string): Claims =>
  (given) => [[`the module ${given('name')?.replaceAll('-', '_')}`, wanted]];
const text =
  (wanted: string, parameter: string): Claims =>
  (given, all) => [
    [`${JSON.stringify(given(parameter))} in ${pathOf(given)}`, wanted],
    ...(wanted === 'there' ? there(given, all, 'file') : []),
  ];
const port =
  (wanted: string): Claims =>
  (given) => [
    [`port ${given('port')}/${given('protocol') ?? 'tcp'}${given('address') ? ` on ${given('address')}` : ''}`, wanted],
  ];

const CLAIMS: Record<string, Claims> = {
  assert_file: (given, all) => there(given, all, 'file'),
  assert_file_content: (given, all) => there(given, all, 'file'),
  assert_download: (given, all) => there(given, all, 'file'),
  assert_dir: (given, all) => there(given, all, 'folder'),
  assert_file_mode: there,
  assert_file_owner: there,
  assert_symlink: (given, all) => [...there(given, all), ifGiven(`the target of ${pathOf(given)}`, given('target'))],
  assert_no_file: (given) => [[pathOf(given), 'absent']],
  assert_no_dir: (given) => [[`${pathOf(given)}, as a folder,`, 'absent']],
  assert_file_contains: text('there', 'text'),
  assert_file_line: text('there', 'line'),
  assert_file_not_contains: text('absent', 'text'),
  assert_user: (given, all) => [
    ...named('the user', 'there')(given, all),
    ...['uid', 'home', 'shell'].map((key) => ifGiven(`the ${key} of ${given('name')}`, given(key))),
  ],
  assert_no_user: named('the user', 'absent'),
  assert_group: (given, all) => [
    ...named('the group', 'there')(given, all),
    ifGiven(`the gid of ${given('name')}`, given('gid')),
  ],
  assert_no_group: named('the group', 'absent'),
  assert_user_in_group: (given) => [
    [`the user ${given('user')}`, 'there'],
    [`the group ${given('group')}`, 'there'],
  ],
  assert_package: named('the package', 'installed'),
  assert_package_version: named('the package', 'installed'),
  assert_no_package: named('the package', 'absent'),
  assert_service_enabled: service('on'),
  assert_service_running: service('on'),
  assert_no_service: service('off'),
  assert_service_masked: service('off'),
  assert_process: (given) => (given('user') ? [] : [[`the process ${given('name')}`, 'running']]),
  assert_no_process: (given) => (given('user') ? [] : [[`the process ${given('name')}`, 'absent']]),
  assert_port_listening: port('open'),
  assert_port_not_listening: port('closed'),
  assert_kernel_module: module('loaded'),
  assert_no_kernel_module: module('absent'),
  assert_sysctl: (given) => [ifGiven(given('key') ?? '', given('value')?.trim().replace(/\s+/g, ' '))],
  assert_envvar: (given) => [ifGiven(`$${given('name')}`, given('value'))],
};

/** Two short forms that cannot both hold: each run would undo the one to fix the other. */
export function contradictions({ pieces }: Subject): Report[] {
  const earlier = new Map<string, { wanted: string; placed: Placed<Check> }[]>();
  return pieces.flatMap((piece) => {
    const item = piece.items.at(-1);
    if (piece.role !== 'assertion' || piece.code?.type !== 'command' || item?.type !== 'check') return [];
    const { checkbook, items, code } = piece;
    const placed = { item, checkbook, enclosing: items.filter((one) => one.type !== 'check') };
    return claimsOf(piece).flatMap(([subject, wanted]): Report[] => {
      const others = earlier.get(subject) ?? [];
      if (!others.some((other) => other.wanted === wanted && canMeet(other.placed, placed)))
        earlier.set(subject, [...others, { wanted, placed }]);
      const rival = others.find((other) => other.wanted !== wanted && canMeet(other.placed, placed));
      if (!rival) return [];
      const where = lineOf({ source: rival.placed.checkbook.source, span: rival.placed.item.span }, checkbook.source);
      const message = `${subject} must be ${wanted} here, but ${rival.wanted} at ${where}`;
      return [{ rule: 'contradiction', source: checkbook.source, span: code.span, items, message }];
    });
  });
}

/** Without the subjects for which the call's variables leave more than one answer. */
function claimsOf({ effects }: Piece): Claim[] {
  const claims = effects.flatMap((effect) => {
    const isOwn = effect.kind === 'helper' && effect.isDirect;
    return isOwn
      ? (CLAIMS[effect.name]?.((key) => effect.values.get(key)?.[0], effect.values) ?? []).filter(
          (claim) => claim !== undefined,
        )
      : [];
  });
  const answers = new Map<string, Set<string>>();
  for (const [subject, wanted] of claims) answers.set(subject, (answers.get(subject) ?? new Set<string>()).add(wanted));
  return claims.filter(([subject]) => answers.get(subject)?.size === 1);
}
