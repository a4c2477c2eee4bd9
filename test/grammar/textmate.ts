import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import oniguruma from 'vscode-oniguruma';
import textmate from 'vscode-textmate';
import { ROOT } from '../support/cli.ts';

// VS Code's own tokenizer and its grammar for bash. Ours is found as VS Code finds it, through the manifest.
const { resolve } = createRequire(import.meta.url);
const json = (path) => JSON.parse(readFileSync(path, 'utf8'));
const folder = join(ROOT, 'grammar/textmate');
const [ours] = json(join(folder, 'package.json')).contributes.grammars;
const paths = {
  [ours.scopeName]: join(folder, ours.path),
  'source.shell': resolve('tm-grammars/grammars/shellscript.json'),
};
await oniguruma.loadWASM(readFileSync(resolve('vscode-oniguruma/release/onig.wasm')));
const registry = new textmate.Registry({
  onigLib: Promise.resolve(oniguruma),
  loadGrammar: async (scope) => json(paths[scope]),
});
const grammar = await registry.loadGrammar('source.check');

const KINDS = [
  [/meta\.embedded\.block/, 'bash'],
  [/keyword\.control\S*check|storage\.modifier/, 'keyword'],
  [/entity\.name\.section/, 'name'],
  [/support\.function\.helper/, 'helper'],
  [/section\.block/, 'brace'],
  [/section\.group/, 'group'],
  [/comment/, 'comment'],
];

export function seenByTextMate(text) {
  let state = textmate.INITIAL;
  const lines = text.split('\n').map((line) => {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    state = ruleStack;
    return tokens;
  });
  const scopesAt = (line, column) => lines[line].find(({ endIndex }) => endIndex > column).scopes.join(' ');
  const kindAt = (...at) => KINDS.find(([scope]) => scope.test(scopesAt(...at)))?.[1] ?? scopesAt(...at);
  return { scopesAt, kindAt, depth: state.depth };
}
