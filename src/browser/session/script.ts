import type { ScriptStep } from '../../config/schema.ts';
import type { Action } from '../../model/action.ts';
import { identityOf } from '../../model/identity.ts';
import { nearest } from '../../model/nearest.ts';
import { HIDDEN_VALUE } from '../../model/properties/value.ts';
import type { State, Widget } from '../../model/state.ts';
import { HIDDEN, type Secrets } from '../../safety/secrets.ts';
import type { Session } from '../runner.ts';

/** A page often has a link and a title with the words of its button. */
const CLICKED_FIRST = ['button', 'menuitem', 'tab', 'link', 'checkbox', 'radio', 'switch', 'option'];

/** Takes a user's own steps. Gives what went wrong, if something did. */
export async function runScript(
  session: Session,
  script: readonly ScriptStep[],
  secrets: Secrets,
): Promise<string | undefined> {
  for (const [number, step] of script.entries()) {
    for (const action of actionsOf(step)) {
      const problem = await take(session, action, secrets);
      if (problem) return `step ${number + 1} failed: ${problem}`;
    }
  }
  return undefined;
}

function actionsOf({ goto, click, press, fill = {}, select = {} }: ScriptStep): Action[] {
  if (goto !== undefined) return [{ gesture: 'visit', value: goto }];
  if (click !== undefined) return [{ gesture: 'click', widget: click }];
  if (press !== undefined) return [{ gesture: 'key', value: press }];
  return [
    ...Object.entries(fill).map(([widget, value]): Action => ({ gesture: 'type', widget, value })),
    ...Object.entries(select).map(([widget, value]): Action => ({ gesture: 'select', widget, value })),
  ];
}

async function take(session: Session, action: Action, secrets: Secrets): Promise<string | undefined> {
  const { gesture, widget: name, value = '' } = action;
  const find = (): Widget | undefined => named(candidatesFor(gesture, session.view.observation.state), name ?? '');
  const target = find();
  if (name !== undefined && !target) {
    const { state } = session.view.observation;
    const near = nearest(name, candidatesFor(gesture, state).map(wordsOf));
    return `${state[0]?.url ?? 'the page'} shows no "${name}"${near ? `; the nearest is "${near}"` : ''}`;
  }
  const taken = await session.take({ ...action, event: '', label: '' }, () =>
    session.view.observation.state.indexOf(target as Widget),
  );
  const field = gesture === 'type' ? find() : undefined;
  if (field?.value === HIDDEN_VALUE) secrets.addPassword(value);
  else if (field?.id === target?.id && field?.value && field.value !== HIDDEN) secrets.notePlain(value);
  if (!taken) return `"${name ?? value}" ${session.stuck ?? 'could not be reached'}`;
  // A login may pass through the sign-on origin, which is out of scope for a test.
  return session.view.denied ? undefined : session.view.blocked;
}

function candidatesFor(gesture: Action['gesture'], state: State): Widget[] {
  const rank = ({ role }: Widget): number =>
    CLICKED_FIRST.includes(role) ? CLICKED_FIRST.indexOf(role) : CLICKED_FIRST.length;
  if (gesture === 'click') return state.filter(({ role }) => role !== 'page').sort((a, b) => rank(a) - rank(b));
  return state.filter(({ value }) => value !== undefined);
}

/** A field with no label goes by its `name` or `id`. */
function wordsOf(widget: Widget): string {
  return widget.name ?? widget.text ?? identityOf(widget).mark ?? '';
}

function named(widgets: Widget[], name: string): Widget | undefined {
  const bare = (words: string): string =>
    words
      .normalize()
      .toLowerCase()
      .replace(/[\s:*]+/g, ' ')
      .trim();
  return (
    widgets.find((widget) => bare(wordsOf(widget)) === bare(name)) ??
    widgets.find((widget) => bare(wordsOf(widget)).includes(bare(name)))
  );
}
