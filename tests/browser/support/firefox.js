import { Builder } from "selenium-webdriver";
import firefox from "selenium-webdriver/firefox.js";
import { PATIENCE_MS } from "./waiting.js";

/**
 * Firefox, through the geckodriver on PATH. Playwright drives only its own patched build.
 * @param {import("node:test").TestContext} t
 */
export async function newFirefox(t) {
  const driver = await new Builder()
    .forBrowser("firefox")
    .setFirefoxOptions(new firefox.Options().addArguments("--headless").windowSize({ width: 1366, height: 768 }))
    .setFirefoxService(new firefox.ServiceBuilder("geckodriver"))
    .build();
  t.after(() => driver.quit());
  await driver.manage().setTimeouts({ implicit: PATIENCE_MS });
  return driver;
}
