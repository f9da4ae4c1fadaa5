import type { Widget } from '../model/state.ts';
import { relativeUrl, routeOf, withoutOrigin } from '../model/template.ts';
import { listActions } from './actions/available.ts';
import { breakpoints } from './actions/breakpoints.ts';
import { hoveredPoint } from './aim.ts';
import { stringify } from './builtins.ts';
import { foreignFrames } from './foreign-frames.ts';
import { takeRunProbes } from './probe-marks.ts';
import type { PackedLines, PageSettings, Reading } from './protocol.ts';
import { beginScreen, screenOf } from './screen/screen.ts';
import { findSecrets, hideSecrets } from './secrets.ts';
import { messagesOfStep } from './sockets/page.ts';
import { takeReadKeys, takeStoredKeys } from './storage.ts';
import { activity, unanswered } from './time/activity.ts';
import { briefMessages } from './time/brief-messages.ts';
import { drawsOfStep } from './time/chance.ts';
import { longTimers } from './time/timers.ts';
import { type Identified, identify } from './widgets/identity.ts';
import { tidy } from './widgets/names.ts';
import { readScreen } from './widgets/properties.ts';
import { isPasswordField } from './widgets/roles.ts';
import { walk } from './widgets/walk.ts';

const SAYS_WHO = 'input[type=email], input[autocomplete*=username], input[autocomplete*=email]';

const sent = new Map<string, number>();

/** The widgets of the last reading. The page itself stands first in a reading, and has no entry here. */
let widgets: Identified[] = [];

let widgetsBeforeStep: Identified[] = [];

export function beginReading(): void {
  widgetsBeforeStep = widgets;
  beginScreen();
}

export function elementOf(index: number): Element | undefined {
  return widgets[index - 1]?.element;
}

export function widgetElements(): Set<Element> {
  return new Set(widgets.filter(({ plain }) => !plain).map(({ element }) => element));
}

export function read(settings: PageSettings, withOffers: boolean): Reading {
  const first = sent.size === 0;
  const url = relativeUrl(location.href, settings.home);
  const secrets = findSecrets();
  const found = document.documentElement ? walk(settings) : [];
  const lastingText = (): string =>
    [...widgetsBeforeStep, ...found]
      .map(({ properties: { name, text, value } }) => [name, text, value].join(' '))
      .join(' ');
  const onScreen = document.documentElement && readScreen(screenOf(found, lastingText), settings);
  for (const { element, properties } of found) hideSecrets(Object.assign(properties, onScreen.get(element)));
  widgets = identify(found, settings.replaysVersion1);
  const ofPage = hideSecrets(onScreen?.get(document.documentElement) ?? {});
  const page: Widget = {
    id: 'page',
    place: 'page',
    role: 'page',
    name: tidy(document.title) || undefined,
    url,
    ...ofPage,
  };
  const actions = withOffers ? listActions(widgets, [settings.origin, ...settings.origins], routeOf(url)) : [];
  return {
    first,
    widgets: pack([page, ...widgets.map(({ widget }) => widget)], settings.origin),
    actions: pack(actions, settings.origin),
    briefMessages: briefMessages(lastingText),
    draws: drawsOfStep(),
    hovered: hoveredPoint(),
    downloads: activity.downloads,
    messages: messagesOfStep(),
    passwordFields: widgets.filter(({ element }) => isPasswordField(element)).length,
    asksWho: widgets.some(({ element }) => element.matches(SAYS_WHO)),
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

function pack(values: object[], origin: string): PackedLines {
  const lines: string[] = [];
  const indexes = values.map((value) => {
    const line = stringify(value);
    if (!sent.has(line)) {
      sent.set(line, sent.size);
      lines.push(withoutOrigin(line, origin));
    }
    return sent.get(line) ?? 0;
  });
  return { lines, indexes };
}
