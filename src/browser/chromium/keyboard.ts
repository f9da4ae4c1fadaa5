import type { Page } from '@playwright/test';
import type { Keyboard } from '../../model/gestures/input.ts';
import type { Send } from './protocol.ts';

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
const [CONTROL, META, SHIFT] = [2, 4, 8];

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

export class ChromiumKeyboard implements Keyboard {
  constructor(
    private readonly page: Page,
    private readonly send: Send,
  ) {}

  press(key: string): Promise<void> {
    return this.page.keyboard.press(key);
  }

  /** The browser keeps the order, so all are sent at once. */
  async type(characters: readonly string[]): Promise<void> {
    await Promise.all(
      characters.flatMap((text): Promise<unknown>[] => {
        // Enter would send the form, Tab would leave the field, and a key event holds no emoji.
        if (text < ' ' || text.length > 1) return [this.insert(text)];
        const key = { key: text, ...KEYS.get(text) };
        return [
          this.send('Input.dispatchKeyEvent', { type: 'keyDown', ...key, text }),
          this.send('Input.dispatchKeyEvent', { type: 'keyUp', ...key }),
        ];
      }),
    );
  }

  async insert(text: string): Promise<void> {
    await this.send('Input.insertText', { text });
  }

  async selectAll(): Promise<void> {
    const key = { key: 'a', ...KEYS.get('a'), modifiers: process.platform === 'darwin' ? META : CONTROL };
    await Promise.all([
      this.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', ...key, commands: ['selectAll'] }),
      this.send('Input.dispatchKeyEvent', { type: 'keyUp', ...key }),
    ]);
  }
}
