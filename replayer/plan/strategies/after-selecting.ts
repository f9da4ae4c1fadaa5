import { chunk } from 'es-toolkit/array';
import { combinableEvents } from '../../../ripper/graph/groups.ts';
import type { Proposals, Strategy } from '../strategy.ts';

/** Every command right after some text is selected, since most commands of an editor do nothing until then. */
export const afterSelecting: Strategy = {
  name: 'after-selecting',
  *propose({ model, length }): Proposals {
    const events = combinableEvents(model());
    const commands = events.filter(
      ({ gesture, window }) => (gesture === 'click' || gesture === 'key') && !window.startsWith('dialog'),
    );
    const selections = events.filter(({ gesture, path }) => gesture === 'select-text' && path.length === 0);
    const rows = selections.flatMap((selection) =>
      chunk(commands, Math.ceil(length / 2)).map((some) => some.flatMap(({ id }) => [selection.id, id])),
    );
    yield { rows, divisible: true };
  },
};
