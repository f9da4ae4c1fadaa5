import type { Widget } from '../model/state.ts';
import { relativeUrl, routeOf } from '../model/template.ts';
import { listActions } from './actions/available.ts';
import { breakpoints } from './actions/breakpoints.ts';
import { hoveredPoint } from './aim.ts';
import { stringify } from './builtins.ts';
import { takeChanges } from './changes/changes.ts';
import { foreignFrames } from './foreign-frames.ts';
import { Packer } from './packer.ts';
import { takeRunProbes } from './probe-marks.ts';
import type { PageSettings, Reading } from './protocol.ts';
import { beginScreen, screenOf } from './screen/screen.ts';
import { findSecrets, hideSecrets } from './secrets.ts';
import { messagesOfStep } from './sockets/page.ts';
import { takeReadKeys, takeStoredKeys } from './storage.ts';
import { activity, unanswered } from './time/activity.ts';
import { briefMessages } from './time/brief-messages.ts';
import { drawsOfStep } from './time/chance.ts';
import { longTimers } from './time/timers.ts';
import type { Branch } from './widgets/branch.ts';
import { type Identified, identify } from './widgets/identity.ts';
import { tidy } from './widgets/names.ts';
import { type Properties, readScreen } from './widgets/properties.ts';
import { isPasswordField } from './widgets/roles.ts';
import { walk } from './widgets/walk.ts';
import { beginWatches } from './widgets/watches.ts';

const SAYS_WHO = 'input[type=email], input[autocomplete*=username], input[autocomplete*=email]';

const packers = { widgets: new Packer(stringify), actions: new Packer(stringify) };

let tree: Branch | undefined;
let isFirst = true;

/** The widgets of the last reading. The page itself stands first in a reading, and has no entry here. */
let widgets: readonly Identified[] = [];

let widgetsBeforeStep: readonly Identified[] = [];

export function beginReading(): void {
  widgetsBeforeStep = widgets;
  beginScreen();
}

export function elementOf(index: number): Element | undefined {
  return widgets[index - 1]?.element;
}

export function isWidget(element: Element): boolean {
  return widgets.some((one) => one.element === element && !one.plain);
}

export function read(settings: PageSettings, withOffers: boolean): Reading {
  const first = isFirst;
  isFirst = false;
  const url = relativeUrl(location.href, settings.home);
  const secrets = findSecrets();
  beginWatches();
  const changes = takeChanges(settings, secrets.length, tree?.watches ?? []);
  tree = document.documentElement ? walk(settings, tree, changes) : undefined;
  const found = tree?.widgets ?? [];
  if (secrets.length > 0) for (const { properties } of found) hideSecrets(properties);
  const lastingText = (): string =>
    [...widgetsBeforeStep, ...found]
      .map(({ properties: { name, text, value } }) => [name, text, value].join(' '))
      .join(' ');
  const onScreen = tree ? readScreen(screenOf(tree, lastingText), settings) : new Map<Element, Properties>();
  for (const properties of onScreen.values()) hideSecrets(properties);
  widgets = identify(found, settings.replaysVersion1);
  const shown = widgets.map(({ element, widget }) =>
    onScreen.has(element) ? { ...widget, ...onScreen.get(element) } : widget,
  );
  const fields = widgets.filter(({ properties }) => properties.value !== undefined);
  const page: Widget = {
    id: 'page',
    place: 'page',
    role: 'page',
    name: tidy(document.title) || undefined,
    url,
    ...onScreen.get(document.documentElement),
  };
  const actions = withOffers ? listActions(widgets, [settings.origin, ...settings.origins], routeOf(url)) : [];
  return {
    first,
    widgets: packers.widgets.pack([page].concat(shown), settings.origin),
    actions: packers.actions.pack(actions, settings.origin),
    briefMessages: briefMessages(lastingText),
    draws: drawsOfStep(),
    hovered: hoveredPoint(),
    downloads: activity.downloads,
    messages: messagesOfStep(),
    passwordFields: fields.filter(({ element }) => isPasswordField(element)).length,
    asksWho: fields.some(({ element }) => element.matches(SAYS_WHO)),
    secrets,
    foreignFrames: foreignFrames(widgets),
    timers: longTimers(),
    breakpoints: withOffers ? breakpoints() : [],
    // Only the ripper asks, and reading the cookies waits for another process.
    stored: withOffers ? takeStoredKeys() : [],
    read: withOffers ? takeReadKeys() : [],
    probes: takeRunProbes(settings.probes ?? []),
    unanswered: [...unanswered],
  };
}
