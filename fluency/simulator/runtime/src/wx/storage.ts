// Storage, which the pages and the skills share, and the files that an app may keep.
import type { Fields } from "../contract";
import { resolve } from "../paths";
import { host } from "../realm/host";
import { asyncCall, asyncCalls, lackingCall, refuse } from "./calls";

const USER_DATA_PATH = "wxfile://usr";
const { storage } = host.user;

const has = (key: string) => Object.hasOwn(storage, key);
const get = (key: string) => (has(key) ? JSON.parse(storage[key] ?? "") : "");
const set = (key: string, value: unknown) => void Object.assign(storage, { [key]: JSON.stringify(value) ?? '""' });
const remove = (key: string) => void delete storage[key];
const clear = () => Object.keys(storage).forEach(remove);
const setAll = (list: Fields[]) => list.forEach(({ key, value }) => void set(key, value));
const info = () => ({
  keys: Object.keys(storage),
  currentSize: Math.ceil(JSON.stringify(storage).length / 1024),
  limitSize: 10240,
});

const written = new Map<string, unknown>();
const inPackage = (path: string) => host.isFile(resolve("", path));
const absent = (path: string) => refuse(`no such file or directory ${path}`);

const files = {
  accessSync: (path: string) => void (written.has(path) || path === USER_DATA_PATH || inPackage(path) || absent(path)),
  mkdirSync: (path: string) => void written.set(path, ""),
  unlinkSync: (path: string) => void written.delete(path),
  writeFileSync: (path: string, data: unknown) => void written.set(path, data),
  appendFileSync: (path: string, data: unknown) => void written.set(path, `${written.get(path) ?? ""}${data}`),
  readFileSync(path: string, encoding = "binary data") {
    if (written.has(path)) return written.get(path);
    if (!inPackage(path)) absent(path);
    return /^utf-?8$/i.test(encoding)
      ? host.read(resolve("", path))
      : lackingCall("readFileSync", "FileSystemManager")();
  },
};

const fileSystem: Fields = {
  ...files,
  ...asyncCalls({
    access: ({ path }) => files.accessSync(path),
    mkdir: ({ dirPath }) => files.mkdirSync(dirPath),
    unlink: ({ filePath }) => files.unlinkSync(filePath),
    writeFile: ({ filePath, data }) => files.writeFileSync(filePath, data),
    appendFile: ({ filePath, data }) => files.appendFileSync(filePath, data),
    readFile: ({ filePath, encoding }) => ({ data: files.readFileSync(filePath, encoding) }),
    getSavedFileList: () => ({ fileList: [] }),
  }),
};

export const storageCalls = {
  env: { USER_DATA_PATH },
  getStorageSync: get,
  setStorageSync: set,
  removeStorageSync: remove,
  clearStorageSync: clear,
  getStorageInfoSync: info,
  batchGetStorageSync: (keys: string[]) => keys.map(get),
  batchSetStorageSync: setAll,
  ...asyncCalls({
    getStorage: ({ key }) => (has(key) ? { data: get(key) } : refuse("data not found")),
    setStorage: ({ key, data }) => set(key, data),
    removeStorage: ({ key }) => remove(key),
    clearStorage: clear,
    getStorageInfo: info,
    batchGetStorage: ({ keyList }) => ({ dataList: keyList.map(get) }),
    batchSetStorage: ({ kvList }) => setAll(kvList),
  }),
  getSavedFileList: asyncCall("getSavedFileList", () => ({ fileList: [] })),
  getFileSystemManager: () =>
    new Proxy(fileSystem, {
      get: (known, name: string) =>
        name === "then" ? undefined : (known[name] ?? lackingCall(String(name), "FileSystemManager")),
    }),
};
