import { cloud } from "./cloud";
import { networkCalls } from "./network";
import { storageCalls } from "./storage";
import { systemCalls } from "./system";

/** Both the pages and the skills may use these. */
export const commonCalls = { ...systemCalls, ...storageCalls, ...networkCalls, cloud };
