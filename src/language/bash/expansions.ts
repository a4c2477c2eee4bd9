import type { ParameterExpansionPart, SyntaxNode } from 'unbash';
import type { Arguments } from '../ast.ts';
import { type Flaw, flawAt } from '../problem.ts';
import { BASH_OWN } from '../variable-names.ts';
import { spanOf, walk } from './fragment.ts';
import { noteData } from './survey.ts';

const NAMED = /^(\w+|[@*])$/;

/** Adds to `found` what expanding `root` reads and runs. `unless` is non-empty on the node where `root` is not used. */
export function noteExpansions(
  found: Arguments,
  root: SyntaxNode,
  shift: number,
  unless: string = '',
): Flaw | undefined {
  let flaw: Flaw | undefined;
  const noteScalar = (name: string): void => {
    if (/^[A-Za-z]\w*$/.test(name) && !BASH_OWN.test(name) && !found.scalars?.includes(name))
      (found.scalars ??= []).push(name);
  };
  const require = (name: string, reference: string): void => {
    if (!NAMED.test(name)) return;
    const isList = /[@*]\]?$/.test(reference);
    found.variables.push({
      name,
      shown: isList ? name : reference.replace(/^!/, ''),
      probe: `${unless}\${${reference.replace(/@(\]?)$/, '*$1')}-}`,
      isList,
    });
  };
  walk(root, (node, ancestors) => {
    switch (node.type) {
      case 'SimpleExpansion':
        noteScalar(node.text.slice(1));
        require(node.text.slice(1), node.text.slice(1));
        return false;
      case 'ParameterExpansion':
        flaw ??= noteParameter(node);
        return node.operation?.type !== 'Default';
      case 'CommandExpansion':
        found.runsCode = true;
        found.substitutions.push({ ...spanOf(node, shift), quoted: ancestors.at(-1)?.type === 'DoubleQuoted' });
        walk(node, (inner) => noteData(found, inner, shift));
        return false;
      case 'ArithmeticExpansion':
        found.runsCode = true;
        return false;
      case 'ProcessSubstitution':
        flaw ??= flawAt(
          node.pos + shift,
          'a failure of <(…) would go unseen here: use "$(…)", or the block form { … }',
        );
        return false;
      default:
        noteData(found, node, shift);
        return true;
    }
  });
  return flaw;

  function noteParameter({ parameter, index, prefix, operation }: ParameterExpansionPart): Flaw | undefined {
    const reference = index ? `${parameter}[${index.text}]` : parameter;
    if (!index && !prefix && !operation?.operator.endsWith('+')) noteScalar(parameter);
    if (prefix || (index && !/^([@*]|\d+)$/.test(index.text)) || operation) found.runsCode = true;
    if (operation?.type !== 'Default') {
      if (prefix === undefined) require(parameter, reference);
      else if (prefix === '!' && !operation) require(parameter, `${index ? '' : '!'}${reference}`);
      return undefined;
    }
    // A variable in the default is only required where the default is used.
    const isUnused = operation.operator.endsWith('+') ? 'x' : `\${${reference}${operation.operator.slice(0, -1)}+x}`;
    return noteExpansions(found, operation.operand, shift, unless + isUnused);
  }
}
