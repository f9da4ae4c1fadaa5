import type { Config } from '../../config/schema.ts';
import type { AvailableAction } from '../../model/action.ts';
import { mapTexts } from '../../model/collections.ts';
import { collectOffers } from '../../model/gestures/index.ts';
import type { WindowClues } from '../../model/gestures/offer.ts';
import { type ContainerIdentity, identityOf, idOf, type WidgetIdentity } from '../../model/identity.ts';
import { effectWidget, type Widget, withLiveFieldsHidden } from '../../model/state.ts';
import { relativeUrl, routeOf, withoutOrigin, withoutQuery } from '../../model/template.ts';
import type { View } from '../../model/view.ts';
import { matchesAny } from '../../safety/writes.ts';
import { isInScope } from '../network/policy.ts';
import type { Instance } from '../targets/build.ts';
import type { FramePlacement } from './frames.ts';
import type { Content } from './page-window.ts';
import type { StepLog } from './step-log.ts';

const POPUP: ContainerIdentity = { role: 'popup' };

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
    ...popups.flatMap(({ widgets }) => widgets.map((widget) => widgetIn(widget, POPUP))),
    ...[...messages, ...effects].map((effect) =>
      mapTexts(hide(effect), (text) => withoutOrigin(text, instance.origin)),
    ),
  ];
  const top = popups.at(-1);
  const actions = [
    ...(top ? top.actions.map((one) => actionInPopup(one, top.widgets)) : (own?.actions ?? [])),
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
    read: contents.flatMap(({ read }) => read),
    probes: contents.flatMap(({ probes }) => probes),
    calls: hide(stepLog.calls),
    timers: (top ?? own)?.timers,
    breakpoints: own?.breakpoints,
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

function joined(page: Content, frame: Content, { container, access }: FramePlacement): Content {
  // What stands for the frame's page keeps its slot, since widgets go by their index.
  const widgets = frame.widgets.map((widget, index) =>
    widgetIn(index === 0 ? { ...widget, role: 'box', plain: true } : widget, container),
  );
  const actions = frame.actions
    .filter(({ action }) => action.widget !== undefined)
    .map(
      (available): AvailableAction => ({
        ...actionIn(available, container, frame.widgets),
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
  return withoutQuery(routeOf(url));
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

function identityIn(inner: WidgetIdentity, container: ContainerIdentity): WidgetIdentity {
  return { ...inner, containers: [...inner.containers, container] };
}

function otherIdIn(id: string | undefined, container: ContainerIdentity): string | undefined {
  return id && idOf(identityIn(identityOf(id), container));
}

function widgetIn(widget: Widget, container: ContainerIdentity): Widget {
  const identity = identityIn(identityOf(widget), container);
  const [place, otherId] = [`${container.role} > ${widget.place}`, otherIdIn(widget.otherId, container)];
  return withLiveFieldsHidden({ ...widget, id: idOf(identity), place, identity, otherId });
}

function actionIn(available: AvailableAction, container: ContainerIdentity, widgets: Widget[]): AvailableAction {
  const { action, formerly } = available;
  const identity = action.widget === undefined ? undefined : identityIn(identityOf(available), container);
  const onto = action.onto === undefined ? undefined : widgets.find(({ id }) => id === action.onto);
  return {
    ...available,
    action: { ...action, widget: identity && idOf(identity), onto: onto && widgetIn(onto, container).id },
    identity,
    formerly: formerly?.map((one) => ({
      widget: otherIdIn(one.widget, container),
      onto: otherIdIn(one.onto, container),
    })),
    route: undefined,
  };
}

function actionInPopup(available: AvailableAction, widgets: Widget[]): AvailableAction {
  return {
    ...actionIn(available, POPUP, widgets),
    container: available.container ?? { kind: 'popup', name: `popup ${available.route ?? ''}`.trim() },
  };
}
