import type { VNode } from 'preact';
import type { GuiEvent, InteractionGraph, Model, SkippedEvent } from '../../../model/gui.ts';
import { firstFew } from '../../words.ts';
import { FirstFew } from '../parts/first-few.tsx';
import { causesOf, effectsOf } from './relations.ts';

const MOST_LINKS = 6;

const KIND_NOTES: Record<GuiEvent['kind'], string> = {
  system: 'Tests combine it with other events.',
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
  skipped: readonly SkippedEvent[];
  linkOf: (id: string) => string;
}

interface Relation {
  term: string;
  hint?: string;
  ids?: readonly string[];
  isOrdered?: boolean;
}

export function Inspector({ event, events, model, graph, skipped, linkOf }: Props): VNode {
  const { id, window, kind, given, rows, path } = event;
  const interaction = graph.events.find((each) => each.id === id);
  const groups = model.groups.filter((group) => group.events.includes(id)).map(({ name }) => name);
  const [causes, effects] = [causesOf(id, model.events), effectsOf(event)];
  const toggling = 'enables or disables, by the state';
  const relations: Relation[] = [
    { term: 'How to get to it', ids: path, isOrdered: true },
    { term: 'Enabled by', ids: causes.enables },
    { term: 'Toggled by', hint: toggling, ids: causes.toggles },
    { term: 'Disabled by', ids: causes.disables },
    { term: 'Config: needs', ids: given?.needs, isOrdered: true },
    { term: 'Config: disables', ids: given?.disables },
    { term: 'Needs', hint: 'must have run before', ids: interaction?.needs, isOrdered: true },
    { term: 'Reaching events', hint: 'open what it is in', ids: interaction?.reaching, isOrdered: true },
    { term: 'Enables', ids: effects.enables },
    { term: 'Toggles', hint: toggling, ids: effects.toggles },
    { term: 'Disables', ids: effects.disables },
    { term: 'Affects', hint: 'they have another effect after it', ids: event.affects },
    { term: 'Can be followed by', ids: event.follows },
    { term: 'Can follow', ids: events.filter(({ follows }) => follows.includes(id)).map((each) => each.id) },
  ];
  const facts = [
    ['Window', window],
    ['Groups', firstFew(groups, MOST_LINKS).join('\n')],
    ['Repeated rows', rows],
    ['Config: name', given?.name],
    ['Config: ends', given?.ends && 'No test goes on after it'],
  ];
  const reason = skipped.find((each) => each.event === id)?.reason;
  return (
    <>
      <h2 tabIndex={-1}>{id}</h2>
      <p class="muted">{reason ? `Not tested: ${reason}.` : KIND_NOTES[kind]}</p>
      <dl>
        {path.length === 0 && <Fact term="How to get to it" value="It is there from the start." />}
        {relations.map((relation) => (
          <Related key={relation.term} {...relation} linkOf={linkOf} />
        ))}
        {facts.map(([term, value]) => (value ? <Fact key={term} term={String(term)} value={String(value)} /> : null))}
      </dl>
    </>
  );
}

function Fact({ term, value }: { term: string; value: string }): VNode {
  return (
    <div>
      <dt>{term}</dt>
      <dd>{value}</dd>
    </div>
  );
}

function Related({ term, hint, ids = [], isOrdered, linkOf }: Relation & Pick<Props, 'linkOf'>): VNode | null {
  if (ids.length === 0) return null;
  const List = isOrdered ? 'ol' : 'ul';
  return (
    <div>
      <dt>
        {term} {hint && <span class="hint">({hint})</span>}
      </dt>
      <dd>
        {/* A way is of no use without its end. */}
        <FirstFew items={ids} most={isOrdered ? ids.length : MOST_LINKS}>
          {(shown) => (
            <List aria-label={term}>
              {shown.map((id, index) => (
                <li key={index}>
                  <a href={linkOf(id)}>{id}</a>
                </li>
              ))}
            </List>
          )}
        </FirstFew>
      </dd>
    </div>
  );
}
