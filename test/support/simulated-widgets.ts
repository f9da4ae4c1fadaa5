import type { AvailableAction, Step } from '../../src/model/action.ts';
import type { Widget } from '../../src/model/state.ts';

/** A widget of a simulated page, with what the real page's agent would list as its actions. */
export interface Element {
  widget: Widget;
  actions: (Omit<AvailableAction, 'access' | 'rows' | 'family'> & { perform(step: Step): unknown })[];
}

function control(role: string, name: string, properties: Partial<Widget>, actions): Element {
  const id = properties.id ?? `${role} "${name}"`;
  return {
    widget: { id, place: `#${name}`, role, name, ...properties },
    actions: actions.map(({ gesture = 'click', value, ...rest }) => ({
      action: { gesture, ...(value !== undefined && { value }), widget: id },
      ...rest,
    })),
  };
}

export function text(name: string, value: unknown): Element {
  return { widget: { id: `text [${name}]`, place: `#${name}`, role: 'text', text: String(value) }, actions: [] };
}

export function button(name: string, perform: () => unknown, { disabled = false } = {}): Element {
  return control('button', name, disabled ? { enabled: 'false' } : {}, [{ perform }]);
}

export function link(name: string, perform: () => unknown, leadsTo?: string): Element {
  return control('link', name, {}, [{ perform, leadsTo }]);
}

/** Comes first, in an app of several pages. */
export function page(url: string, title: string): Element {
  return { widget: { id: 'page', place: 'page', role: 'page', name: title, url }, actions: [] };
}

export function menu(items: Element[]): Element[] {
  return items.map(({ widget, actions }) => {
    const id = `${widget.id} in menu`;
    return {
      widget: { ...widget, id, place: `menu > ${widget.place}` },
      actions: actions.map((one) => ({
        ...one,
        action: { ...one.action, widget: id },
        container: { kind: 'menu', name: 'menu' },
      })),
    };
  });
}

/** One of a list's repeated rows, with a checkbox and some buttons. */
export function row(label: string, isTicked: boolean, toggle: () => unknown, buttons: Element[]): Element[] {
  const box = { id: 'checkbox in a row', place: 'input', name: undefined, ...(isTicked && { checked: 'true' }) };
  return [
    { widget: { id: 'text in a row', place: 'span', role: 'text', text: label }, actions: [] },
    control('checkbox', '', box, [{ perform: toggle }]),
    ...buttons,
  ].map(({ widget, actions }) => ({ widget: { ...widget, place: `li > ${widget.place}` }, actions }));
}

/** Fields that keep their values in `values`, by their labels, and are sent together. */
export function form(values: Record<string, string | boolean>, send: () => unknown) {
  const chosen = (field: string, option: string, isFirst: boolean) => ({
    form: 'form',
    input: { field, option, blocks: isFirst ? [] : [{ name: 'chosen', value: option }], invalid: [] },
    perform: () => Object.assign(values, { [field]: option }),
  });
  const typed = (role: string, field: string, base: string, input) => {
    const perform = ({ value = '' }) => Object.assign(values, { [field]: value });
    return control(role, field, { value: String(values[field] ?? '') }, [
      { gesture: 'type', value: base, form: 'form', formRole: values[field] ? undefined : 'fills', input, perform },
      { gesture: 'clear', form: 'form', perform },
    ]);
  };
  const blocks = (named, more = {}) =>
    Object.entries(named).map(([name, value]) => ({ name, value: `${value}`, ...more }));
  return {
    textbox: (field: string) =>
      typed('textbox', field, 'walnut', { field, blocks: blocks({ empty: '' }), invalid: [], freeText: true }),
    number: (field: string, min: number, max: number) =>
      typed('spinbutton', field, String((min + max) / 2), {
        field,
        blocks: blocks({ min, max }),
        invalid: blocks({ 'below min': min - 1, 'above max': max + 1, empty: '' }, { invalid: true }),
      }),
    select: (field: string, options: string[]) =>
      control(
        'combobox',
        field,
        { value: String(values[field] ?? options[0]) },
        options.map((value, index) => ({ gesture: 'select', value, ...chosen(field, value, index === 0) })),
      ),
    radios: (field: string, options: string[]) =>
      options.map((option, index) =>
        control('radio', option, (values[field] ?? options[0]) === option ? { checked: 'true' } : {}, [
          chosen(field, option, index === 0),
        ]),
      ),
    checkbox: (field: string) =>
      control('checkbox', field, values[field] ? { checked: 'true' } : {}, [
        {
          form: 'form',
          input: { field, blocks: blocks({ checked: '' }), invalid: [] },
          perform: () => Object.assign(values, { [field]: !values[field] }),
        },
      ]),
    submit: (name: string) => control('button', name, {}, [{ form: 'form', formRole: 'submits', perform: send }]),
  };
}

/** An app with some buttons and one line of text. Each button's function gives the new text. */
export function panel(buttons: Record<string, (page) => unknown>) {
  return (page) => {
    let out = '-';
    const press = (name: string) => () => {
      out = buttons[name]({ ...page, out });
    };
    return () => [...Object.keys(buttons).map((name) => button(name, press(name))), text('out', out)];
  };
}
