// WeChat's cloud. Functions and collections are answered from the plan, and nothing is ever sent.
import type { Fields, Loose } from "../contract";
import { inert, lackingObject } from "../realm/lacking";
import { asyncCall, asyncCalls, lackingCall, names } from "./calls";
import { ask, request } from "./network";

const NARROWING = names(`where orderBy limit skip field aggregate match group project sort lookup unwind sample
  addFields replaceRoot`);

/** The plan gives the documents that a query finds, so its conditions are not applied. */
function query(collection: string, id?: unknown): Fields {
  const call = (name: string, shape: (documents: Loose[]) => object) =>
    asyncCall(`collection.${name}`, async () => {
      const { result } = await ask({ kind: "cloud_database", target: collection });
      return shape([result ?? []].flat());
    });
  const self: Fields = {
    ...Object.fromEntries(NARROWING.map((name) => [name, () => self])),
    doc: (wanted: unknown) => query(collection, wanted),
    get: call("get", (all) => ({ data: id === undefined ? all : (all.find((each) => each._id === id) ?? all[0]) })),
    end: call("aggregate", (list) => ({ list })),
    count: call("count", (all) => ({ total: all.length })),
    add: call("add", () => ({ _id: "simulated-id" })),
    set: call("set", () => ({ _id: id, stats: { updated: 1, created: 0 } })),
    update: call("update", () => ({ stats: { updated: 1 } })),
    remove: call("remove", () => ({ stats: { removed: 1 } })),
    watch: lackingObject("wx.cloud database watch"),
  };
  return self;
}

/** A container is addressed in the plan as `cloud://SERVICE/PATH`. */
const service = (name: unknown, options: Fields) =>
  request({ ...options, url: `cloud://${name}${options.path ?? "/"}` });

const calls: Fields = {
  init: async () => {},
  database: () => ({
    collection: (name: string) => query(name),
    command: inert(),
    Geo: inert(),
    RegExp: inert(),
    serverDate: () => new Date(),
  }),
  ...asyncCalls({
    callFunction: async ({ name, data }) => {
      const { result } = await ask({ kind: "cloud_function", target: String(name), data });
      return { errMsg: "cloud.callFunction:ok", result, requestID: "simulated-request" };
    },
    callContainer: (options) => service(options.header?.["X-WX-SERVICE"] ?? "container", options),
    callHTTPFunction: (options) => service(options.name, options),
    getTempFileURL: ({ fileList }) => ({
      fileList: fileList
        .map((file: Loose) => file.fileID ?? file)
        .map((fileID: string) => ({ fileID, tempFileURL: fileID, status: 0 })),
    }),
  }),
  ...Object.fromEntries(
    names("uploadFile downloadFile deleteFile connectContainer").map((name) => [name, lackingCall(name, "wx.cloud")]),
  ),
  extend: lackingObject("wx.cloud.extend"),
  CloudID: (id: unknown) => id,
  CDN: (data: unknown) => data,
};

function Cloud(): Fields {
  return { ...calls };
}

export const cloud = { ...calls, Cloud, DYNAMIC_CURRENT_ENV: "simulated" };
