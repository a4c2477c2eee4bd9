import { Reach } from '../../../analysis/effect.ts';
import { variableNameFlaw } from '../../../language/variable-names.ts';
import { didYouMean } from '../../../text/nearest.ts';
import { CURES, type Report, type Subject } from '../rule.ts';

const OF_THE_RUN = [
  'HOST',
  'OS',
  'DISTRO',
  'FAMILY',
  'VERSION',
  'ARCH',
  'INIT',
  'PKG',
  'DRY_RUN',
  'FILES',
  'ALLOW_DESTRUCTIVE',
].map((name) => `CHECK_${name}`);
const OF_ANY_LOGIN =
  /^(PATH|OLDPWD|USER|LOGNAME|SHELL|SHLVL|TERM|LANG|LC_\w+|HOSTNAME|(OS|HOST|MACH)TYPE|MAPFILE|COPROC\w*|(SSH|SUDO|XDG)_\w+)$/;

/** A variable that is read where nothing has set it. Code that cannot be seen may set any. */
export function unsetVariables({ pieces, given }: Subject): Report[] {
  const setters = new Map(
    pieces.toReversed().flatMap((piece) => Array.from(piece.assigned, (name) => [name, piece] as const)),
  );
  const isProvided = (name: string): boolean =>
    given.has(name) || OF_THE_RUN.includes(name) || OF_ANY_LOGIN.test(name) || variableNameFlaw(name) !== undefined;
  return pieces.flatMap(({ effects, isOpen, items, role }) => {
    if (isOpen || role === 'recheck') return [];
    const missed = effects
      .filter((effect) => effect.kind === 'unset')
      .filter(({ name, reach }) => reach > Reach.never && !isProvided(name));
    // One report a block for each variable: where it is deleted, or else where it is first read.
    const worst = new Map(
      [...missed.toReversed(), ...missed.filter(({ isDeleted }) => isDeleted).toReversed()].map((effect) => [
        effect.name,
        effect,
      ]),
    );
    return Array.from(worst.values(), ({ name, isDeleted, place }): Report => {
      const danger = isDeleted ? ', and it is part of a path that is deleted' : '';
      const message = setters.has(name)
        ? `$${name} is not set here${danger}: a block sees only the setups before it, and its own @each`
        : `nothing sets $${name}${danger}${name.length < 4 ? '' : didYouMean(name, [...setters.keys(), ...given, ...OF_THE_RUN], name.length / 4)}`;
      return { rule: 'unset-variable', ...place, items, message, cure: CURES['unset-variable'].replace('NAME', name) };
    });
  });
}
