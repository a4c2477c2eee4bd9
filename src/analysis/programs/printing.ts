import { type Field, hole, joined, originsOf } from '../values.ts';

const ESCAPE = /\\(x[\da-fA-F]{1,2}|0?[0-7]{1,3}|[nt\\])/g;

/** What `echo` or `printf` prints. Escapes are spelt out, since text hides behind them. */
export function printed(name: 'echo' | 'printf', args: readonly Field[]): Field {
  if (name === 'echo') {
    const start = args.findIndex(({ text }) => !/^-[neE]+$/.test(text));
    const flags = joined(start < 0 ? args : args.slice(0, start)).text;
    const { text, origins } = joined(start < 0 ? [] : args.slice(start), ' ');
    return { text: (flags.includes('e') ? unescaped(text) : text) + (flags.includes('n') ? '' : '\n'), origins };
  }
  const [format, ...values] = args[0]?.text === '--' ? args.slice(1) : args;
  const origins = originsOf(args);
  if (!format || /%[^sbd%]/.test(format.text) || format.text.length * values.length > 100_000)
    return hole('…', origins);
  let [text, used] = ['', 0];
  const fill = (found: string): string => {
    if (found === '%%') return '%';
    const value = values[used++]?.text ?? '';
    return found === '%b' ? unescaped(value) : value;
  };
  do text += unescaped(format.text).replace(/%[sbd%]/g, fill);
  while (used > 0 && used < values.length);
  return { text, origins };
}

function unescaped(text: string): string {
  return text.replace(ESCAPE, (_, escape: string) => {
    const code = escape.startsWith('x') ? parseInt(escape.slice(1), 16) : parseInt(escape, 8);
    // A NUL parts words as a newline does, and would be taken for a hole.
    return Number.isNaN(code) ? ({ n: '\n', t: '\t' }[escape] ?? escape) : String.fromCharCode(code || 10);
  });
}
