import type { PageWindow } from './page-window.ts';

/** The keys of a US keyboard that are no letters or digits: code, key code, and the signs without and with Shift. */
const SIGN_KEYS: [string, number, string][] = [
  ['Space', 32, ' '],
  ['Semicolon', 186, ';:'],
  ['Equal', 187, '=+'],
  ['Comma', 188, ',<'],
  ['Minus', 189, '-_'],
  ['Period', 190, '.>'],
  ['Slash', 191, '/?'],
  ['Backquote', 192, '`~'],
  ['BracketLeft', 219, '[{'],
  ['Backslash', 220, '\\|'],
  ['BracketRight', 221, ']}'],
  ['Quote', 222, '\'"'],
];
const SHIFT = 8;

interface KeyDefinition {
  code?: string;
  windowsVirtualKeyCode?: number;
  modifiers?: number;
}

const KEYS = new Map<string, KeyDefinition>(
  [
    ...SIGN_KEYS,
    ...[...')!@#$%^&*('].map((sign, digit) => [`Digit${digit}`, 48 + digit, digit + sign] as const),
    ...[...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'].map(
      (letter) => [`Key${letter}`, letter.charCodeAt(0), letter.toLowerCase() + letter] as const,
    ),
  ].flatMap(([code, windowsVirtualKeyCode, signs]) =>
    [...signs].map((sign, shifted) => [sign, { code, windowsVirtualKeyCode, modifiers: shifted * SHIFT }] as const),
  ),
);

/** Presses a key for each character. The browser keeps the order, so all are sent at once. */
export async function typeKeys(window: PageWindow, characters: readonly string[]): Promise<void> {
  await Promise.all(
    characters.flatMap((text) => {
      // Enter would send the form, Tab would leave the field, and a key event holds no emoji.
      if (text < ' ' || text.length > 1) return window.send('Input.insertText', { text });
      const key = { key: text, ...KEYS.get(text) };
      return [
        window.send('Input.dispatchKeyEvent', { type: 'keyDown', ...key, text }),
        window.send('Input.dispatchKeyEvent', { type: 'keyUp', ...key }),
      ];
    }),
  );
}
