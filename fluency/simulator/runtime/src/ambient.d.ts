declare module "*.css" {
  const text: string;
  export default text;
}

declare module "less/lib/less/index.js" {
  export default function createLess(environment: object, fileManagers: object[]): LessStatic;
}

/** The build lists these from WeChat's own typings. */
declare const DOCUMENTED_CALLS: string[];
