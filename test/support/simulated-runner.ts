import { setImmediate } from 'node:timers/promises';
import type { Runner, Session } from '../../src/browser/runner.ts';
import type { AvailableAction, Step } from '../../src/model/action.ts';
import { getOrCreate, groupBy } from '../../src/model/collections.ts';
import { seededRandom } from '../../src/model/random.ts';
import { type Crash, indexOfWidget, type Widget } from '../../src/model/state.ts';
import { routeOf } from '../../src/model/template.ts';
import type { View } from '../../src/model/view.ts';
import type { Element } from './simulated-widgets.ts';

/**
 * Is called for each load, and gives the function that renders the page. What it keeps outside itself is its server.
 * To hang or crash the page, it throws a `Crash`.
 */
export type App = (page: {
  faulty: boolean;
  /** Outlasts a reload, and starts empty in each test. */
  storage: Record<string, string>;
  random(): number;
}) => () => (Element | false)[];

const PAGE: Widget = { id: 'page', place: 'page', role: 'page', name: 'Fixture', url: '/' };
const RELOAD: AvailableAction = { action: { gesture: 'reload' }, access: 'open', rows: [0], family: 'browser reload' };

export class SimulatedRunner implements Runner {
  readonly config;
  readonly excludes;
  readonly learned;
  /** As in a browser, equal widgets of one run are one object. */
  private readonly widgets = new Map<string, Widget>();

  constructor(
    private readonly builds: ReadonlyMap<string, { app: App; faulty: boolean }>,
    { config, excludes, learned }: Pick<Runner, 'config' | 'excludes' | 'learned'>,
  ) {
    this.config = config;
    this.excludes = excludes;
    this.learned = learned;
  }

  async run(build, { budget, learn, seed = this.config.seed }, test) {
    // Lets a test's time limit end a run that would go on for ever.
    await setImmediate();
    if (budget?.spent) return undefined;
    const intern = (widget) => getOrCreate(this.widgets, JSON.stringify(widget), () => widget);
    const session = new SimulatedSession(this.builds.get(build.target), seed, intern);
    const result = await test(session);
    if (learn) this.learned.noteViews(session);
    return result;
  }

  hasWritten() {
    return false;
  }
}

class SimulatedSession implements Session {
  readonly steps: Step[] = [];
  readonly views: View[] = [];
  stuck: string | undefined;
  private readonly storage = {};
  private render: ReturnType<App>;
  private elements: Element[] = [];

  constructor(
    private readonly build: { app: App; faulty: boolean },
    private readonly seed: number,
    private readonly intern: (widget: Widget) => Widget,
  ) {
    this.observe(() => this.load());
  }

  get view() {
    return this.views.at(-1);
  }

  get ended() {
    return this.stuck !== undefined;
  }

  async take(step: Step, findWidget = (id, nth) => indexOfWidget(this.view.observation.state, id, nth)) {
    if (this.ended) return false;
    const perform = step.gesture === 'reload' ? () => this.load() : this.handlerOf(step, findWidget);
    if (!perform) return false;
    this.steps.push(step);
    this.observe(() => perform(step));
    return true;
  }

  trace() {
    return { steps: this.steps, observations: this.views.map(({ observation }) => observation) };
  }

  async awaitsWithheld() {
    return false;
  }

  /** The commands tell one version of a build from another by its code, and a simulated one serves none. */
  async sources() {
    return [];
  }

  private handlerOf({ gesture, widget, nth, value }: Step, findWidget) {
    const element = this.elements[findWidget(widget, nth)];
    if (!element) this.stuck = 'is missing';
    else if (element.widget.enabled === 'false') this.stuck = 'is disabled';
    if (this.ended) return undefined;
    const fits = ({ action }) => action.gesture === gesture && (gesture === 'type' || action.value === value);
    return element.actions.find(fits)?.perform ?? (() => {});
  }

  private random = () => 0;

  private load() {
    this.render = this.build.app({ faulty: this.build.faulty, storage: this.storage, random: () => this.random() });
  }

  private observe(act: () => unknown) {
    const before = { ...this.storage };
    const crashes: Crash[] = [];
    const next = seededRandom(this.seed + this.steps.length);
    let draws = 0;
    this.random = () => {
      draws++;
      return next();
    };
    try {
      act();
    } catch (error) {
      crashes.push(error instanceof Error ? { kind: 'exception', message: String(error) } : error);
    }
    const shown = this.render().filter(Boolean);
    this.elements = shown[0]?.widget.role === 'page' ? shown : [{ widget: PAGE, actions: [] }, ...shown];
    this.views.push({
      observation: { state: this.elements.map(({ widget }) => this.intern(widget)), crashes, draws },
      actions: [...actionsOf(this.elements), RELOAD],
      stored: Object.keys(this.storage).flatMap((key) => (this.storage[key] === before[key] ? [] : `storage ${key}`)),
    });
  }
}

/** Widgets with one id are repeated rows, and share their actions. */
function actionsOf(elements: Element[]): AvailableAction[] {
  return [...groupBy(elements, ({ widget }) => widget.id).values()].flatMap((alike) => {
    const rows = alike.flatMap(({ widget }, nth) => (widget.enabled === 'false' ? [] : nth));
    return alike[0].actions.map(({ perform: _perform, ...available }) => ({
      ...available,
      access: rows.length > 0 ? 'open' : 'disabled',
      rows,
      route: available.leadsTo ? undefined : routeOf(elements[0].widget.url),
      family: alike[0].widget.place,
    }));
  });
}
