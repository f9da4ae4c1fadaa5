import { collapse } from '../../ripper/graph/collapse.ts';
import { combinableEvents } from '../../ripper/graph/groups.ts';
import type { Config } from '../../src/config/schema.ts';
import { chunks, groupBy, inTurns, unique } from '../../src/model/collections.ts';
import type { GuiEvent, Model } from '../../src/model/gui.ts';
import { randomBelow, seededRandom } from '../../src/model/random.ts';
import type { Row } from '../../src/model/suite.ts';
import type { CoverageTracker } from './coverage-tracker.ts';
import { type Goal, patches, rowsFor, type Stage } from './goals.ts';
import { valueRows } from './inputs/page-rows.ts';
import { amongSeveral } from './records.ts';

/** Up to so many events, each gets a test of its own; beyond, a load costs more than it is worth. */
export const EVENTS_TESTED_ALONE = 24;

const SIZES = {
  eventsInPackedRow: 6,
  /** Up to so many, each pair also runs from the start state. */
  eventsPairedAlone: 5,
  /** Up to so many, all pairs come before the groups' triples. */
  eventsPairedFirst: 16,
  walkLength: 20,
  walksInRound: 4,
  walkRounds: 10,
};

export interface Planning {
  /** The model as it stands, which grows while the plan is carried out. */
  model(): Model;
  /** Absent where nothing runs between the stages. */
  tracker?: CoverageTracker;
  length: number;
  config: Pick<Config, 'seed' | 'fields'>;
}

/** Each event once, and once more for each repeated row that it has at the start. */
export function eventRows(events: readonly GuiEvent[], modelSize: number): Row[] {
  const isPacked = ({ kind, given }: GuiEvent): boolean =>
    modelSize > EVENTS_TESTED_ALONE && kind !== 'terminal' && !given?.ends;
  const alone = events.filter((event) => !isPacked(event)).flatMap(onEachRow);
  return [...packedRows(events.filter(isPacked)), ...alone.map((id) => [id])];
}

/** Events that one path leads to go together, which saves opening their dialog again and again. */
export function packedRows(events: readonly GuiEvent[]): Row[] {
  const byPath = [...groupBy(events, ({ path }) => String(path)).values()].flat();
  return chunks(byPath.flatMap(onEachRow), SIZES.eventsInPackedRow);
}

function onEachRow({ id, rows = 1, path }: GuiEvent): string[] {
  return Array(path.length > 0 ? 1 : rows).fill(id);
}

export function smokeRows(model: Model): Row[] {
  const combinable = new Set(combinableEvents(model).map(({ id }) => id));
  const edges = collapse(model).events.flatMap(({ id, follows }) => follows.map((next) => [id, next]));
  return edges.filter((edge) => edge.every((id) => combinable.has(id)));
}

/**
 * The stages of work, in the order that finds most. Each is planned when the one before has run.
 * A stopped run goes on by a stage's number, so one that does not apply is empty and not left out.
 */
export function* stages({ model, tracker, length, config }: Planning): Generator<Stage> {
  const { seed, fields } = config;
  const feasible = (events: string[]): string[] => events.filter((id) => !tracker?.isInfeasible(id));
  const all = (): string[] => feasible(combinableEvents(model()).map(({ id }) => id));
  const groups = (): string[][] => model().groups.map(({ events }) => feasible(events));
  const pairsOf = (events: string[]): Goal => ({ events, criterion: 't-star-cover', strength: 2, length });
  const triplesOf = (events: string[]): Goal => ({ events, criterion: 't-cover', strength: 3, length });
  // Up to one position more than there are events, an array needs no more rows than there are pairs.
  const arrayOf = (events: string[]): Goal => ({
    events,
    criterion: 'covering-array',
    strength: 2,
    length: Math.min(length, events.length + 1),
  });
  const coverable = (goals: Goal[]): Goal[] =>
    goals.filter((goal) => goal.events.length > 0 && goal.strength < goal.length);
  const stageFor = (goals: Goal[]): Stage => ({ rows: rowsFor(coverable(goals), seed, 'quick'), divisible: true });

  function* meet(goals: () => Goal[]): Generator<Stage> {
    yield stageFor(goals());
    if (tracker) yield* patches(() => coverable(goals()), tracker);
  }

  const values = (): Row[] => valueRows(model(), fields, seed);

  yield { rows: eventRows(model().events, model().events.length) };
  yield { rows: afterSelecting(model(), length), divisible: true };
  yield { rows: amongSeveral(model()) };
  if (tracker)
    yield {
      rows: model()
        .events.filter(({ id }) => !tracker.performed.has(id))
        .map(({ id }) => [id]),
    };
  const size = all().length;
  yield { rows: size <= SIZES.eventsPairedAlone ? smokeRows(model()) : [] };

  // Where all pairs take long, the values and the groups whose triples take less come first.
  const isLarge = size > SIZES.eventsPairedFirst;
  yield { rows: isLarge ? inTurns([stageFor(groups().map(pairsOf)).rows, values()]) : [], divisible: true };
  const early = isLarge ? groups().filter((group) => group.length ** 3 <= size ** 2) : [];
  yield* meet(() => early.map(triplesOf));
  yield* meet(() => [pairsOf(all())]);
  yield { rows: values().filter((row) => (tracker ? !tracker.valuesTried.has(String(row)) : !isLarge)) };
  yield { rows: endings(model(), all()) };
  const late = groups().filter((group) => !early.some((done) => group.every((id) => done.includes(id))));
  yield* meet(() => late.map(triplesOf));

  const reached = tracker?.statesReached ?? 0;
  yield stageFor(groups().map(arrayOf));
  if (tracker) yield* walks(() => unique(groups().flat()), tracker, reached, seed);
}

/** An event that ends a test still comes after every other, unless it hangs the page. */
function endings({ events }: Model, before: string[]): Row[] {
  const ends = events.filter(({ kind, follows, given }) => given?.ends || (kind === 'terminal' && follows.length > 0));
  return ends.flatMap(({ id }) => before.map((first) => [first, id]));
}

/** Most commands of an editor do nothing until some text is selected. */
function afterSelecting(model: Model, length: number): Row[] {
  const events = combinableEvents(model);
  const commands = events.filter(
    ({ gesture, window }) => (gesture === 'click' || gesture === 'key') && !window.startsWith('dialog'),
  );
  const selections = events.filter(({ gesture, path }) => gesture === 'select-text' && path.length === 0);
  return selections.flatMap((selection) =>
    chunks(commands, Math.ceil(length / 2)).map((some) => some.flatMap(({ id }) => [selection.id, id])),
  );
}

function* walks(
  events: () => string[],
  tracker: CoverageTracker,
  reachedBefore: number,
  seed: number,
): Generator<Stage> {
  const random = seededRandom(seed);
  let reached = reachedBefore;
  for (let round = 0; round < SIZES.walkRounds && tracker.statesReached > reached && events().length > 1; round++) {
    reached = tracker.statesReached;
    const choices = events();
    const walk = (): Row =>
      Array.from({ length: SIZES.walkLength }, () => choices[randomBelow(choices.length, random)] ?? '');
    yield { rows: Array.from({ length: SIZES.walksInRound }, walk), divisible: true };
  }
}
