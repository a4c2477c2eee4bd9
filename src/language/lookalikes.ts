const CURLY_QUOTE = /[“”„‟‘’‚«»]/;
const ODD_SPACES: Record<string, string> = {
  '\u00a0': 'a no-break space',
  '\u202f': 'a narrow no-break space',
  '\u200b': 'a zero-width space',
  '\u3000': 'an ideographic space',
  '\ufeff': 'a byte order mark',
};

/** Word processors and web pages put these where a checkbook needs plain quotes and spaces. */
export function lookalikeMessage(character: string): string | undefined {
  const code = `U+${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}`;
  if (CURLY_QUOTE.test(character)) return `a curly quote ${character} (${code}): type a straight " or ' instead`;
  const space = ODD_SPACES[character];
  return space && `${space} (${code}): type a plain space instead`;
}

/** The first such character in `text`. */
export function findLookalike(text: string): { index: number; message: string } | undefined {
  for (const { 0: character, index } of text.matchAll(/[\u00a0-\uffff]/g)) {
    const message = lookalikeMessage(character);
    if (message) return { index, message };
  }
  return undefined;
}
