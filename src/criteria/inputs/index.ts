export { DUPLICATE, FREE_TEXTS } from './free-text.ts';
export { type InputRequest, inputRows } from './rows.ts';
export { constraintsInWords } from './rules.ts';
export { refuseInputs } from './space.ts';
export { traceability } from './traceability.ts';
export { treeTests } from './tree.ts';
