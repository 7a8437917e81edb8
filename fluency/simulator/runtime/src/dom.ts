/** Makes an element. Text goes in as text, so nothing that the app says is ever parsed. */
export function element(className: string, ...children: (Node | string | false | undefined)[]): HTMLElement {
  const made = document.createElement("div");
  made.className = className;
  made.append(...children.filter((child) => child !== false && child !== undefined));
  return made;
}

export function styled<T extends HTMLElement>(target: T, style: Partial<CSSStyleDeclaration>): T {
  Object.assign(target.style, style);
  return target;
}
