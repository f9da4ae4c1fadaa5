// The registry: one line a property.
export { background } from './background.ts';
export { border } from './border.ts';
export { box } from './box.ts';
export { checked } from './checked.ts';
export { colour } from './colour.ts';
export { enabled } from './enabled.ts';
export { expanded } from './expanded.ts';
export { font } from './font.ts';
export { invalid } from './invalid.ts';
export { name } from './name.ts';
export { picture } from './picture.ts';
export { role } from './role.ts';
export { selected } from './selected.ts';
export { tables } from './tables.ts';
export { text } from './text.ts';
export { url } from './url.ts';
export { value } from './value.ts';
