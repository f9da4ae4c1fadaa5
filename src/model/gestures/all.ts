// Every gesture, under the name by which it is stored.
export { back } from './back.ts';
export { clear } from './clear.ts';
export { click } from './click.ts';
export { close } from './close.ts';
export { doubleClick as 'double-click' } from './double-click.ts';
export { drag } from './drag.ts';
export { hover } from './hover.ts';
export { key } from './key.ts';
export { reload } from './reload.ts';
export { rightClick as 'right-click' } from './right-click.ts';
export { scroll } from './scroll.ts';
export { select } from './select.ts';
export { selectText as 'select-text' } from './select-text.ts';
export { typeText as type } from './type.ts';
export { visit } from './visit.ts';
export { wait } from './wait.ts';
