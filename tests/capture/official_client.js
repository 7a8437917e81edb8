// Drives the stand-in with WeChat's own client, and prints what the client made of its answers.
const automator = require("miniprogram-automator");

async function main(wsEndpoint, probe) {
  const program = await automator.connect({ wsEndpoint });
  const seen = { logs: [], exceptions: [] };
  program.on("console", (log) => seen.logs.push(log.type));
  program.on("exception", (error) => seen.exceptions.push(error.message));
  seen.model = (await program.systemInfo()).model;
  await program.evaluate(probe, "start", 600000);
  const page = await program.reLaunch("/pages/modal?id=7");
  seen.page = [page.path, page.query];
  seen.dialogs = await program.evaluate(probe, "read");
  seen.picture = await program.screenshot();
  await program.callWxMethod("reLaunch", { url: "/pages/crash" });
  seen.refusal = await program.reLaunch("/pages/none").catch((error) => error.message);
  await program.evaluate(probe, "restore");
  program.disconnect();
  console.log(JSON.stringify(seen));
}

main(...process.argv.slice(2));
