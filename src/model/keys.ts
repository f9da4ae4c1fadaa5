const NAMED_KEYS = [
  ...'Alt Control ControlOrMeta Meta Shift Enter Tab Escape Space Backspace Delete Insert'.split(' '),
  ...'Home End PageUp PageDown ArrowUp ArrowDown ArrowLeft ArrowRight'.split(' '),
  ...Array.from({ length: 12 }, (_, n) => `F${n + 1}`),
];

const AS_ON_KEYBOARDS = {
  ctrl: 'Control',
  cmd: 'Meta',
  command: 'Meta',
  option: 'Alt',
  return: 'Enter',
  esc: 'Escape',
  del: 'Delete',
  up: 'ArrowUp',
  down: 'ArrowDown',
  left: 'ArrowLeft',
  right: 'ArrowRight',
};

const KEYS = new Map([
  ...NAMED_KEYS.map((name) => [name.toLowerCase(), name] as const),
  ...Object.entries(AS_ON_KEYBOARDS),
]);

/** Playwright's name for a key or a chord as people write it, such as `ctrl + S`; undefined where there is none. */
export function keyNamed(typed: string): string | undefined {
  const words = typed.replaceAll(' ', '').split(/(?<=.)\+(?=.)/);
  // Menus write a shortcut's letter as a capital, and mean no Shift by that.
  const isShortcut = words.length > 1 && !words.some((word) => KEYS.get(word.toLowerCase()) === 'Shift');
  const keys = words.map((word) =>
    /^[!-~]$/.test(word) ? (isShortcut ? word.toLowerCase() : word) : KEYS.get(word.toLowerCase()),
  );
  return keys.includes(undefined) ? undefined : keys.join('+');
}
