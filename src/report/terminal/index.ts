export { formatAdequacy } from './adequacy.ts';
export { formatApproval } from './approval.ts';
export { formatInputs } from './inputs.ts';
export { formatMutation, survivorsOf } from './mutation.ts';
export { formatFindings, formatModel, formatRecorded, formatResult } from './result.ts';
export { formatStudy } from './study.ts';
