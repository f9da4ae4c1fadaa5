import { chunk } from 'es-toolkit/array';
import { combinableEvents, isStore } from '../../../ripper/graph/groups.ts';
import { isMove, pagesOf } from '../../../ripper/graph/pages.ts';
import { groupBy, inTurns } from '../../../src/model/collections.ts';
import type { GuiEvent } from '../../../src/model/gui.ts';
import type { Proposals, Strategy } from '../strategy.ts';

/** A command that so many changes enable is about the change itself, as Undo is. */
const LEAST_ENABLERS = 3;
const MOST_COMMANDS = 2;
const CHANGES_IN_ROW = 4;

/** Undo and redo after each change, Back after one that moves the address, and a reload after one that is stored. */
export const afterChange: Strategy = {
  name: 'after-change',
  *propose({ model }): Proposals {
    const { events } = model();
    const all = combinableEvents({ events });
    const [back, reload] = ['back', 'reload'].map((name) => all.find(({ gesture }) => gesture === name)?.id ?? []);
    const changes = all.filter((event) => event.changes.length > 0 && event.widget !== undefined && !isMove(event));
    const rows = [...groupBy(changes, pagesOf(events)).values()].map((onPage) => {
      const undoing = undoAndRedo(onPage, all);
      const withSequel = (change: GuiEvent): string[] => {
        const own = undoing.filter((id) => id !== change.id);
        const sequel = [own, change.changes.includes('page') ? (back ?? []) : []].flat();
        return sequel.length > 0 || change.changes.some(isStore) ? [change.id, ...sequel] : [];
      };
      return chunk(
        onPage.filter((change) => withSequel(change).length > 0),
        CHANGES_IN_ROW,
      ).map((some) =>
        [...some.map(withSequel), some.some((change) => change.changes.some(isStore)) ? (reload ?? []) : []].flat(),
      );
    });
    yield { rows: inTurns(rows) };
  },
};

/** Told by what enables them, in any language: many changes enable the one, and that enables the other. */
function undoAndRedo(changes: GuiEvent[], all: GuiEvent[]): string[] {
  const enablersOf = ({ id }: GuiEvent): GuiEvent[] => changes.filter(({ enables }) => enables.includes(id));
  const commands = all.filter(
    (event) => event.changes.length > 0 && !event.changes.includes('page') && !event.form && !isMove(event),
  );
  const needsChange = ({ path }: GuiEvent): boolean => changes.some(({ id }) => path.includes(id));
  const [undo] = commands
    .map((event) => ({ event, enablers: enablersOf(event).length }))
    .filter(({ event, enablers }) => (enablers >= LEAST_ENABLERS && needsChange(event)) || isUndoKey(event))
    .sort((a, b) => b.enablers - a.enablers);
  const redo = commands.filter((event) => undo?.event.enables.includes(event.id) && enablersOf(event).length <= 1);
  return undo ? [undo.event, ...redo].slice(0, MOST_COMMANDS).map(({ id }) => id) : [];
}

function isUndoKey({ gesture, value }: GuiEvent): boolean {
  return gesture === 'key' && (value === 'Control+z' || value === 'Meta+z');
}
