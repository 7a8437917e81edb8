// Most projects are written for WeChat's default compiler, which reads a few things otherwise than glass-easel does.

const ATTRIBUTE = /\s+([\w:.-]+)(?:\s*=\s*(?:"[^"]*"|'[^']*'))?/g;
const START_TAG = new RegExp(`<[\\w-]+(?:${ATTRIBUTE.source})+(?=\\s*/?>)`, "g");
const INSIDE_TEXT = /(?<=<text\b[^<>]*>)[^<]+/g;

/** Of two attributes with one name, the last counts. */
function withoutRepeats(tag: string): string {
  const lastAt = new Map([...tag.matchAll(ATTRIBUTE)].map(({ 1: name, index }) => [name, index]));
  return tag.replace(ATTRIBUTE, (all, name, index) => (lastAt.get(name) === index ? all : all.replace(/[^\n]/g, "")));
}

const withLineBreaks = (text: string) => text.replace(/(\{\{.*?\}\})|\\n/gs, (_, binding) => binding ?? "&#10;");

/** Every line stays where it was. `wx:for-items` is an early spelling of `wx:for`. */
export const forGlassEasel = (wxml: string): string =>
  wxml.replaceAll("wx:for-items=", "wx:for=").replace(START_TAG, withoutRepeats).replace(INSIDE_TEXT, withLineBreaks);
