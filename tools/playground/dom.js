// Everything on the page is made here. Strings become text nodes and never markup, so a module's names
// and source cannot inject any.

/** @typedef {Record<string, string | number>} Attributes */

/** @param {string} namespace */
const maker = (namespace) =>
  /** @param {string} tag @param {Attributes} attributes @param {(Node | string)[]} children */
  (tag, attributes = {}, ...children) => {
    const element = document.createElementNS(namespace, tag);
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
    element.append(...children);
    return element;
  };

export const html = maker('http://www.w3.org/1999/xhtml');
export const svg = maker('http://www.w3.org/2000/svg');

/** @param {string} text */
export const note = (text) => html('p', { class: 'note' }, text);
