// Users' text reaches the page through textContent alone.
import { Answers, RETRY_MS, post, request } from "/saving.js";

const $ = (id) => document.getElementById(id);
const texts = document.body.dataset;
const FAULT_KEYS = { p: "page", c: "capture", k: "checker" };
const TONES = { failure: "failed", "wrong-page": "failed", sample: "passed", decided: "known" };
const TYPING_PAUSE_MS = 300;
// Safari ends a composition before its Enter arrives, and marks that key only by this code.
const COMPOSITION_KEY_CODE = 229;

const state = (await request("/state")) ?? { error: texts.offline };
if (state.error) {
  showError(state.error);
  throw new Error(state.error);
}
const { questions } = state;
const answers = new Answers(state, showAnswer);
const answerTo = (question) => answers.shown.get(question.subject);
let index = Math.max(0, questions.findIndex((question) => !answerTo(question)));
let noteTimer;
// Nobody may answer on a picture that they have not seen.
let seen = false;
// The picture did not come because the server has stopped.
let stalled = false;
// The reviewer has said whose fault it was, and has yet to give the verdict.
let blamed = null;
// This is the reply to the last key, which the status line shows until the next one.
let remark = null;
// These questions' pictures are missing, so they cannot be answered.
const gone = new Set();
const isOpen = (question) => !answerTo(question) && !gone.has(question);

function element(tag, text, properties = {}) {
  return Object.assign(document.createElement(tag), { textContent: text }, properties);
}

const rows = questions.map((question, number) => {
  if (question.why !== questions[number - 1]?.why) $("queue").append(element("h3", question.words.why));
  const { title } = question.words;
  const row = element("button", title, { title, tabIndex: -1, onclick: () => go(number) });
  return $("queue").appendChild(row);
});

function go(number) {
  saveNote(questions[index]);
  rows[index].removeAttribute("aria-current");
  index = Math.min(Math.max(number, 0), questions.length - 1);
  const question = questions[index];
  seen = !question.picture;
  blamed = remark = null;
  $("main").scrollTop = $("side").scrollTop = 0;
  rows[index].setAttribute("aria-current", "true");
  $("queue").scrollTop = rows[index].offsetTop - $("queue").clientHeight / 2;
  $("timeline").replaceChildren(...question.stretches.map(({ text, fault, at }) => (
    element("button", text, { value: at ?? "", className: fault ? "failed" : "passed", onclick: () => showPicture(at) })
  )));
  showPicture(null);
  for (const [id, text] of Object.entries(question.words)) $(id).textContent = text;
  $("why").className = `tag ${TONES[question.why] ?? "doubtful"}`;
  $("facts").replaceChildren(...question.facts.flatMap(([name, text]) => [element("dt", name), element("dd", text)]));
  $("labels").replaceChildren(...question.labels.map(([label, text], position) => {
    const button = element("button", ` ${text}`, { value: label, onclick: () => choose(label) });
    button.prepend(element("kbd", position + 1));
    return button;
  }));
  $("blame").hidden = !question.aboutVerdict;
  $("note").value = noteOn(question);
  showAnswer();
}

// `at` is the time of a recording's frame. Null is the picture that was judged, to which the region belongs.
function showPicture(at) {
  const { key, picture, region, size } = questions[index];
  // It is hidden until it has loaded, so that nobody judges the last picture under this one's name.
  $("shot").hidden = $("gone").hidden = true;
  stalled = false;
  if (picture) $("picture").src = at === null ? `/picture/${key}` : `/picture/${key}/${at}`;
  else $("picture").removeAttribute("src");
  for (const button of $("timeline").children) button.setAttribute("aria-current", button.value === `${at ?? ""}`);
  const shown = size && at === null ? region : null;
  $("overlay").setAttribute("viewBox", `0 0 ${(size ?? [1, 1]).join(" ")}`);
  for (const box of $("overlay").children) {
    ["x", "y", "width", "height"].forEach((name, part) => box.setAttribute(name, shown?.[part] ?? 0));
  }
}

async function pictureFailed() {
  const address = $("picture").src;
  const isWanted = () => $("picture").src === address;
  let waited = false;
  while (isWanted() && !(await request("/state"))) {
    stalled = waited = isWanted();
    showAnswer();
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
  if (!isWanted()) return;
  if (waited) showPicture(null);
  else $("gone").hidden = false;
  if (!waited && !seen) gone.add(questions[index]);
  showAnswer();
}

function pictureCame() {
  // The event may be the last picture's, which finished as the reviewer moved on.
  if (!$("picture").complete || !$("picture").naturalWidth) return;
  $("shot").hidden = false;
  seen = true;
  if (remark === texts.unseen) remark = null;
  gone.delete(questions[index]);
  showAnswer();
}

function showAnswer() {
  const question = questions[index];
  const answer = answerTo(question);
  const label = blamed ? null : answer?.label ?? question.proposal;
  for (const button of $("labels").children) button.setAttribute("aria-pressed", button.value === label);
  const fault = blamed ?? (answer ? answer.fault : question.likelyFaults[label]);
  for (const button of $("faults").children) button.setAttribute("aria-pressed", button.value === fault);
  $("side").classList.toggle("answered", Boolean(answer) && !blamed);
  if (document.activeElement !== $("note")) $("note").value = noteOn(question);
  $("status").textContent = statusOf(question);
  $("status").classList.toggle("asking", [texts.askVerdict, texts.choose, texts.unseen].includes(remark));
  $("keep").hidden = !question.canKeep || !(answer ? !["ok", "valid"].includes(answer.label) : question.failed);
  $("undo").hidden = !answer || !question.aboutVerdict;
  showProgress();
  showSummary(answers.summary);
  const failed = [...answers.errors.values()].at(-1);
  const notSaved = failed && `${texts.notSaved} ${failed.question.words.title} — ${failed.text}`;
  showError(answers.offline || stalled ? texts.offline : notSaved);
}

function statusOf(question) {
  const [answer, draft] = [answerTo(question), answers.draft(question)];
  if (remark) return remark;
  if (!answer) return draft ? texts.draft : "";
  if (answers.errors.has(question.subject)) return "";
  return draft === null ? answer.saved : texts.saving;
}

function showProgress() {
  questions.forEach((question, number) => {
    const label = answerTo(question)?.label;
    rows[number].className = !label ? "" : question.checker && label !== question.checker ? "corrected" : "confirmed";
  });
  const done = questions.filter(({ subject }) => answers.stored.get(subject)).length;
  Object.assign($("bar"), { max: questions.length, value: done });
  $("done").textContent = `${done} / ${questions.length}`;
  const settled = questions.every((question) => answers.stored.get(question.subject) || gone.has(question));
  const finished = done > 0 && settled && !answers.offline && answers.errors.size === 0;
  $("finished").hidden = !finished;
  // What is left to do comes into view as the queue ends.
  const home = finished ? $("finished") : $("side");
  if ($("counting").parentNode !== home) home.append($("counting"));
}

function showSummary({ sets, faults, agreement }) {
  $("sets").textContent = sets;
  $("fault-counts").textContent = faults;
  $("agreement").replaceChildren(...agreement.map((cells) => {
    const row = element("tr", "");
    row.append(...cells.map((cell) => element("td", cell)));
    return row;
  }));
}

function showError(text) {
  $("error").textContent = text ?? "";
  $("error").hidden = !text;
}

function noteOn(question) {
  return answers.draft(question) ?? answerTo(question)?.note ?? "";
}

// A note alone never answers a question: until there is an answer, it stays a draft.
function saveNote(question) {
  clearTimeout(noteTimer);
  const [answer, note] = [answerTo(question), answers.draft(question)];
  if (!answer || note === null) return;
  if (note !== (answer.note ?? "")) answers.save(question, { ...answer, note, saved: texts.saving });
  else if (!answers.unsaved) answers.keepDraft(question, null);
}

function say(text) {
  remark = text;
  showAnswer();
}

// With no label given, the selected one is confirmed. The result says whether an answer was taken.
function choose(label) {
  const question = questions[index];
  const earlier = answerTo(question);
  if (!blamed) label ??= earlier?.label ?? question.proposal;
  if (!seen || !label) {
    say(!seen ? texts.unseen : blamed === "checker" ? texts.askVerdict : texts.choose);
    return false;
  }
  const usual = earlier?.label === label ? earlier.fault : question.likelyFaults[label];
  // Whoever picks the checker's own verdict has stopped blaming it.
  const fault = blamed === "checker" && label === question.checker ? usual : blamed ?? usual;
  blamed = remark = null;
  answers.save(question, { label, fault, note: noteOn(question), saved: texts.saving });
  return true;
}

function blame(fault) {
  const question = questions[index];
  const label = answerTo(question)?.label ?? question.proposal;
  if (seen) blamed = fault;
  // The checker cannot both have misjudged the picture and have given the right verdict.
  choose(fault === "checker" && label === question.checker ? null : label);
}

function confirmAndGoOn() {
  if (!gone.has(questions[index]) && !choose()) return;
  const open = questions.map((_, step) => (index + 1 + step) % questions.length).find((n) => isOpen(questions[n]));
  go(open ?? index + 1);
}

async function keep() {
  if ($("keep").hidden) return;
  const question = questions[index];
  const reply = (await post("/keep", { key: question.key, label: null })) ?? { error: texts.offline };
  if (question === questions[index]) say(reply.kept ?? null);
  if (reply.error) showError(reply.error);
}

function undo() {
  if ($("undo").hidden) return;
  blamed = remark = null;
  answers.keepDraft(questions[index], noteOn(questions[index]) || null);
  answers.save(questions[index], undefined);
}

function actionFor(key) {
  const question = questions[index];
  const label = question.labels[Number(key) - 1]?.[0];
  if (label) return () => choose(label);
  if (FAULT_KEYS[key] && question.aboutVerdict) return () => blame(FAULT_KEYS[key]);
  const [back, on] = [() => go(index - 1), () => go(index + 1)];
  const note = () => $("note").focus();
  const arrows = { arrowleft: back, arrowup: back, arrowright: on, arrowdown: on };
  return { enter: confirmAndGoOn, u: undo, n: note, m: keep, ...arrows }[key];
}

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.isComposing || event.keyCode === COMPOSITION_KEY_CODE) return;
  const key = event.key.toLowerCase();
  if (key === "enter" && !event.repeat && event.target.matches("button, summary")) return;
  if (event.target === $("note")) {
    if (key !== "enter" && key !== "escape") return;
    $("note").blur();
  }
  const action = actionFor(key);
  if (!action) return;
  event.preventDefault();
  // A held key may walk the queue, but never answers it.
  if (!event.repeat || key.startsWith("arrow")) action();
});
// A button that the mouse pressed gives up the focus, so that Enter still confirms.
document.addEventListener("click", (event) => event.detail && event.target.closest("button, summary")?.blur());
document.addEventListener("visibilitychange", () => document.hidden || answers.refresh());
window.addEventListener("focus", () => answers.refresh());
window.addEventListener("pagehide", () => saveNote(questions[index]));
window.addEventListener("beforeunload", (event) => answers.unsaved && event.preventDefault());
for (const button of $("faults").children) button.onclick = () => blame(button.value);
$("note").oninput = () => {
  answers.keepDraft(questions[index], $("note").value);
  $("status").textContent = statusOf(questions[index]);
  clearTimeout(noteTimer);
  noteTimer = setTimeout(() => {
    saveNote(questions[index]);
    showAnswer();
  }, TYPING_PAUSE_MS);
};
$("picture").onload = pictureCame;
$("picture").onerror = pictureFailed;
// The second click of a double-click would confirm the next picture unseen.
$("confirm").onclick = (event) => event.detail > 1 || confirmAndGoOn();
$("undo").onclick = undo;
$("keep").onclick = keep;
$("previous").onclick = () => go(index - 1);
$("next").onclick = () => go(index + 1);

$("main").hidden = false;
questions.forEach(saveNote);
go(index);
