// This holds the reviewer's answers, and sends them to the server. Each is kept by its question's subject, so that
// items which show the very same picture share one.
export const RETRY_MS = 1000;

export class Answers {
  // `shown` runs ahead of the server so that typing never waits; `stored` is what the server has confirmed.
  shown = new Map();
  stored = new Map();
  errors = new Map();
  offline = false;
  unsaved = 0;
  #sent = 0;
  #saving = Promise.resolve();

  constructor(state, onChange) {
    this.reviewer = state.reviewer;
    this.onChange = onChange;
    this.#take(state);
  }

  #take({ questions, answers, summary }) {
    for (const { key, subject } of questions) {
      this.stored.set(subject, answers[key]);
      this.shown.set(subject, answers[key]);
    }
    this.summary = summary;
  }

  // Other tabs and other reviewers write to the same folder.
  async refresh() {
    const sent = this.#sent;
    const state = await request("/state");
    if (state?.reviewer !== this.reviewer || this.unsaved || sent !== this.#sent) return;
    this.#take(state);
    this.onChange();
  }

  // Saving no answer takes the earlier one back.
  save(question, answer) {
    const { key, subject } = question;
    const body = { key, reviewer: this.reviewer, ...given(answer), replaces: given(this.shown.get(subject)) };
    this.shown.set(subject, answer);
    this.unsaved += 1;
    this.#sent += 1;
    // Answers are sent one at a time, so that they reach the disk in the order in which they were given.
    this.#saving = this.#saving.then(async () => {
      const reply = await this.#post(body);
      if (reply.error) this.errors.set(subject, { question, text: reply.error });
      else this.errors.delete(subject);
      if (reply.summary) {
        this.stored.set(subject, reply.answers[key]);
        this.summary = reply.summary;
      }
      if (!reply.error && answer && this.draft(question) === answer.note) this.keepDraft(question, null);
      if (this.shown.get(subject) === answer) this.shown.set(subject, this.stored.get(subject));
      this.unsaved -= 1;
      this.onChange();
    });
    this.onChange();
  }

  // This waits for as long as the server is stopped.
  async #post(body) {
    for (;;) {
      const reply = await post("/answer", body);
      this.offline = !reply;
      if (reply) return reply;
      this.onChange();
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }

  // A draft is a note that is not yet stored with an answer. It outlasts a reload.
  draft({ subject }) {
    return localStorage.getItem(`${this.reviewer} ${subject}`);
  }

  keepDraft({ subject }, note) {
    if (note === null) localStorage.removeItem(`${this.reviewer} ${subject}`);
    else localStorage.setItem(`${this.reviewer} ${subject}`, note);
  }
}

function given(answer) {
  return { label: answer?.label ?? null, fault: answer?.fault, note: answer?.note };
}

export function post(path, body) {
  const headers = { "Content-Type": "application/json" };
  return request(path, { method: "POST", headers, body: JSON.stringify(body), keepalive: true });
}

// The result is null if the server does not answer.
export async function request(path, options) {
  try {
    return await (await fetch(path, options)).json();
  } catch {
    return null;
  }
}
