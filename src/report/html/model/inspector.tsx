import type { VNode } from 'preact';
import type { GuiEvent, InteractionGraph, Model } from '../../../model/gui.ts';
import { firstFew } from '../../words.ts';
import { FirstFew } from '../parts/first-few.tsx';
import { linkTo } from '../route.ts';

const MOST_LINKS = 6;

const KIND_NOTES: Record<GuiEvent['kind'], string> = {
  system: 'Combined with other events.',
  structural: 'Only opens or closes something, so the EIG leaves it out.',
  alike: 'One more of a long run of like events: tested, but not combined.',
  terminal: 'Nothing can be done after it: tested, but not combined.',
};

interface Props {
  event: GuiEvent;
  /** Those of the graph that is shown. */
  events: readonly GuiEvent[];
  model: Model;
  graph: InteractionGraph;
}

export function Inspector({ event, events, model, graph }: Props): VNode {
  const { id, window, kind, given, rows } = event;
  const interaction = graph.events.find((each) => each.id === id);
  const groups = model.groups.filter((group) => group.events.includes(id)).map(({ name }) => name);
  const facts = [
    ['Window', window],
    ['Groups', firstFew(groups, MOST_LINKS).join('\n')],
    ['Repeated rows', rows],
    ['Config: name', given?.name],
    ['Config: ends', given?.ends && 'No test goes on after it'],
  ].filter(([, value]) => value);
  return (
    <>
      <h2>{id}</h2>
      <p class="muted">{KIND_NOTES[kind]}</p>
      <dl>
        {facts.map(([term, value]) => (
          <div key={term}>
            <dt>{term}</dt>
            <dd>{value}</dd>
          </div>
        ))}
        <Related term="Config: needs" ids={given?.needs} isOrdered />
        <Related term="Config: disables" ids={given?.disables} />
        <Related term="Shortest way to it" ids={interaction ? [] : event.path} isOrdered />
        <Related term="Reaching events" ids={interaction?.reaching} isOrdered />
        <Related term="Needs" ids={interaction?.needs} isOrdered />
        <Related term="Enables" ids={event.enables} />
        <Related term="Disables" ids={event.disables} />
        <Related term="Affects" ids={event.affects} />
        <Related term="Can be followed by" ids={event.follows} />
        <Related term="Can follow" ids={events.filter(({ follows }) => follows.includes(id)).map((each) => each.id)} />
      </dl>
    </>
  );
}

function Related({ term, ids = [], isOrdered }: { term: string; ids?: string[]; isOrdered?: boolean }): VNode | null {
  if (ids.length === 0) return null;
  const List = isOrdered ? 'ol' : 'ul';
  return (
    <div>
      <dt>{term}</dt>
      <dd>
        <FirstFew items={ids} most={MOST_LINKS}>
          {(shown) => (
            <List aria-label={term}>
              {shown.map((id, index) => (
                <li key={index}>
                  <a href={linkTo('model', id)}>{id}</a>
                </li>
              ))}
            </List>
          )}
        </FirstFew>
      </dd>
    </div>
  );
}
