import { type BlockParser, GFM, parser } from "@lezer/markdown";

/** Takes the place of each character that is not prose. */
export const HIDDEN = "\uFFFC";

// Lezer's time grows with the square of a paragraph's links, so a very long one is cut at a line end outside code.
const SHORT_PARAGRAPHS: BlockParser = {
  name: "ShortParagraphs",
  endLeaf: (_context, _line, { content }) =>
    content.length > 20_000 || (content.length > 10_000 && content.split("`").length % 2 === 1),
};
const markdown = parser.configure([GFM, { parseBlock: [SHORT_PARAGRAPHS] }]);

const NOT_PROSE = new Set(
  `FencedCode CodeBlock InlineCode HTMLBlock HTMLTag Comment CommentBlock ProcessingInstruction
   ProcessingInstructionBlock LinkReference LinkLabel LinkTitle URL Autolink Entity Escape`.split(/\s+/),
);
const FRONT_MATTER = /^(---|\+\+\+)[ \t]*\n(?![ \t]*\n)[\s\S]*?\n(?:\1|\.\.\.)[ \t]*(?=\n|$)/;
// Code that Markdown's grammar takes for text. The bounds keep an unclosed opener from costing a scan of the file.
const EMBEDDED = [
  /<(code|kbd|samp|tt|var)\b[\s\S]{0,2000}?<\/\1>/gi,
  /\$\$[^$]+\$\$|\$[^\s$][^$\n]{0,200}(?<!\s)\$(?!\d)/g,
  /\{\{[^{}]*\}\}|\{%[^{}]*%\}/g,
];

/** The text with all but its prose hidden. Offsets into one are offsets into the other. */
export function proseOf(text: string): string {
  const source = text
    .replaceAll("\r\n", " \n")
    .replaceAll("\r", "\n")
    .replace(FRONT_MATTER, (matter) => matter.replace(/[^\n]/g, " "));

  const parts: string[] = [];
  let end = 0;
  markdown.parse(source).iterate({
    enter({ name, from, to, node }) {
      // These tags stay for now, to mark the code between them.
      if (name === "HTMLTag" && /^<\/?(?:code|kbd|samp|tt|var)\b/i.test(source.slice(from, to))) return false;
      if (!NOT_PROSE.has(name) && !((name === "Link" || name === "Image") && isOwnLabel(node))) return true;
      parts.push(source.slice(end, from), hide(source.slice(from, to)));
      end = to;
      return false;
    },
  });
  return EMBEDDED.reduce((prose, code) => prose.replace(code, hide), parts.join("") + source.slice(end));
}

type SyntaxNode = ReturnType<typeof markdown.parse>["topNode"];

/** In `[words]` and `[words][]`, the words name the target, so changing them would break the link. */
function isOwnLabel(link: SyntaxNode): boolean {
  const label = link.getChild("LinkLabel");
  return label ? label.to - label.from === "[]".length : !link.getChild("URL");
}

function hide(text: string): string {
  return text.replace(/[^\n]+/g, (line) => HIDDEN.repeat(line.length));
}
