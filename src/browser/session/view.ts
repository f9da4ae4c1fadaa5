import type { Config } from '../../config/schema.ts';
import type { AvailableAction } from '../../model/action.ts';
import { mapTexts } from '../../model/collections.ts';
import { collectOffers } from '../../model/gestures/index.ts';
import type { WindowClues } from '../../model/gestures/offer.ts';
import { effectWidget, type Widget } from '../../model/state.ts';
import { relativeUrl, routeOf, withoutOrigin } from '../../model/template.ts';
import type { View } from '../../model/view.ts';
import { matchesAny } from '../../safety/writes.ts';
import { isInScope } from '../network/policy.ts';
import type { Instance } from '../targets/build.ts';
import type { FramePlacement } from './frames.ts';
import type { Content } from './page-window.ts';
import type { StepLog } from './step-log.ts';

const IN_POPUP = ' in a popup';

/** Joins the windows, the tab's own first. Only the newest takes input: a popup is treated as modal. */
export function viewOf(
  contents: Content[],
  stepLog: StepLog,
  instance: Instance,
  config: Config,
  hide: <T>(data: T) => T,
  canGoBack: boolean,
): View {
  const [own, ...popups] = withFramesJoined(contents);
  const messages = contents.flatMap(({ briefMessages }) =>
    briefMessages.map(
      ({ text, isPlaceholder }): Widget => ({
        ...effectWidget('brief message', text),
        ...(isPlaceholder && { plain: true }),
      }),
    ),
  );
  // The order in which requests set out is the app's own business.
  const effects = stepLog.effects.toSorted((a, b) =>
    `${a.role} ${a.name}` < `${b.role} ${b.name}` ? -1 : Number(a.name !== b.name),
  );
  const state = [
    ...(own?.widgets ?? []),
    ...popups.flatMap(({ widgets }) => widgets.map((widget) => widgetIn(widget, IN_POPUP, 'popup'))),
    ...[...messages, ...effects].map((effect) =>
      mapTexts(hide(effect), (text) => withoutOrigin(text, instance.origin)),
    ),
  ];
  const top = popups.at(-1);
  const actions = [
    ...(top ? top.actions.map(actionInPopup) : (own?.actions ?? [])),
    ...windowActions({ isPopup: top !== undefined, canGoBack, entries: config.entries }),
  ];
  return {
    observation: {
      state,
      crashes: hide(stepLog.crashes),
      draws: contents.reduce((sum, { draws }) => sum + draws, 0),
    },
    actions,
    stored: contents.flatMap(({ stored }) => stored),
    denied: stepLog.denied,
    passwordFields: own?.passwordFields,
    asksWho: own?.asksWho,
    isElsewhere: pageOf(state[0]?.url ?? '') !== pageOf(relativeUrl(instance.url, instance.home)),
    foreignFrames: contents
      .flatMap(({ foreignFrames }) => foreignFrames)
      .flatMap(({ src, isShown, isMain }) => {
        const url = URL.parse(src);
        if (!url?.protocol.startsWith('http') || !isShown || isInScope(url, instance, config)) return [];
        return { origin: url.origin, isMain: isMain && !matchesAny(config.scope.excludeUrls, 'GET', url) };
      }),
  };
}

/** A frame's content follows that of its page, and becomes part of it. */
function withFramesJoined(contents: Content[]): Content[] {
  const pages: Content[] = [];
  for (const content of contents) {
    const { placement } = content;
    const page = placement && pages.pop();
    pages.push(page && placement ? joined(page, content, placement) : content);
  }
  return pages;
}

function joined(page: Content, frame: Content, { suffix, access }: FramePlacement): Content {
  // What stands for the frame's page keeps its slot, since widgets go by their index.
  const widgets = frame.widgets.map(
    (widget, index): Widget => ({
      ...widgetIn(widget, suffix, 'frame'),
      ...(index === 0 && { role: 'box', plain: true }),
    }),
  );
  const actions = frame.actions
    .filter(({ action }) => action.widget !== undefined)
    .map(
      (available): AvailableAction => ({
        ...actionIn(available, suffix),
        ...(access === 'covered' && { access, rows: [] }),
      }),
    );
  return {
    ...page,
    widgets: [...page.widgets, ...widgets],
    actions: [...page.actions, ...actions],
    passwordFields: page.passwordFields + frame.passwordFields,
  };
}

/** The path and the routing fragment of an address. */
function pageOf(url: string): string {
  return routeOf(url).replace(/\?[^#]*/g, '');
}

function windowActions(clues: WindowClues): AvailableAction[] {
  return collectOffers(({ onWindow }) => onWindow?.offers(clues)).map(({ speculative, ...action }) => ({
    action,
    ...(speculative && { speculative }),
    access: 'open',
    rows: [0],
    family: ['browser', action.gesture, action.value ?? []].flat().join(' '),
  }));
}

function widgetIn(widget: Widget, suffix: string, holder: string): Widget {
  return { ...widget, id: widget.id + suffix, place: `${holder} > ${widget.place}` };
}

function actionIn(available: AvailableAction, suffix: string): AvailableAction {
  const { widget, onto } = available.action;
  return {
    ...available,
    action: { ...available.action, widget: widget && widget + suffix, onto: onto && onto + suffix },
    route: undefined,
  };
}

function actionInPopup(available: AvailableAction): AvailableAction {
  return {
    ...actionIn(available, IN_POPUP),
    container: available.container ?? { kind: 'popup', name: `popup ${available.route ?? ''}`.trim() },
  };
}
