// The editor's look. Its colours are the page's variables, so it follows light and dark.

import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { countColumn } from "@codemirror/state";
import { Decoration, EditorView, MatchDecorator, ViewPlugin } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const syntax = HighlightStyle.define([
  { tag: [tags.keyword, tags.bool, tags.null], color: "var(--syntax-keyword)" },
  { tag: [tags.string, tags.number], color: "var(--syntax-string)" },
  { tag: [tags.typeName, tags.function(tags.variableName)], color: "var(--syntax-type)" },
  { tag: tags.comment, color: "var(--muted)", fontStyle: "italic" },
]);

const parts = EditorView.theme({
  "&": { height: "100%", fontSize: "var(--code-size)" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--mono)", fontVariantLigatures: "none", lineHeight: "18px", scrollbarWidth: "thin" },
  ".cm-content": { padding: "6px 0", caretColor: "var(--text)" },
  ".cm-line": { padding: "0 6px 0 calc(8px + var(--hang, 0ch))", textIndent: "calc(-1 * var(--hang, 0ch))" },
  ".cm-gutters": { background: "var(--surface)", color: "var(--muted)", border: "none", fontSize: "11px" },
  ".cm-lineNumbers .cm-gutterElement": { minWidth: "30px", padding: "0 6px" },
  ".cm-placeholder": { color: "var(--muted)", font: "12.5px/18px var(--sans)", textIndent: "0" },
  ".wrap-after::after": { content: '"\\200b"' },
  "&.cm-focused .cm-matchingBracket": { background: "var(--line)" },
  ".cm-tooltip": {
    background: "var(--surface)",
    border: "1px solid var(--line-strong)",
    borderRadius: "8px",
    boxShadow: "var(--shadow)",
    maxWidth: "min(480px, 90vw)",
    overflow: "hidden",
  },
  ".cm-tooltip slot": { display: "block" },
  ".cm-diagnostic": { padding: "8px 10px", font: "12px/1.5 var(--sans)" },
  // CodeMirror's own underline is a data: image, which the Content-Security-Policy refuses.
  ".cm-lintRange": { backgroundImage: "none", textDecoration: "underline wavy var(--unresolved) 1px" },
  ".cm-lintRange-error": { backgroundColor: "var(--bad-soft)", textDecorationColor: "var(--bad)" },
  ".lit-path": { background: "var(--hover)" },
  ".lit-ran": { background: "var(--accent-faint)", boxShadow: "inset 1px 0 var(--accent)" },
  ".lit-subject, .lit-returned": { background: "var(--accent-soft)", boxShadow: "inset 3px 0 var(--accent)" },
  ".lit-returned::after": { content: '"  ← returned here"', color: "var(--accent)", font: "600 11px var(--sans)" },
});

const DEEPEST_HANG = 20;

/** Schemas have long lines that end in what matters, so lines wrap, and continue under their own indentation. */
const hangingIndent = EditorView.decorations.of(({ state, viewportLineBlocks }) => {
  const hangs = viewportLineBlocks.map(({ from }) => {
    const { text } = state.doc.lineAt(from);
    const columns = Math.min(countColumn(text, state.tabSize, Math.max(text.search(/\S/), 0)), DEEPEST_HANG) + 2;
    return Decoration.line({ attributes: { style: `--hang: ${columns}ch` } }).range(from);
  });
  return Decoration.set(hangs);
});

/** Go's long lines have few spaces, so they may also wrap after a bracket, or before a long member's name. */
const wrapMatcher = new MatchDecorator({
  regexp: /(?<=\w{6})[{(](?=\w{6})|\.(?=[A-Z]\w{11})/g,
  decoration: Decoration.mark({ class: "wrap-after" }),
});
const wrapPoints = ViewPlugin.define(
  (view) => ({
    points: wrapMatcher.createDeco(view),
    update(change) {
      this.points = wrapMatcher.updateDeco(change, this.points);
    },
  }),
  { decorations: ({ points }) => points },
);

export const look = [syntaxHighlighting(syntax), parts, EditorView.lineWrapping, hangingIndent, wrapPoints];
