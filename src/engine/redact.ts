const TOKEN_SHAPED = /[A-Za-z0-9_+=]{24,}/g;
const MASK = '[redacted]';
/** A shorter piece of a secret tells nothing, and masking it would garble the rest. */
const SHORTEST_PIECE = 4;
/** What is longer, or has several lines, is a key or a document, whose words are ordinary ones. */
const PASSWORD = /^[^\n]{0,100}$/u;
/** Where bash splits a value, where `$'…'` has escapes, and where other kinds of quoting have. */
const BREAKS = [/[ \t]/, /[^!-~]|['\\]/, /[^\w./:+@%=-]/];

/** Keeps secrets out of what a node sends. */
export class Redactor {
  readonly #pieces: string[];

  constructor(secrets: Iterable<string> = []) {
    const pieces = [...secrets].flatMap((secret) => [
      secret,
      // A diff, or output that is shown as it comes, has a secret line by line; `set -x` has it quoted.
      ...[...secret.split(/[\r\n']/), ...(PASSWORD.test(secret) ? BREAKS.flatMap((at) => secret.split(at)) : [])]
        .map((piece) => piece.trim())
        .filter((piece) => piece.length >= SHORTEST_PIECE),
    ]);
    this.#pieces = [...new Set(pieces)].filter(Boolean).toSorted((one, other) => other.length - one.length);
  }

  /** Without the known secrets. `cut` says at which end the text may have lost part of one. */
  mask(text: string, cut?: 'start' | 'end'): string {
    if (this.#pieces.length === 0) return text;
    const hidden = new Uint8Array(text.length);
    for (const piece of this.#pieces) {
      for (let at = text.indexOf(piece); at >= 0; at = text.indexOf(piece, at + 1))
        hidden.fill(1, at, at + piece.length);
      for (let length = Math.min(piece.length, text.length); cut && length >= SHORTEST_PIECE; length--) {
        if (cut === 'start' && text.startsWith(piece.slice(-length))) hidden.fill(1, 0, length);
        if (cut === 'end' && text.endsWith(piece.slice(0, length))) hidden.fill(1, text.length - length);
      }
    }
    let masked = '';
    for (let at = 0; at < text.length; at++) masked += hidden[at] ? (hidden[at - 1] ? '' : MASK) : text[at];
    return masked;
  }

  /** For captured output: also without whatever looks like a token. */
  redact(text: string, cut?: 'start' | 'end'): string {
    return this.mask(text, cut).replace(TOKEN_SHAPED, (run) => (isToken(run) ? MASK : run));
  }
}

/** The hint of a destructive fix has a token's shape, and must stay readable. */
function isToken(run: string): boolean {
  return /\d/.test(run) && /[A-Za-z]/.test(run) && run !== 'CHECK_ALLOW_DESTRUCTIVE=1';
}
