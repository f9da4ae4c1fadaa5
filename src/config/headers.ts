import { GuiripError } from '../model/errors.ts';

const NAME = /^[\w!#$%&'*+.^`|~-]+$/;

/** Chromium refuses a request in which one of these is given. */
const BROWSERS_OWN =
  /^(host|content-length|transfer-encoding|trailer|te|upgrade|keep-alive|set-cookie|cookie2|proxy-.*)$/i;

/** The user's headers as they are sent. A value from a file or a YAML block ends in a line break that nobody means. */
export function sendable(headers: Record<string, string>): Record<string, string> {
  const entries = Object.entries(headers).map(([name, value]) => [name, value.trim()] as const);
  for (const [name, value] of entries) {
    const problem = problemOf(name, value);
    if (problem) throw new GuiripError('bad-config', `http.headers: "${name}" ${problem}.`);
  }
  return Object.fromEntries(entries);
}

function problemOf(name: string, value: string): string | undefined {
  if (!NAME.test(name)) return 'is no name of a header. Give one with no spaces or colons';
  if (BROWSERS_OWN.test(name)) return 'is set by the browser alone. Remove it';
  return /[\r\n]/.test(value) ? 'has a line break in its value. Give one line' : undefined;
}
