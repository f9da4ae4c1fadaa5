import { isUtf8 } from 'node:buffer';

/**
 * How to read a response so that writing it back gives the same bytes, whatever charset it is served with.
 * Latin-1 alone would do that too, but would break the parse of a name such as `größe` in UTF-8.
 */
export function encodingOf(body: Uint8Array): 'utf8' | 'utf16le' | 'latin1' {
  if (body[0] === 0xff && body[1] === 0xfe) return 'utf16le';
  return isUtf8(body) ? 'utf8' : 'latin1';
}
