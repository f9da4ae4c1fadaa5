import { chunk, uniq } from 'es-toolkit/array';
import { combinableEvents } from '../../../ripper/graph/groups.ts';
import { inTurns } from '../../../src/model/collections.ts';
import type { Proposals, Strategy } from '../strategy.ts';

/** Each event that reads the selection or a stored value, right after the plainest event that writes it. */
export const writeThenRead: Strategy = {
  name: 'write-then-read',
  *propose({ model, length }): Proposals {
    const events = combinableEvents(model());
    const rows = uniq(events.flatMap(({ reads = [] }) => reads)).map((key) => {
      const [writer] = events
        .filter(({ changes }) => changes.includes(key))
        .sort((a, b) => a.path.length - b.path.length || a.changes.length - b.changes.length);
      const readers = events.filter(
        (event) => event !== writer && event.reads?.includes(key) && !event.window.startsWith('dialog'),
      );
      return writer
        ? chunk(readers, Math.ceil(length / 2)).map((some) => some.flatMap(({ id }) => [writer.id, id]))
        : [];
    });
    yield { rows: inTurns(rows), divisible: true };
  },
};
