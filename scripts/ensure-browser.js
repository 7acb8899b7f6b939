// Runs before `npm test`, so that the browser tests are never skipped for want of a browser.
import { ensureBrowser } from "./browser.js";

ensureBrowser();
