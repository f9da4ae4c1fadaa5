import { expect, test } from '@playwright/test';
import { expandEvent } from '../../replayer/record/expand.ts';

const routeOf = (event) => ({ reaching: ['Edit'], needs: { Paste: ['Cut'], Undo: ['Cut', 'Paste'] }[event] ?? [] });

test('inserts the chain of enabling events, and the reaching events of each', () => {
  expect(expandEvent('Undo', routeOf, () => false)).toEqual(['Edit', 'Cut', 'Edit', 'Paste', 'Edit', 'Undo']);
});

test('leaves out enabling events that have run', () => {
  expect(expandEvent('Undo', routeOf, (event) => event === 'Cut')).toEqual(['Edit', 'Paste', 'Edit', 'Undo']);
});
