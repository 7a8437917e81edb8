// Users' text reaches the page through textContent alone.
const $ = (id) => document.getElementById(id);
const texts = document.body.dataset;
const FAULT_KEYS = { p: "page", c: "capture", k: "checker" };

const { questions, answers, summary } = await (await fetch("/state")).json();
// `answers` runs ahead of the server so that typing never waits; `stored` is what it has confirmed.
const stored = { ...answers };
const errors = {};
let index = Math.max(0, questions.findIndex((question) => !answers[question.key]));
let saving = Promise.resolve();
let unsaved = 0;

function element(tag, text, properties = {}) {
  return Object.assign(document.createElement(tag), { textContent: text }, properties);
}

const rows = questions.map((question, number) => {
  if (question.why !== questions[number - 1]?.why) $("queue").append(element("h3", question.whyText));
  const row = element("button", question.title, { title: question.title, tabIndex: -1, onclick: () => go(number) });
  return $("queue").appendChild(row);
});

function go(number) {
  rows[index].removeAttribute("aria-current");
  index = Math.min(Math.max(number, 0), questions.length - 1);
  const question = questions[index];
  rows[index].setAttribute("aria-current", "true");
  $("queue").scrollTop = rows[index].offsetTop - $("queue").clientHeight / 2;
  showPicture(question);
  $("why").textContent = question.whyText;
  $("why").className = `tag ${{ failure: "failed", sample: "passed" }[question.why] ?? "doubtful"}`;
  $("title").textContent = question.title;
  $("checker").hidden = !question.checker;
  $("checker-label").textContent = question.checkerText;
  $("checker-notes").textContent = question.checkerNotes;
  $("reason").textContent = question.reason;
  $("facts").replaceChildren(...question.facts.flatMap(([name, text]) => [element("dt", name), element("dd", text)]));
  $("facts").hidden = !question.facts.length;
  $("ask").textContent = question.ask;
  $("labels").replaceChildren(...question.labels.map(([label, text], position) => {
    const button = element("button", ` ${text}`, { value: label, onclick: () => choose(label) });
    button.prepend(element("kbd", position + 1));
    return button;
  }));
  $("blame").hidden = !question.aboutVerdict;
  $("note").value = answers[question.key]?.note ?? "";
  showAnswer();
}

function showPicture({ key, picture, region, size }) {
  // Hidden until it has loaded, so that nobody judges the last picture under this one's name.
  $("shot").hidden = $("gone").hidden = true;
  if (picture) $("picture").src = `/picture/${key}`;
  else $("picture").removeAttribute("src");
  $("overlay").setAttribute("viewBox", `0 0 ${(size ?? [1, 1]).join(" ")}`);
  for (const box of $("overlay").children) {
    ["x", "y", "width", "height"].forEach((name, part) => box.setAttribute(name, (size && region?.[part]) ?? 0));
  }
}

function showAnswer() {
  const question = questions[index];
  const answer = answers[question.key];
  const label = answer?.label ?? question.checker;
  for (const button of $("labels").children) button.setAttribute("aria-pressed", button.value === label);
  const fault = answer ? answer.fault : likelyFault(question, label);
  for (const button of $("faults").children) button.setAttribute("aria-pressed", button.value === fault);
  $("side").classList.toggle("answered", Boolean(answer));
  $("status").textContent = answer?.saved ?? "";
  $("undo").hidden = !answer || !question.aboutVerdict;
  questions.forEach(({ key, checker }, number) => {
    rows[number].className = !answers[key] ? "" : checker && answers[key].label !== checker ? "corrected" : "confirmed";
  });
  const done = Object.keys(stored).length;
  Object.assign($("bar"), { max: questions.length, value: done });
  $("done").textContent = `${done} / ${questions.length}`;
  $("finished").hidden = done < questions.length;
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

function likelyFault(question, label) {
  if (!question.aboutVerdict) return null;
  return label !== question.checker ? "checker" : question.why === "failure" ? "page" : null;
}

function choose(label, fault) {
  const question = questions[index];
  const earlier = answers[question.key];
  label ??= earlier?.label ?? question.checker;
  if (!label) {
    $("status").textContent = texts.choose;
    return false;
  }
  fault ??= earlier?.label === label ? earlier.fault : likelyFault(question, label);
  save(question, { label, fault, note: $("note").value, saved: texts.saving });
  return true;
}

function save(question, answer) {
  const { key } = question;
  put(answers, key, answer);
  showAnswer();
  unsaved += 1;
  // One at a time, so that answers reach the disk in the order in which they were given.
  saving = saving.then(async () => {
    const reply = await post({ key, label: answer?.label ?? null, fault: answer?.fault, note: answer?.note });
    put(errors, key, reply.error && `${texts.notSaved} ${question.title} — ${reply.error}`);
    $("error").textContent = Object.values(errors).at(-1) ?? "";
    $("error").hidden = !$("error").textContent;
    if (!reply.error) {
      put(stored, key, reply.answer);
      showSummary(reply.summary);
    }
    if (answers[key] === answer) put(answers, key, stored[key]);
    unsaved -= 1;
    showAnswer();
  });
}

function put(table, key, value) {
  if (value) table[key] = value;
  else delete table[key];
}

async function post(body) {
  try {
    const headers = { "Content-Type": "application/json" };
    return await (await fetch("/answer", { method: "POST", headers, body: JSON.stringify(body) })).json();
  } catch {
    return { error: texts.offline };
  }
}

function confirmAndGoOn() {
  if (!choose()) return;
  const open = questions.map((_, step) => (index + 1 + step) % questions.length).find((n) => !answers[questions[n].key]);
  go(open ?? index + 1);
}

function undo() {
  if (!$("undo").hidden) save(questions[index], undefined);
}

function actionFor(key) {
  const question = questions[index];
  const label = question.labels[Number(key) - 1]?.[0];
  if (label) return () => choose(label);
  if (FAULT_KEYS[key] && question.aboutVerdict) return () => choose(null, FAULT_KEYS[key]);
  const [back, on] = [() => go(index - 1), () => go(index + 1)];
  const note = () => $("note").focus();
  return { enter: confirmAndGoOn, u: undo, n: note, arrowleft: back, arrowup: back, arrowright: on, arrowdown: on }[key];
}

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  const key = event.key.toLowerCase();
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
window.addEventListener("beforeunload", (event) => unsaved && event.preventDefault());
for (const button of $("faults").children) button.onclick = () => choose(null, button.value);
$("note").onchange = () => answers[questions[index].key] && choose();
$("picture").onload = () => ($("shot").hidden = false);
$("picture").onerror = () => ($("gone").hidden = false);
$("confirm").onclick = confirmAndGoOn;
$("undo").onclick = undo;
$("previous").onclick = () => go(index - 1);
$("next").onclick = () => go(index + 1);

$("main").hidden = false;
showSummary(summary);
go(index);
