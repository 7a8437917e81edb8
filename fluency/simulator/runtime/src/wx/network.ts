// Requests. The driver answers each from the plan, and notes those that it cannot.
import type { Answer, Fields, Question } from "../contract";
import { attempt, copy, host, later } from "../realm/host";
import { inert } from "../realm/lacking";
import { asyncCall, asyncCalls, Listeners, refuse } from "./calls";

const TIMEOUT_MS = 60_000;
/** An answer reaches the callbacks of the app within this time. */
const HANDLING_MS = 4;

/** Lays the errors that follow at once to the empty answer. The browser tells of a rejection in its own time. */
function watchHandling(request: string): void {
  const log = host.log();
  log.justIgnored = request;
  later(() => host.clock.hold(host.realFrame()).then(() => delete log.justIgnored), HANDLING_MS);
}

/** Gives the answer after its delay on the app's own clock. */
export async function ask(question: Question, timeoutMs = TIMEOUT_MS): Promise<Answer> {
  const answer = copy(await host.clock.hold(host.ask(question)));
  await host.clock.sleep(Math.min(answer.delayMs, timeoutMs));
  if (answer.delayMs > timeoutMs) refuse("timeout");
  if (answer.ignored) watchHandling(answer.ignored);
  return answer.error ? refuse(answer.error) : answer;
}

const inWords = (value: unknown) => (typeof value === "object" ? JSON.stringify(value) : String(value));
const formEncoded = (data: object) =>
  Object.entries(data)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `${encodeURIComponent(name)}=${encodeURIComponent(inWords(value))}`)
    .join("&");

function questionOf({ url, data, header, method: typed }: Fields): Question {
  const method = String(typed ?? "GET").toUpperCase();
  const given = Object.entries(header ?? {}).map(([name, value]) => [name.toLowerCase(), String(value)]);
  const headers = { "content-type": "application/json", ...Object.fromEntries(given) };
  const asForm = method === "GET" || headers["content-type"].includes("x-www-form-urlencoded");
  const body = data == null ? "" : asForm && typeof data === "object" ? formEncoded(data) : inWords(data);
  if (method !== "GET") return { kind: "url", target: String(url), method, headers, data, body };
  const target = body ? `${url}${String(url).includes("?") ? "&" : "?"}${body}` : String(url);
  return { kind: "url", target, method, headers, data };
}

const bytesOf = (answer: Answer) => Uint8Array.from(atob(answer.base64), (letter) => letter.charCodeAt(0));

function dataOf(answer: Answer, { dataType = "json", responseType }: Fields): unknown {
  if (responseType === "arraybuffer") return bytesOf(answer).buffer;
  const text = new TextDecoder().decode(bytesOf(answer));
  try {
    return dataType === "json" ? JSON.parse(text) : text;
  } catch {
    return text;
  }
}

export async function request(options: Fields, chunks?: Listeners): Promise<Fields> {
  const answer = await ask(questionOf(options), options.timeout ?? host.app().networkTimeout?.request);
  if (options.enableChunked) chunks?.tell({ data: bytesOf(answer).buffer });
  return { statusCode: answer.status, header: answer.headers, cookies: [], data: dataOf(answer, options) };
}

/** These calls give a task that can be aborted, and never a promise. */
function taskCall(name: string, work: (options: Fields, chunks: Listeners) => Promise<Fields>) {
  return (options: Fields) => {
    const chunks = new Listeners();
    const aborted = Promise.withResolvers<void>();
    const race = () => Promise.race([work(options, chunks), aborted.promise.then(() => refuse("abort"))]);
    asyncCall(name, race)({ ...options, complete: options?.complete ?? (() => {}) });
    const unused = { ...new Listeners().calls("HeadersReceived"), ...new Listeners().calls("ProgressUpdate") };
    return { ...unused, ...chunks.calls("ChunkReceived"), abort: () => aborted.resolve() };
  };
}

const socketErrors = new Listeners();

/** A socket never opens. The driver counts it as unanswered, unless the plan ignores it. */
function connectSocket(options: Fields) {
  const errors = new Listeners();
  ask({ kind: "socket", target: String(options.url) }).catch(({ message }) => {
    for (const listeners of [errors, socketErrors]) listeners.tell({ errMsg: message });
  });
  later(() => attempt(options.success, options, { errMsg: "connectSocket:ok" }));
  return { ...errors.calls("Error"), onOpen() {}, onClose() {}, onMessage() {}, send: inert(), close: inert() };
}

/** A picture with no answer loads as a grey box, so this fails only for a file that the project lacks. */
async function imageInfo({ src }: Fields) {
  const image = Object.assign(new Image(), { src: pictureAddress(String(src)) });
  await host.clock.hold(image.decode());
  return { path: src, width: image.naturalWidth, height: image.naturalHeight, orientation: "up", type: "png" };
}

export function pictureAddress(source: string): string {
  if (source.startsWith("cloud://")) return `https://cloud.invalid/${source.slice("cloud://".length)}`;
  return /^([a-z]+:|\/)/i.test(source) ? source : `/${source}`;
}

export const networkCalls = {
  request: taskCall("request", request),
  uploadFile: taskCall("uploadFile", (options) =>
    request({ ...options, method: "POST", data: options.formData, dataType: "text" }),
  ),
  downloadFile: taskCall("downloadFile", async ({ url, header, filePath }) => {
    const { status } = await ask(questionOf({ url, header }));
    return { statusCode: status, tempFilePath: url, filePath };
  }),
  connectSocket,
  ...socketErrors.calls("SocketError"),
  ...asyncCalls({
    getImageInfo: imageInfo,
    closeSocket: () => {},
    sendSocketMessage: () => refuse("WebSocket is not connected"),
  }),
};
