// CodeMirror, behind the few calls that the page needs. It lives in a shadow root, where it adopts its style sheets
// instead of injecting them, which the Content-Security-Policy would refuse.

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { go } from "@codemirror/lang-go";
import { json } from "@codemirror/lang-json";
import { bracketMatching, indentOnInput, indentUnit } from "@codemirror/language";
import { setDiagnostics } from "@codemirror/lint";
import { Annotation, EditorState, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, hoverTooltip, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { hcl } from "codemirror-lang-hcl";

import { look } from "./editor-look.js";

/** @typedef {{line: number, column: number}} Position Both count from 1, and columns count characters. */
/** @typedef {{start: Position, end: Position}} Range */
/** @typedef {import("@codemirror/state").Text} Text */
/** @typedef {import("@codemirror/view").DecorationSet} DecorationSet */

const fromPage = Annotation.define();
/** @type {import("@codemirror/state").StateEffectType<DecorationSet>} */
const setLit = StateEffect.define();
const lit = StateField.define({
  create: () => Decoration.none,
  update: (lines, change) => change.effects.find((effect) => effect.is(setLit))?.value ?? lines.map(change.changes),
  provide: (field) => EditorView.decorations.from(field),
});

/** Left to itself, Chromium joins the selection's lines with inline styles, which the Content-Security-Policy refuses. */
const typeOverSelection = EditorView.domEventHandlers({
  beforeinput({ inputType, data }, view) {
    if (inputType !== "insertText" || !data || view.state.selection.main.empty) return false;
    view.dispatch(view.state.replaceSelection(data), { userEvent: "input.type", scrollIntoView: true });
    return true;
  },
});

/** Without the focus only the editor moves: CodeMirror's own scrolling would drag the page along. */
const scrollAlone = EditorView.scrollHandler.of((view, { head }) => {
  if (view.hasFocus) return false;
  const { top, bottom } = view.lineBlockAt(head);
  const { scrollTop, clientHeight } = view.scrollDOM;
  const line = view.defaultLineHeight;
  if (top < scrollTop + line || bottom > scrollTop + clientHeight - 2 * line) {
    view.scrollDOM.scrollTop = view.documentPadding.top + top - line * Math.round((0.4 * clientHeight) / line);
  }
  return true;
});

export class Editor {
  /** @type {Map<string, EditorState>} Each file keeps its own undo history. */
  #states = new Map();
  #file = "";
  /** @type {{marks: string, doc: Text} | undefined} */
  #marked;
  #view;
  #extensions;

  /**
   * @param {HTMLElement} host Its children are the hover card.
   * @param {(text: string, pastedOver: boolean) => void} onChange
   * @param {(line: number, column: number) => void} onCursor
   * @param {(line: number, column: number) => Promise<boolean>} onHover Whether there is a card to show.
   */
  constructor(host, onChange, onCursor, onHover) {
    const root = host.attachShadow({ mode: "open" });
    this.#view = new EditorView({ root, parent: root });
    const report = EditorView.updateListener.of(({ transactions, state, startState, docChanged }) => {
      if (!host.isConnected || transactions.some((change) => change.annotation(fromPage))) return;
      const happened = (/** @type {string} */ event) => transactions.some((change) => change.isUserEvent(event));
      if (docChanged) {
        const { from, to } = startState.selection.main;
        onChange(state.doc.toString(), happened("input.paste") && to - from === startState.doc.length);
      } else if (happened("select") && state.selection.main.empty) {
        onCursor(...position(state.doc, state.selection.main.head));
      }
    });
    const hover = hoverTooltip(async ({ state }, pos) => {
      const word = state.wordAt(pos);
      if (!word || !host.isConnected || !(await onHover(...position(state.doc, word.from)))) return null;
      return { pos: word.from, end: word.to, above: true, create: () => ({ dom: document.createElement("slot") }) };
    });
    const keys = keymap.of([...defaultKeymap, ...historyKeymap]);
    const editing = [history(), bracketMatching(), indentOnInput(), keys, typeOverSelection, scrollAlone];
    this.#extensions = [lineNumbers(), editing, look, lit, report, hover];
  }

  /**
   * @param {string} file
   * @param {string} text
   * @param {string} hint Shown while the file is empty.
   */
  show(file, text, hint) {
    const view = this.#view;
    if (file !== this.#file) {
      this.#states.set(this.#file, view.state);
      this.#file = file;
      this.#marked = undefined;
      const label = EditorView.contentAttributes.of({ "aria-label": file, tabindex: "0" });
      const extensions = [this.#extensions, language(file), placeholder(hint), label];
      view.setState(this.#states.get(file) ?? EditorState.create({ doc: text, extensions }));
    }
    const insert = view.state.toText(text);
    if (!insert.eq(view.state.doc)) {
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert }, annotations: fromPage.of(true) });
    }
  }

  /** @param {string} marks JSON. */
  mark(marks) {
    const { state } = this.#view;
    // Any update makes the browser lay out the page.
    if (marks === this.#marked?.marks && state.doc === this.#marked.doc) return;
    this.#marked = { marks, doc: state.doc };
    /** @type {[{range: Range, part: string}[], {range: Range, is_error: boolean, summary: string, detail: string}[]]} */
    const [parts, problems] = JSON.parse(marks);
    const lines = parts.map(({ range, part }) => {
      const { from } = state.doc.lineAt(offset(state.doc, range.start));
      return Decoration.line({ class: `lit-${part.toLowerCase()}` }).range(from);
    });
    /** @type {import("@codemirror/lint").Diagnostic[]} */
    const diagnostics = problems.map(({ range, is_error, summary, detail }) => {
      const from = offset(state.doc, range.start);
      const to = Math.max(from, Math.min(offset(state.doc, range.end), state.doc.lineAt(from).to));
      return { from, to, severity: is_error ? "error" : "warning", message: `${summary}\n${detail}`.trim() };
    });
    this.#view.dispatch(setDiagnostics(state, diagnostics), { effects: setLit.of(Decoration.set(lines, true)) });
  }

  /**
   * Scrolls to a place, but never away from where the visitor is typing unless they asked.
   * @param {number} line
   * @param {number} column
   * @param {boolean} asked
   */
  reveal(line, column, asked) {
    const view = this.#view;
    const anchor = offset(view.state.doc, { line, column });
    if (asked) {
      view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
      view.focus();
    } else if (!view.hasFocus) {
      view.dispatch({ effects: EditorView.scrollIntoView(anchor) });
    }
  }

  destroy() {
    this.#view.destroy();
  }
}

/** @param {string} file */
function language(file) {
  if (/\.(go|mod)$/.test(file)) return [go(), indentUnit.of("\t"), EditorState.tabSize.of(2)];
  return /\.(json|tfstate)$/.test(file) ? json() : hcl();
}

/**
 * @param {Text} doc
 * @param {Position} at
 */
function offset(doc, { line, column }) {
  if (line > doc.lines) return doc.length;
  const { from, text } = doc.line(line);
  return from + [...text.slice(0, 2 * column)].slice(0, column - 1).join("").length;
}

/**
 * @param {Text} doc
 * @param {number} at
 * @returns {[line: number, column: number]}
 */
function position(doc, at) {
  const { from, number } = doc.lineAt(at);
  return [number, [...doc.sliceString(from, at)].length + 1];
}
