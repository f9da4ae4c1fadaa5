// The page as it is drawn: through shadow roots, slots and same-origin frames. Nodes come from several
// realms, so they are told apart by name and never by `instanceof`.

const shadows = new WeakMap<Element, ShadowRoot>();
const roots = new Set<WeakRef<Document | ShadowRoot>>();

export function addRoot(root: Document | ShadowRoot): void {
  roots.add(new WeakRef(root));
  if (isShadowRoot(root)) shadows.set(root.host, root);
}

/** The documents and shadow roots that are part of the page now. */
export function liveRoots(): (Document | ShadowRoot)[] {
  return [...roots].flatMap((reference) => {
    const root = reference.deref();
    if (!root) roots.delete(reference);
    return root?.isConnected && (root.ownerDocument ?? root).defaultView ? [root] : [];
  });
}

export function isElement(node: Node): node is Element {
  return node.nodeType === Node.ELEMENT_NODE;
}

export function isTag<K extends keyof HTMLElementTagNameMap>(
  element: Element,
  name: K,
): element is HTMLElementTagNameMap[K] {
  return element.localName === name;
}

function isShadowRoot(node: Node): node is ShadowRoot {
  return node.nodeType === Node.DOCUMENT_FRAGMENT_NODE && 'host' in node;
}

/** Closed roots too. */
export function shadowOf(element: Element): ShadowRoot | undefined {
  return element.shadowRoot ?? shadows.get(element);
}

export function isFrame(element: Element): element is HTMLIFrameElement {
  return isTag(element, 'iframe') || element.localName === 'frame';
}

function frameDocument(element: Element): Document | undefined {
  return (isFrame(element) && element.contentDocument) || undefined;
}

export function drawnChildren(element: Element): Node[] {
  if (isTag(element, 'slot')) {
    const assigned = element.assignedNodes();
    if (assigned.length > 0) return assigned;
  }
  const framed = frameDocument(element)?.documentElement;
  if (framed) return [framed];
  // Iterating `childNodes` takes seven times as long.
  const children: Node[] = [];
  for (let child = (shadowOf(element) ?? element).firstChild; child; child = child.nextSibling) children.push(child);
  return children;
}

/** The element that an event bubbles to next, within one document. */
export function drawnParent(element: Element): Element | undefined {
  const parent = element.parentNode;
  if (!parent) return undefined;
  if (isShadowRoot(parent)) return parent.host;
  if (!isElement(parent)) return undefined;
  // `assignedSlot` is null in a closed root.
  const slots = shadowOf(parent)?.querySelectorAll('slot') ?? [];
  return [...slots].find((slot) => slot.assignedNodes().includes(element)) ?? parent;
}

/** The element and all that it is drawn in, within one document. */
export function* selfAndAncestors(element: Element): Generator<Element> {
  for (let next: Element | undefined = element; next; next = drawnParent(next)) yield next;
}

export function isWithin(element: Element, ancestor: Element): boolean {
  for (const next of selfAndAncestors(element)) if (next === ancestor) return true;
  return false;
}

export function focusedElement(): Element | undefined {
  let focused = document.activeElement ?? undefined;
  while (focused) {
    const inner = (shadowOf(focused) ?? frameDocument(focused))?.activeElement;
    if (!inner) break;
    focused = inner;
  }
  return focused;
}

export function rootOf(element: Element): Document | ShadowRoot {
  return element.getRootNode() as Document | ShadowRoot;
}
